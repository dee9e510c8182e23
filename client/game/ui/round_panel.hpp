// The round's phase and countdown, its members, the vote and the scores.
#pragma once

#include <optional>

#include <strake/api/rounds.hpp>

#include "game/ui/play.hpp"

namespace strake::game::ui {

/// Nothing in a game without rounds, or with one that never ends.
std::optional<rounds::Round> current_round(const Play& play);

class RoundPanel {
public:
    explicit RoundPanel(Play& play);
    /// The panel opens when a phase other than play begins, and closes when play does.
    void update();
    /// Cuts it off the top of `column`.
    void draw_banner(Rect& column);
    void draw(const Rect& box);

private:
    Text headline(const rounds::Round& round) const;
    void draw_members(Rect rest);
    void draw_votes(Rect rest, const rounds::Member& own);
    void draw_scores(Rect rest);

    Play& play_;
    std::optional<rounds::Phase> phase_;
    rounds::Report report_;
    Feed feed_;
};

}  // namespace strake::game::ui
