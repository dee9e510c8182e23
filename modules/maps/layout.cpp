#include "layout.hpp"

#include <cstring>
#include <functional>

#include <strake/msgpack.hpp>

namespace strake::maps {
namespace {

template <class T>
T unpack_as(std::string_view bytes) {
    Arena arena;
    return decode<T>(unpack_trusted(bytes, arena));
}

}  // namespace

Layout::Header Layout::header_of(std::string_view bytes) {
    Header header{};
    if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
    if (header.magic != magic || header.version != version) {
        refuse("bad_map", "the map's static data is not of format ", version,
               "; create the map again from its file");
    }
    return header;
}

Layout::Layout(std::string_view bytes)
    : bytes_(bytes), header_(header_of(bytes)), grid_(Grid::trusted(section(Section::grid))) {}

bool Layout::may_hide(Area area) const {
    const Area all = Area::of(grid_);
    const Area cells = area.within(all);
    if (cells.empty()) return false;
    const std::string_view opaque = section(Section::opaque);
    const std::int32_t across = bucket_of(all.last).x + 1;
    const Cell first = bucket_of(cells.first);
    const Cell last = bucket_of(cells.last);
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t at = (y * across) + first.x; at <= (y * across) + last.x; ++at) {
            if (opaque[static_cast<std::size_t>(at)] != 0) return true;
        }
    }
    return false;
}

const Layout::Feature* Layout::find_static(std::int64_t id) const {
    const std::span<const Feature> all = features();
    const auto found = std::ranges::lower_bound(all, id, std::greater{}, &Feature::id);
    return found != all.end() && found->id == id && !found->is(Role::warp) ? &*found : nullptr;
}

std::span<const Layout::Mark> Layout::marks(Cell first, Cell last) const {
    const std::span<const Mark> all = table<Mark>(Section::marks);
    if (all.empty() || !grid_.contains(first) || !grid_.contains(last)) return {};
    const auto number_of = [&](Cell at) {
        return static_cast<std::uint32_t>((at.y * grid_.width()) + at.x);
    };
    const auto begin = std::ranges::lower_bound(all, number_of(first), {}, &Mark::cell);
    const auto is_past = [&](const Mark& mark) { return mark.cell > number_of(last); };
    return {begin, std::find_if(begin, all.end(), is_past)};
}

Cell Layout::cell_of(const Mark& mark) const {
    const auto number = static_cast<std::int32_t>(mark.cell);
    return {number % grid_.width(), number / grid_.width()};
}

Static Layout::read_static(const Feature& feature) const {
    return unpack_as<Static>(section(Section::details).substr(feature.offset, feature.size));
}

Warp Layout::read_warp(const Feature& feature) const {
    return unpack_as<Warp>(section(Section::details).substr(feature.offset, feature.size));
}

std::vector<Seed> Layout::read_seeds() const {
    return unpack_as<std::vector<Seed>>(section(Section::seeds));
}

std::vector<Entrance> Layout::read_entrances(std::string_view name) const {
    auto all = unpack_as<std::vector<Entrance>>(section(Section::entrances));
    std::erase_if(all, [&](const Entrance& one) { return one.name != name; });
    return all;
}

}  // namespace strake::maps
