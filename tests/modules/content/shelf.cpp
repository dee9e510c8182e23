#include "shelf.hpp"

#include <sstream>

#include "support/paths.hpp"

namespace strake::testing {

void Shelf::start(std::string_view game, std::string_view more) {
    folder.write("content/game.yaml", game);
    world.reset();
    world = std::make_unique<World>(folder, cat("modules:\n  content: {paths: [content]}\n", more));
}

void Shelf::expect_errors(std::string_view game, std::initializer_list<std::string_view> expected,
                          std::string_view more) {
    const std::string message = failure_message([&] { start(game, more); });
    const std::string lead = folder / "content/";
    std::vector<std::string> errors;
    std::istringstream lines{message};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t at = line.find(lead);
        if (at != std::string::npos) errors.push_back(line.substr(at + lead.size()));
    }
    ASSERT_EQ(errors.size(), expected.size()) << message;
    auto error = errors.begin();
    for (const std::string_view wanted : expected) {
        EXPECT_TRUE(error->starts_with(wanted)) << *error << "\ndoes not start with\n" << wanted;
        ++error;
    }
}

std::string Shelf::reload(std::string_view game) {
    folder.write("content/game.yaml", game);
    return failure_message([&] { world->reload("content"); });
}

std::string Shelf::ask(std::string_view operation,
                       std::initializer_list<std::pair<View, View>> args) {
    try {
        return to_json(world->admin(operation, args));
    } catch (const Refusal& cause) {
        return cat(cause.code(), ": ", cause.what());
    }
}

std::int64_t Shelf::make(std::string_view proto, View holder) {
    return world->admin("content.create", {{"proto", proto}, {"holder", holder}}).as_int();
}

std::string Shelf::get(View entity, std::string_view property) {
    return ask("content.get", {{"entity", entity}, {"property", property}});
}

std::string Shelf::set(View entity, std::string_view property, View value) {
    return ask("content.set", {{"entity", entity}, {"property", property}, {"value", value}});
}

bool Shelf::has_logged(std::string_view part) const {
    return world->log().find(part) != std::string::npos;
}

std::string Shelf::quests_file() {
    return support::build_path("tests/content/quests.so");
}

std::string Shelf::with_quests() {
    return cat("  quests: {file: '", quests_file(), "'}\n");
}

}  // namespace strake::testing
