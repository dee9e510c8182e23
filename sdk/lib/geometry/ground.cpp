#include <utility>

#include <strake/ground.hpp>

#include "axial.hpp"
#include "changes.hpp"

namespace strake {
namespace {

/// Calls `edit(OverlayChanges&, Change&)`, and keeps an entry only while it says something.
template <class Edit>
void edit_cell(std::unique_ptr<detail::OverlayChanges>& changes, Cell cell, Edit edit) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= max_grid_side || cell.y >= max_grid_side) return;
    if (!changes) changes = std::make_unique<detail::OverlayChanges>();
    const auto entry = changes->cells.try_emplace(detail::OverlayChanges::key_of(cell)).first;
    if (entry->second.affects_sight()) --changes->sight_changes;
    edit(*changes, entry->second);
    if (entry->second.affects_sight()) ++changes->sight_changes;
    changes->rows.set(cell.y, cell.x, entry->second);
    changes->columns.set(cell.x, cell.y, entry->second);
    if (entry->second == lattice::Change{}) changes->cells.erase(entry);
}

bool opens_cell(std::optional<std::uint8_t> replacement) {
    return replacement && (*replacement & closed_to_walking) == 0;
}

}  // namespace

void lattice::Marks::set(std::int32_t line, std::int32_t place, const Change& change) {
    const auto row = static_cast<std::size_t>(line);
    const auto index = static_cast<std::size_t>(place >> 6);
    if (row >= lines_.size()) lines_.resize(row + 1);
    if (index >= lines_[row].size()) lines_[row].resize(index + 1);
    const std::uint64_t bit = std::uint64_t{1} << (place & 63);
    const auto put = [bit](std::uint64_t& bits, bool on) { bits = on ? bits | bit : bits & ~bit; };
    const bool closed =
        change.level() != 0 || (change.replacement && !opens_cell(change.replacement));
    Word& word = lines_[row][index];
    put(word.changed, change != Change{});
    put(word.closed, closed);
    put(word.opened, !closed && change.replacement.has_value());
}

Overlay::Overlay() = default;
Overlay::Overlay(const Overlay& other)
    : changes_(other.changes_ ? std::make_unique<detail::OverlayChanges>(*other.changes_)
                              : nullptr) {}
Overlay::Overlay(Overlay&& other) noexcept = default;
Overlay::~Overlay() = default;

Overlay& Overlay::operator=(Overlay other) noexcept {
    changes_ = std::move(other.changes_);
    return *this;
}

void Overlay::add(Cell cell, Obstacle obstacle) {
    if (obstacle.flags == 0) return;
    edit_cell(changes_, cell, [&](detail::OverlayChanges& all, lattice::Change& change) {
        if (const std::size_t level = lattice::level_of(obstacle); level != 0) {
            ++change.walking[level - 1];
            ++all.levels[level - 1];
        }
        if ((obstacle.flags & closed_to_shots) != 0) ++change.shots;
        if ((obstacle.flags & closed_to_sight) != 0) ++change.sight;
    });
}

void Overlay::remove(Cell cell, Obstacle obstacle) {
    if (obstacle.flags == 0) return;
    edit_cell(changes_, cell, [&](detail::OverlayChanges& all, lattice::Change& change) {
        const std::size_t level = lattice::level_of(obstacle);
        if (level != 0 && change.walking[level - 1] != 0) {
            --change.walking[level - 1];
            --all.levels[level - 1];
        }
        if ((obstacle.flags & closed_to_shots) != 0 && change.shots != 0) --change.shots;
        if ((obstacle.flags & closed_to_sight) != 0 && change.sight != 0) --change.sight;
    });
}

void Overlay::add(Geometry geometry, Cell centre, std::int32_t radius, Obstacle obstacle) {
    lattice::check_radius("a body's radius", radius, max_body_radius);
    lattice::all_within(geometry, centre, radius, [&](Cell cell) {
        add(cell, obstacle);
        return true;
    });
}

void Overlay::remove(Geometry geometry, Cell centre, std::int32_t radius, Obstacle obstacle) {
    lattice::check_radius("a body's radius", radius, max_body_radius);
    lattice::all_within(geometry, centre, radius, [&](Cell cell) {
        remove(cell, obstacle);
        return true;
    });
}

void Overlay::replace(Cell cell, std::optional<std::uint8_t> flags) {
    edit_cell(changes_, cell, [&](detail::OverlayChanges& all, lattice::Change& change) {
        if (opens_cell(change.replacement)) --all.openings;
        if (opens_cell(flags)) ++all.openings;
        change.replacement = flags;
    });
}

lattice::Footing::Footing(const Ground& ground, const Body& body, Cell from)
    : ground_(ground), radius_(body.radius), own_(level_of(body.own)), from_(from) {
    check_radius("a body's radius", radius_, max_body_radius);
}

std::optional<Cell> lattice::Footing::blocker(Cell at, std::uint8_t rank) const {
    std::optional<Cell> found;
    all_within(ground_.geometry(), at, radius_, [&](Cell cell) {
        if (level(cell) > rank) found = cell;
        return !found;
    });
    return found;
}

std::optional<Cell> lattice::Footing::blocker(Cell from, Cell to, std::uint8_t rank) const {
    std::optional<Cell> found = blocker(to, rank);
    if (is_hex(ground_.geometry()) || from.x == to.x || from.y == to.y) return found;
    if (!found) found = blocker({from.x, to.y}, rank);
    if (!found) found = blocker({to.x, from.y}, rank);
    return found;
}

std::uint8_t Ground::flags(Cell cell) const {
    return lattice::flags_at(*this, cell);
}

std::uint8_t Ground::static_flags(Cell cell) const {
    return lattice::static_flags(grid_, cell, lattice::change_at(*this, cell));
}

bool Ground::fits(Cell at, std::int32_t radius) const {
    return fits(at, {radius}, at);
}

bool Ground::fits(Cell at, const Body& body, Cell from) const {
    return lattice::Footing{*this, body, from}.fits(at, 0);
}

bool Ground::can_step(Cell from, Cell to, const Body& body) const {
    return grid_.distance(from, to) == 1 &&
           !lattice::Footing{*this, body, from}.blocker(from, to, 0);
}

}  // namespace strake
