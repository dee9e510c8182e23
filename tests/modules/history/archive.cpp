#include "archive.hpp"

#include <filesystem>

#include "support/paths.hpp"

namespace strake::testing {

void Archive::SetUp() {
    open();
    ann = walker({20, 20});
    bob = walker({21, 21});
}

void Archive::open(std::string_view settings) {
    start(cat("  persistence: ", settings, "\n  keepsakes: {file: '",
              support::build_path("tests/modules/history/keepsakes.so"), "'}\n"));
}

void Archive::open_another(std::string_view settings) {
    world.reset();
    std::filesystem::remove_all(folder / "data");
    open(settings);
}

Entity Archive::make(std::string_view proto, Entity holder, items::Count count) {
    return call(items::create, proto, holder, count);
}

std::int64_t Archive::coins(Entity holder) {
    return call(items::count, holder, "coin", true);
}

void Archive::erase(Entity entity) {
    world->admin("storage.erase", {{"id", entity.id()}});
}

Value Archive::history_of(Entity item) {
    return world->admin("items.history", {{"item", item.id()}});
}

std::string Archive::story_of(Entity item) {
    const Value history = history_of(item);
    std::vector<std::string> parts;
    parts.reserve(history["events"].size());
    for (const View event : history["events"].items()) {
        parts.push_back(cat(event["cause"].as_text(), " ", event["count"].as_int()));
    }
    return join(parts, ", ");
}

}  // namespace strake::testing
