#include "game/ui/round_panel.hpp"

#include <utility>

#include "game/ui/catalogue.hpp"

namespace strake::game::ui {
namespace {

using rounds::Phase;

Text member_state(const Play& play, const rounds::Member& member) {
    if (member.away_until) return play.text("ui.round.away");
    if (member.out) return Text{}.append(play.text("ui.round.out"), theme::bad);
    if (member.team) return play.name_of(*member.team);
    return member.ready ? Text{}.append(play.text("ui.round.ready"), theme::good)
                        : play.text("ui.round.unready");
}

}  // namespace

std::optional<rounds::Round> current_round(const Play& play) {
    const MirroredEntity* world = play.mirror().world();
    if (world == nullptr || !play.has(Feature::rounds)) return std::nullopt;
    std::optional<rounds::Round> round = world->get(rounds::current);
    return round && !round->persistent ? round : std::nullopt;
}

RoundPanel::RoundPanel(Play& play)
    : play_(play), feed_(play, rounds::look.name, [this](std::span<const Value> pages) {
          if (!pages.empty()) report_ = decode<rounds::Report>(pages.front());
      }) {}

void RoundPanel::update() {
    const std::optional<rounds::Round> round = current_round(play_);
    const std::optional<Phase> phase = round ? std::optional{round->phase} : std::nullopt;
    Panel& panel = play_.desk.panel;
    if (std::exchange(phase_, phase) != phase && phase && play_.critter() != nullptr) {
        ++play_.revision;
        if (phase != Phase::play && panel == Panel::none) panel = Panel::round;
        if (phase == Phase::play && panel == Panel::round) panel = Panel::none;
    }
    if (panel == Panel::round) feed_.poll();
}

Text RoundPanel::headline(const rounds::Round& round) const {
    Text line = play_.text(cat("ui.round.", to_value(round.phase).as_text()),
                           {{"number", cat(round.number)}});
    if (round.phase == Phase::finished && round.result) {
        const std::optional<std::string>& winner = round.result->winner;
        line = winner ? play_.text("ui.round.won", {{"team", play_.name_of(*winner)}})
                      : play_.text("ui.round.drawn");
    }
    if (round.ends_at) {
        line.append("  " + play_.duration(*round.ends_at - round.paused_at.value_or(play_.now)),
                    theme::accent);
    }
    if (round.paused_at) line.append("  " + play_.text("ui.round.paused"), theme::muted);
    return line;
}

void RoundPanel::draw_banner(Rect& column) {
    const std::optional<rounds::Round> round = current_round(play_);
    if (!round) return;
    Text scores;
    if (const MirroredEntity* arena = play_.mirror().find(round->arena.value_or(Entity{}).id())) {
        for (const auto& [team, score] : arena->get(rounds::scores)) {
            add_line(scores, play_.name_of(team) + Text{cat(" ", score), theme::ink}, "  ·  ");
        }
        if (const auto holding = arena->get(rounds::holding)) {
            add_line(scores,
                     play_.text("ui.round.holding",
                                {{"team", play_.name_of(holding->team)},
                                 {"time", play_.duration(play_.now - holding->since)}}),
                     "  ·  ");
        }
    }
    const Rect line = cut_top(column, scores.empty() ? 36 : 52, theme::gap);
    const Rect card = centred(line, {280, line.height});
    play_.widgets.panel(card);
    if (play_.widgets.touch("round.banner", card).clicked && play_.critter() != nullptr) {
        play_.desk.panel = Panel::round;
    }
    Rect rest = card.inset(9);
    play_.widgets.label(cut_top(rest, 18), headline(*round),
                        theme::aligned(theme::strong, Align::centre));
    play_.widgets.label(rest, scores, theme::aligned(theme::small, Align::centre));
}

void RoundPanel::draw(const Rect& box) {
    const std::optional<rounds::Round> round = current_round(play_);
    std::optional<Rect> rest =
        round ? play_.widgets.window("round", box, headline(*round)) : std::nullopt;
    if (!rest) {
        play_.desk.panel = Panel::none;
        return;
    }
    if (!feed_.answered()) return;
    const auto found = report_.members.find(Entity{play_.critter()->id});
    const rounds::Member own = found != report_.members.end() ? found->second : rounds::Member{};
    draw_members(cut_list(play_, *rest));
    if (!own.team &&
        play_.widgets.button("round.ready", cut_bottom(*rest, theme::control, theme::gap),
                             play_.text(own.ready ? "ui.do.unready" : "ui.do.ready"),
                             {.primary = !own.ready})) {
        play_.act(rounds::ready.name, {!own.ready});
    }
    if (round->phase == Phase::lobby && !round->ends_at) {
        play_.widgets.paragraph(*rest,
                                play_.text("ui.round.needs", {{"count", cat(report_.min_players)}}),
                                theme::small);
    }
    if (round->phase == Phase::lobby || round->phase == Phase::vote) {
        draw_votes(*rest, own);
    } else {
        draw_scores(*rest);
    }
}

void RoundPanel::draw_members(Rect rest) {
    draw_section(play_, rest, "ui.round.players");
    play_.widgets.scrolled("round.members", rest, [&](Rect room) {
        for (const auto& [critter, member] : report_.members) {
            const Rect row = cut_top(room, entry_height);
            if (!row.overlaps(rest)) continue;
            draw_entry(play_, cat("member.", critter.id()), row,
                       critter.id() == play_.critter()->id, "", member.name,
                       member_state(play_, member));
        }
        return room.y;
    });
}

void RoundPanel::draw_votes(Rect rest, const rounds::Member& own) {
    draw_section(play_, rest, "ui.round.next_map");
    play_.widgets.scrolled("round.arenas", rest, [&](Rect room) {
        for (const auto& [arena, votes] : report_.votes) {
            if (draw_entry(play_, cat("arena.", arena), cut_top(room, entry_height),
                           own.vote == arena, arena, play_.name_of(arena),
                           play_.text("ui.round.votes", {{"count", cat(votes)}}))
                    .clicked) {
                play_.act(rounds::vote.name, {arena});
            }
        }
        return room.y;
    });
}

void RoundPanel::draw_scores(Rect rest) {
    draw_section(play_, rest, "ui.round.scores");
    play_.widgets.scrolled("round.scores", rest, [&](Rect room) {
        for (const auto& [team, score] : report_.scores) {
            Rect line = cut_top(room, 26);
            play_.widgets.label(cut_right(line, 80), cat(score),
                                theme::aligned(theme::strong, Align::right));
            play_.widgets.label(line, play_.name_of(team));
        }
        return room.y;
    });
}

}  // namespace strake::game::ui
