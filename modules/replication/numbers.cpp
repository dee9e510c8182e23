#include "numbers.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/api/networking.hpp>
#include <strake/internal/wire.hpp>
#include <strake/msgpack.hpp>

namespace strake::replication {
namespace {

/// Of the world: the first has `wire::first_property_number`.
constexpr Property<std::vector<std::string_view>> numbered{.name = "replication.numbered",
                                                           .loader = content::forbidden};
constexpr Operation<std::vector<std::string_view>()> declared_properties{"schema.properties"};

/// Only the first numbers fit in a byte, so they go to what is sent most: movement, then the rest
/// of what is public.
auto rank_of(const PropertyInfo& property) {
    const bool is_basic =
        property.name.starts_with("critters.") || property.name.starts_with("maps.");
    return std::tuple{property.audience != Audience::public_, !is_basic, property.name};
}

}  // namespace

void Numbers::declare(Module& module) {
    module.declare(numbered);
}

void Numbers::extend(Job& job) {
    std::vector<std::string_view> names = job.world().get(numbered);
    const std::set<std::string_view> known{names.begin(), names.end()};
    std::vector<PropertyInfo> fresh;
    for (const std::string_view name : job.call(declared_properties)) {
        const PropertyInfo property = job.declaration(name);
        if (property.audience != Audience::server && !known.contains(name))
            fresh.push_back(property);
    }
    if (fresh.empty()) return;
    std::ranges::sort(fresh, {}, rank_of);
    std::ranges::transform(fresh, std::back_inserter(names), &PropertyInfo::name);
    job.world().set(numbered, names);
    std::string message;
    write_table(job, message);
    networking::send_to_all(job, message);
}

void Numbers::adopt(Job& job) {
    const std::vector<std::string_view> names = job.world().get(numbered);
    const std::lock_guard lock{mutex_};
    if (names.size() <= tables_.back().size()) return;
    Table& table = tables_.emplace_back();
    std::int64_t number = wire::first_property_number;
    for (const std::string_view name : names) table.emplace(Name::hash_of(name), number++);
    current_.store(&table, std::memory_order_release);
}

void Numbers::write_table(const Job& job, std::string& out) {
    std::string entries;
    std::size_t count = 0;
    std::int64_t next = wire::first_property_number;
    for (const View name : job.world().get(numbered.name).items()) {
        const std::int64_t number = next++;
        const PropertyInfo property = job.declaration(name.as_text());
        // A swap may have made it private since it was numbered.
        if (property.audience == Audience::server) continue;
        pack(number, entries);
        pack(job.scratch().list({name, property.type, property.fallback}), entries);
        ++count;
    }
    wire::write_start(out, wire::Tag::properties, 1);
    pack_map_header(count, out);
    out += entries;
}

}  // namespace strake::replication
