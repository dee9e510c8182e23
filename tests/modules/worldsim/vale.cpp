#include "vale.hpp"

#include <filesystem>

namespace strake::testing {
namespace {

constexpr std::string_view base_content = R"(
town: {type: map, maps.grid: field.map}
moor: {type: map, maps.grid: field.map}
lobby: {type: map, maps.grid: field.map}
person: {type: critter}
wolf: {type: critter}
coin: {type: item, items.stackable: true}
)";

constexpr std::string_view base_script = R"(
strake.property("test.notes", {of: "world", type: "list<text>", default: []});
function note(text) { strake.world["test.notes"].push(text); }
)";

constexpr std::string_view base_config = R"(
modules:
  content: {paths: [content]}
  maps: {generate: [town, moor, lobby], fallback: lobby}
  critters:
  items:
  networking:
  accounts: {guests: true}
  players: {prototype: person, start_map: lobby}
  replication:
)";

}  // namespace

void Vale::start(std::string_view content, const Extras& extras) {
    std::string grid = "type octile\nheight 10\nwidth 100\nmap\n";
    for (int row = 0; row < 10; ++row) {
        grid += cat(std::string(10, '.'), row < 4 ? "@" : ".", std::string(89, '.'), "\n");
    }
    folder.write("content/field.map", grid);
    folder.write("content/base.yaml", base_content);
    folder.write("content/rules.yaml", content);
    std::string config = cat(base_config, "  worldsim: {", extras.settings, "}\n", extras.modules);
    if (stored) config += "  persistence:\n";
    if (!extras.script.empty()) {
        folder.write("scripts/test.js", cat(base_script, extras.script));
        config += "  scripting: {folder: scripts}\n";
    }
    options_ = {.config = folder.write("server.yaml", config),
                .data = folder / "data",
                .twice = extras.twice};
    game.emplace(options_);
    game->settle();
}

void Vale::edit(std::string_view content) {
    folder.write("content/rules.yaml", content);
    game->reload("content");
    game->settle();
}

void Vale::crash() {
    namespace fs = std::filesystem;
    // The reply to a change waits until it, and so all before it, is on disk.
    ask("items.create", {"coin", map("lobby")});
    const fs::path copy = options_.data + "_";
    fs::create_directory(copy);
    for (const auto& entry : fs::recursive_directory_iterator{options_.data}) {
        const fs::path to = copy / entry.path().lexically_relative(options_.data);
        if (entry.is_directory()) fs::create_directory(to);
        if (entry.is_regular_file() && entry.path().extension() != ".so") fs::copy_file(entry, to);
    }
    options_.data = copy;
    game.emplace(options_);
    game->settle();
}

Value Vale::ask(std::string_view operation, std::initializer_list<View> args) {
    game->settle();
    Value result = game->admin_with(operation, Value::list(args));
    game->settle();
    return result;
}

Id Vale::spawn(std::string_view proto, Cell at) {
    return id_of(ask("critters.create", {proto, map("town"), to_value(at)}));
}

void Vale::put(Id critter, std::string_view on, Cell at) {
    ask("maps.place_near", {critter, map(on), to_value(at)});
}

Id Vale::holder_of(Id entity) {
    return game->run([&](Job& job) { return job.entity(entity).holder().value_or(Entity{}).id(); });
}

std::vector<Id> Vale::all_of(std::string_view proto) {
    game->settle();
    return game->run([&](Job& job) {
        std::vector<Id> found;
        for (const Entity critter : job.list(EntityType{"critter"})) {
            if (critter.proto().view() == proto) found.push_back(critter.id());
        }
        return found;
    });
}

Lines Vale::notes() {
    const Lines noted = decode<Lines>(get(1, "test.notes"));
    ask("content.set", {1, "test.notes"});
    return noted;
}

std::int64_t Vale::jobs_in(Millis span) {
    const auto total = [&] {
        std::int64_t jobs = 0;
        const Value rows = ask("jobs.usage");
        for (const View row : rows.items()) {
            if (row["module"] == "worldsim") jobs += row["jobs"].as_int();
        }
        return jobs;
    };
    const std::int64_t before = total();
    game->advance(span);
    return total() - before;
}

}  // namespace strake::testing
