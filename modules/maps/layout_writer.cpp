// Turns what a map file says into the bytes that Layout reads.
#include <cstring>
#include <functional>

#include <strake/msgpack.hpp>

#include "files/map_data.hpp"
#include "layout.hpp"

namespace strake::maps {
namespace {

template <class T>
std::string packed(const T& source) {
    Arena arena;
    return pack(Codec<T>::encode(source, arena));
}

template <class Row>
std::string_view bytes_of(const std::vector<Row>& rows) {
    return {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Row)};
}

std::vector<Seed> drawn_seeds(const std::vector<map_files::Spawn>& drawn) {
    std::vector<Seed> all;
    all.reserve(drawn.size());
    for (const map_files::Spawn& one : drawn) {
        all.push_back({one.proto, one.count, one.amount, one.at, one.to, one.facing, one.slot,
                       one.values, drawn_seeds(one.held), one.place});
    }
    return all;
}

std::vector<Entrance> entrances_of(const map_files::MapData& data) {
    std::vector<Entrance> all;
    all.reserve(data.entrances.size());
    for (const map_files::Entrance& one : data.entrances) {
        all.push_back({one.name, one.cell, one.facing});
    }
    return all;
}

struct Draft {
    std::int64_t id = 0;
    Layout::Role role = Layout::Role::scenery;
    std::uint8_t flags = 0;
    std::vector<Cell> cells;
    std::string details;
};

Draft draft_of(const map_files::StaticItem& item) {
    Static whole{-item.id,   item.proto,   item.name,  {item.cell},
                 item.flags, item.trigger, item.values};
    whole.cells.insert(whole.cells.end(), item.covered.begin(), item.covered.end());
    if (whole.cells.size() > max_static_cells) {
        refuse("bad_map", "static item ", item.id, " covers ", whole.cells.size(),
               " cells, and the limit is ", max_static_cells, "; split it");
    }
    return {whole.id, item.trigger ? Layout::Role::trigger : Layout::Role::scenery, item.flags,
            whole.cells, packed(whole)};
}

std::vector<Draft> drafts_of(const map_files::MapData& data) {
    std::vector<Draft> all;
    all.reserve(data.static_items.size() + data.warps.size());
    for (const map_files::StaticItem& item : data.static_items) all.push_back(draft_of(item));
    for (const map_files::Warp& warp : data.warps) {
        all.push_back({-warp.id, Layout::Role::warp, 0, warp.cells,
                       packed(Warp{warp.to_map, warp.to_cell, warp.to_entrance, warp.place})});
    }
    std::ranges::stable_sort(all, std::greater{}, &Draft::id);
    return all;
}

std::string opaque_buckets(const map_files::MapData& data, std::span<const std::uint8_t> flags) {
    const Cell last = bucket_of({data.width - 1, data.height - 1});
    const std::int32_t count = (last.x + 1) * (last.y + 1);
    std::string opaque(static_cast<std::size_t>(count), '\0');
    for (std::int32_t at = 0; at < std::ssize(flags); ++at) {
        if ((flags[static_cast<std::size_t>(at)] & closed_to_sight) == 0) continue;
        const Cell bucket = bucket_of({at % data.width, at / data.width});
        const std::int32_t number = (bucket.y * (last.x + 1)) + bucket.x;
        opaque[static_cast<std::size_t>(number)] = 1;
    }
    return opaque;
}

}  // namespace

std::string make_layout(const map_files::MapData& data, std::string_view stem) {
    std::vector<std::uint8_t> flags = data.terrain;
    std::vector<Layout::Feature> features;
    std::vector<Layout::Mark> marks;
    std::string details;
    for (const Draft& draft : drafts_of(data)) {
        for (const Cell at : draft.cells) {
            const auto number = static_cast<std::uint32_t>((at.y * data.width) + at.x);
            flags.at(number) |= draft.flags;
            marks.push_back(
                {number, static_cast<std::uint32_t>(features.size()), data.terrain[number]});
        }
        features.push_back({draft.id, static_cast<std::uint32_t>(details.size()),
                            static_cast<std::uint32_t>(draft.details.size()), draft.flags,
                            static_cast<std::uint32_t>(draft.role)});
        details += draft.details;
    }
    std::ranges::stable_sort(marks, {}, &Layout::Mark::cell);

    Layout::Header header{Layout::magic, Layout::version, {}};
    std::string bytes(sizeof header, '\0');
    const auto append = [&](Layout::Section which, std::string_view content) {
        bytes.resize((bytes.size() + 7) / 8 * 8);
        header.sections[static_cast<std::size_t>(which)] = {bytes.size(), content.size()};
        bytes += content;
    };
    append(Layout::Section::grid, make_grid(data.geometry, data.width, data.height, flags));
    append(Layout::Section::stem, stem);
    append(Layout::Section::opaque, opaque_buckets(data, flags));
    append(Layout::Section::features, bytes_of(features));
    append(Layout::Section::marks, bytes_of(marks));
    append(Layout::Section::details, details);
    append(Layout::Section::seeds, packed(drawn_seeds(data.spawns)));
    append(Layout::Section::entrances, packed(entrances_of(data)));
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

}  // namespace strake::maps
