#include "market.hpp"

#include <algorithm>

#include "support/paths.hpp"

namespace market {
namespace {
constexpr std::size_t largest_file = std::size_t{1} << 30U;
}  // namespace

Files files_in(const fs::path& folder) {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
        files[entry.path().lexically_relative(folder)] =
            entry.is_regular_file() ? read_file(entry.path(), largest_file) : "";
    }
    return files;
}

std::vector<std::string> names_in(const fs::path& folder, std::string_view prefix) {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator{folder}) {
        const std::string name = entry.path().filename();
        if (name.starts_with(prefix)) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

fs::path table_of(const fs::path& data) {
    for (const auto& entry : fs::directory_iterator{data / "world"}) {
        if (entry.path().extension() == ".ldb") return entry;
    }
    throw std::logic_error("the database has no table");
}

void flip_a_byte(const fs::path& file) {
    std::string bytes = read_file(file, largest_file);
    bytes.at(bytes.size() / 3) ^= 1;
    write_file(file, bytes);
}

std::string market_config(std::string_view persistence) {
    return cat("modules:\n  content: {paths: ['",
               support::source_path("tests/modules/backups/format1/content"),
               "']}\n  maps:\n  critters:\n  items:\n  accounts:\n  persistence: {", persistence,
               "}\n");
}

Market::Market() {
    start();
    yard = decode<Id>(world->admin("maps.create", {{"source", "yard"}}));
    for (Id* trader : {&ann, &bob}) {
        const Value at = Value::list({0, trader == &ann ? 0 : 1});
        *trader = decode<Id>(
            world->admin("critters.create", {{"proto", "trader"}, {"map", yard}, {"at", at}}));
        make("coin", *trader, 100);
    }
}

void Market::start(std::string_view persistence) {
    world.reset();
    world.emplace(folder, market_config(persistence));
}

void Market::start_on_copy(const std::string& data) {
    world.reset();
    fs::remove_all(folder / "data");
    fs::copy(data, folder / "data", fs::copy_options::recursive);
    start();
}

Value Market::back_up(std::string_view name) {
    return world->admin("persistence.backup", {{"path", folder / name}});
}

Value Market::verify(std::string_view name) {
    return world->admin("persistence.verify", {{"path", folder / name}});
}

std::int64_t Market::coins(Id holder) {
    return world->admin("items.count", {{"holder", holder}, {"proto", "coin"}, {"deep", true}})
        .as_int();
}

Id Market::make(std::string_view proto, Id holder, std::int64_t count) {
    return decode<Id>(
        world->admin("items.create", {{"proto", proto}, {"holder", holder}, {"count", count}}));
}

}  // namespace market
