#include <algorithm>
#include <utility>

#include <strake/trace.hpp>

#include "axial.hpp"
#include "changes.hpp"

namespace strake {
namespace {

using lattice::Axial;

/// Walks a line in whole numbers. On either kind of grid a line is a mix of two adjacent
/// directions, spread evenly.
class Line {
public:
    /// `lean` picks the side at ties. A line back with the other `lean` has the same cells.
    Line(Geometry geometry, Cell from, Cell to, bool lean)
        : geometry_(geometry), at_(lattice::to_axial(geometry, from)) {
        const Axial offset = lattice::to_axial(geometry, to) - at_;
        const Axial sign{offset.q < 0 ? -1 : 1, offset.r < 0 ? -1 : 1};
        const std::int64_t across = std::abs(offset.q);
        const std::int64_t down = std::abs(offset.r);
        length_ = lattice::length_of(geometry, offset);
        usual_ = across >= down ? Axial{sign.q, 0} : Axial{0, sign.r};
        other_ = is_hex(geometry) && sign.q == sign.r ? sign - usual_ : sign;
        others_ = std::min(across, down);
        error_ = length_ - (lean ? 1 : 0);
    }

    std::int64_t length() const { return length_; }
    /// Whether the other `lean` would have given other cells so far.
    bool has_tied() const { return tied_; }

    Cell next() {
        error_ += 2 * others_;
        const bool turns = error_ >= 2 * length_;
        tied_ = tied_ || error_ == 2 * length_;
        if (turns) error_ -= 2 * length_;
        at_ = at_ + (turns ? other_ : usual_);
        return lattice::to_cell(geometry_, at_);
    }

private:
    Geometry geometry_;
    Axial at_;
    Axial usual_;
    Axial other_;
    std::int64_t others_ = 0;
    std::int64_t length_ = 0;
    std::int64_t error_ = 0;
    /// Kept only without `lean`.
    bool tied_ = false;
};

/// Whether the step goes between two closed squares that touch at a corner.
template <class Closed>
bool meets_joint(Geometry geometry, Cell from, Cell to, Closed closed) {
    return !is_hex(geometry) && from.x != to.x && from.y != to.y && closed(Cell{to.x, from.y}) &&
           closed(Cell{from.x, to.y});
}

template <class Closed>
bool runs_clear(Geometry geometry, Line& line, Cell at, Closed closed) {
    for (std::int64_t left = line.length(); left > 0; --left) {
        const Cell next = line.next();
        if (meets_joint(geometry, at, next, closed)) return false;
        if (left > 1 && closed(next)) return false;
        at = next;
    }
    return true;
}

template <class Closed>
bool has_clear_side(Geometry geometry, Cell from, Cell to, Closed closed) {
    for (const bool lean : {false, true}) {
        Line line{geometry, from, to, lean};
        if (runs_clear(geometry, line, from, closed)) return true;
        if (!line.has_tied()) break;
    }
    return false;
}

Trace follow_line(const Ground& ground, Line& line, Cell from, Cell to,
                  const TraceOptions& options) {
    const Grid& grid = ground.grid();
    const auto closed = [&](Cell cell) {
        const bool own = grid.distance(from, cell) <= options.from_radius ||
                         (cell != to && grid.distance(to, cell) <= options.to_radius);
        return ((own ? ground.static_flags(cell) : ground.flags(cell)) & options.flags) != 0;
    };
    Trace out{.cells = {from}, .reached = from == to};
    const std::int64_t steps = from == to ? 0 : std::int64_t{options.range.value_or(INT32_MAX)};
    for (std::int64_t step = 0; step < steps && (options.range || !out.reached); ++step) {
        const Cell at = out.cells.back();
        const Cell next = line.next();
        if (meets_joint(grid.geometry(), at, next, closed)) {
            out.hit = Cell{next.x, at.y};
            break;
        }
        out.reached = out.reached || (next == to && grid.contains(to));
        if (!grid.contains(next) || closed(next)) {
            out.hit = next;
            break;
        }
        out.cells.push_back(next);
    }
    return out;
}

}  // namespace

bool is_clear(const Ground& ground, Cell from, Cell to, std::uint8_t flags) {
    const Grid& grid = ground.grid();
    if (!grid.contains(from) || !grid.contains(to)) return false;
    const detail::OverlayChanges* changes = detail::changes_of(ground);
    if (changes == nullptr || (flags == closed_to_sight && changes->sight_changes == 0)) {
        return has_clear_side(grid.geometry(), from, to,
                              [&](Cell cell) { return (grid.flags(cell) & flags) != 0; });
    }
    return has_clear_side(grid.geometry(), from, to, [&](Cell cell) {
        return (lattice::flags_at(ground, cell) & flags) != 0;
    });
}

Trace trace(const Ground& ground, Cell from, Cell to, const TraceOptions& options) {
    if (!ground.grid().contains(from)) return {.hit = from};
    Line line{ground.geometry(), from, to, false};
    Trace first = follow_line(ground, line, from, to, options);
    if (!first.hit || !line.has_tied()) return first;
    Line leaning{ground.geometry(), from, to, true};
    Trace second = follow_line(ground, leaning, from, to, options);
    const bool further = std::pair{second.reached, second.cells.size()} >
                         std::pair{first.reached, first.cells.size()};
    return further ? std::move(second) : std::move(first);
}

}  // namespace strake
