#include "game/ui/news.hpp"

#include <algorithm>
#include <utility>

#include <strake/api/actions.hpp>
#include <strake/api/items.hpp>
#include <strake/api/research.hpp>

namespace strake::game::ui {
namespace {

constexpr Millis least_notice_time{3500};
constexpr Millis notice_time_a_byte{80};
constexpr Millis most_notice_time{10'000};
constexpr Millis notice_fade{600};
constexpr float widest_notice = 400;

/// For one that has been shown. A long one stays until it can have been read.
Millis end_of(const Notice& notice) {
    const Millis reading = notice_time_a_byte * std::ssize(notice.text.plain());
    return *notice.since + std::clamp(reading, least_notice_time, most_notice_time);
}

}  // namespace

void draw_notices(Play& play, Rect column) {
    const Millis now = play.widgets.now();
    std::erase_if(play.notices, [&](const Notice& one) { return one.since && now >= end_of(one); });
    for (Notice& notice : play.notices) {
        if (!notice.since) notice.since = now;
        const TextStyle style{.size = 14,
                              .color = notice.color,
                              .align = Align::centre,
                              .wrap = std::min(column.width - 28, widest_notice)};
        const Vec size = play.canvas().measure(notice.text, style) + Vec{28, 12};
        const Rect box = centred(cut_top(column, size.y, 4), size);
        const auto fading = play.canvas().faded(share_of(end_of(notice) - now, notice_fade));
        play.canvas().panel(
            box,
            {.fill = theme::well.faded(0.92F), .radius = 13, .border = notice.color.faded(0.4F)});
        Rect words = centred(box, {style.wrap, size.y - 12});
        play.widgets.paragraph(words, notice.text, style);
    }
}

void News::on_event(const client::ViewEvent& event) {
    const MirroredEntity* self = play_.critter();
    if (self == nullptr || event.id != self->id) return;
    if (event.changes(actions::outcome)) tell_outcome();
    if (event.changes(research::discovery) && !self->get(research::discovery).empty()) {
        play_.sound("discovery");
        play_.notice(
            play_.text("ui.discovered", {{"node", play_.name_of(self->get(research::discovery))}}),
            theme::accent);
    }
}

void News::tell_outcome() {
    const auto outcome = play_.critter()->get(actions::outcome);
    if (!outcome || outcome->why == actions::Ending::cancelled) return;
    if (outcome->why == actions::Ending::done) {
        play_.sound("done");
    } else if (outcome->code) {
        play_.refused({*outcome->code, outcome->message.value_or("")});
    } else {
        play_.notice(play_.text("ui.interrupted", {{"action", play_.name_of(outcome->name)}}),
                     theme::muted);
    }
}

void News::update() {
    std::map<std::string, std::int64_t> counts;
    for (const MirroredEntity* item : play_.carried()) {
        std::int64_t& count = counts[item->proto];
        count += std::min(item->get(items::stack), INT64_MAX - count);
    }
    const Id critter = play_.critter() != nullptr ? play_.critter()->id : 0;
    const bool is_new = std::exchange(critter_, critter) != critter;
    if (counts == counts_) return;
    ++play_.revision;
    for (const auto& [proto, count] : counts) {
        if (is_new || count <= counts_[proto]) continue;
        play_.notice(play_.text("ui.gained", {{"count", cat(count - counts_[proto])},
                                              {"item", play_.name_of(proto)}}),
                     theme::good);
    }
    counts_ = std::move(counts);
}

}  // namespace strake::game::ui
