// One search for a route: what it may cross, where it may end, and how much work it has left.
#pragma once

#include <cstdint>

#include <strake/route.hpp>

#include "changes.hpp"
#include "frontier.hpp"

namespace strake::lattice {

class Search {
public:
    /// Obstacles up to `rank` count as open. The footing must outlive it.
    Search(const Footing& footing, Goals goals, std::uint8_t rank, std::size_t limit);

    /// Fills in only `status` and `cells`.
    Route run();

    const Footing& footing() const { return *footing_; }
    const Grid& grid() const { return footing_->ground().grid(); }
    const Goals& goals() const { return goals_; }
    std::uint8_t rank() const { return rank_; }
    bool fits(Cell at) const { return footing_->fits(at, rank_); }

    /// Accounts for one cell searched. False once the search must stop.
    bool spend() {
        work_ += weight_;
        return work_ <= next_review_ || review();
    }
    bool has_stopped() const { return stopped_; }
    /// Why no route was found, whether it stopped or ran out of cells.
    RouteStatus failure() const { return failure_; }

private:
    bool has_few_ends() const;
    /// Says why if no goal is left.
    RouteStatus drop_hopeless_goals();
    bool review();
    bool are_goals_walled_in(std::size_t most_cells) const;

    const Footing* footing_;
    Goals goals_;
    std::uint8_t rank_;
    std::size_t limit_;
    std::size_t weight_;
    std::size_t work_ = 0;
    std::size_t next_review_;
    bool stopped_ = false;
    RouteStatus failure_ = RouteStatus::unconnected;
};

/// For a body of one cell on squares.
Route search_by_jumps(Search& search);

}  // namespace strake::lattice
