#include "game/view/labels.hpp"

#include <cmath>

namespace strake::game {
namespace {

constexpr Color label_rim = Color::rgb(0x14100c, 230);
constexpr Millis rise_time{1100};

/// 1 but for the last `fade` of its time.
float opacity_at(Millis start, Millis length, Millis fade, Millis now) {
    const Millis fades = start + length - fade;
    return now < fades ? 1 : 1 - progress_of(fades, fade, now);
}

float draw_bar(Canvas& canvas, Vec bottom, float share, Color color) {
    const Rect box{std::round(bottom.x - 21), std::round(bottom.y - 7), 42, 7};
    canvas.rect(box, label_rim);
    Rect fill = box.inset(1);
    canvas.rect(fill, Color::rgb(0x3a3430, 220));
    fill.width = std::ceil(fill.width * std::clamp(share, 0.0F, 1.0F));
    canvas.gradient(fill, color.mixed({}, 0.3F), color.mixed({0, 0, 0}, 0.15F));
    return box.y - 1;
}

/// Moves a box up until it overlaps none of `taken`, or has tried for long enough, and takes it.
Rect find_room(std::vector<Rect>& taken, Rect box) {
    for (int tries = 0; tries < 3; ++tries) {
        const auto other =
            std::ranges::find_if(taken, [&](const Rect& one) { return one.overlaps(box); });
        if (other == taken.end()) break;
        box.y = other->y - box.height;
    }
    taken.push_back(box);
    return box;
}

}  // namespace

void Labels::say(Id speaker, std::string_view text, Millis now) {
    constexpr int most_characters = 160;
    std::erase_if(speech_, [&](const Note& note) { return note.owner == speaker; });
    std::string_view rest = text;
    int characters = 0;
    for (; !rest.empty() && characters < most_characters; ++characters) take_character(rest);
    if (characters == 0) return;
    std::string shown = cat(text.substr(0, text.size() - rest.size()), rest.empty() ? "" : "…");
    std::ranges::replace(shown, '\n', ' ');
    if (speech_.size() == max_notes) speech_.pop_front();
    speech_.push_back({speaker, shown, {}, now, Millis{3000 + (55 * characters)}});
}

void Labels::float_text(Id over, const Text& text, Color color, Millis now) {
    const auto together = std::ranges::count_if(rising_, [&](const Note& note) {
        return note.owner == over && now - note.start < Millis{300};
    });
    if (rising_.size() == max_notes) rising_.pop_front();
    rising_.push_back({over, text, color, now, rise_time, {}, 20 * static_cast<float>(together)});
}

void Labels::clear() {
    speech_.clear();
    rising_.clear();
}

void Labels::update(const Figures& figures, Millis now) {
    // A note may be stamped by a clock that was read after the frame's.
    constexpr Millis early{1000};
    for (std::deque<Note>* notes : {&speech_, &rising_}) {
        std::erase_if(*notes, [&](const Note& note) {
            return now >= note.start + note.length || now < note.start - early;
        });
        for (Note& note : *notes) {
            if (const Figure* owner = figures.find(note.owner)) note.head = owner->head();
        }
    }
}

void Labels::draw(const Figures& figures, const Transform& camera, const Rect& area,
                  const Focus& focus, Millis now) {
    Canvas& canvas = art_.canvas();
    taken_.clear();
    std::map<Id, Vec> tops;
    for (const auto& [id, figure] : figures.all()) {
        Vec at = camera.apply(figure.head()) - Vec{0, 4};
        if (figure.traits.flight || !area.inset(-64).contains(at)) continue;
        if (figure.traits.visibility == maps::Visibility::full) {
            const auto faded = canvas.faded(static_cast<float>(figure.tint.a) / 255);
            const bool in_focus = id == focus.hovered || id == focus.target;
            const float top = draw_bars(figure, at, in_focus, focus, now);
            // Above its bars, the own name would cover what the critter faces.
            const bool is_named = id != focus.self || top == at.y || in_focus;
            at.y = is_named ? draw_name(figure, {at.x, top}, in_focus, focus) : top;
        }
        if (!speech_.empty()) tops[id] = at;
    }
    for (const Note& note : speech_) {
        const auto top = tops.find(note.owner);
        if (top != tops.end()) draw_speech(note, top->second, area, now);
    }
    for (const Note& note : rising_) draw_rising(note, camera, now);
}

float Labels::draw_bars(const Figure& figure, Vec at, bool in_focus, const Focus& focus,
                        Millis now) {
    const Traits& traits = figure.traits;
    if (traits.max_health > 0 && traits.condition != critters::Condition::dead) {
        const auto share =
            static_cast<float>(combat::level_of(traits.health, traits.max_health, now) /
                               static_cast<double>(traits.max_health));
        const Color color = Color::rgb(figure.id == focus.self ? 0x58c050 : 0xd8483c);
        if (share < 1 || in_focus) at.y = draw_bar(art_.canvas(), at, share, color);
    }
    if (const auto& action = traits.action) {
        const float share =
            progress_of(action->start, action->end - action->start, std::max(now, action->start));
        at.y = draw_bar(art_.canvas(), at, share, Color::rgb(0xe8b848));
    }
    return at.y;
}

float Labels::draw_name(const Figure& figure, Vec at, bool in_focus, const Focus& focus) {
    const Traits& traits = figure.traits;
    if (!in_focus && (traits.name.empty() || traits.is_lying())) return at.y;
    Text name = traits.name.empty() ? art_.language().name_of(traits.proto) : Text{traits.name};
    if (traits.stack > 1) name.append(cat(" ×", traits.stack));
    const Color plain = Color::rgb(figure.id == focus.self ? 0xc8ecb8 : 0xf4eedc);
    const TextStyle style{.size = 12,
                          .color = in_focus ? Color::rgb(0xffe08a) : plain,
                          .bold = true,
                          .align = Align::centre,
                          .clip = 180,
                          .outline = label_rim};
    const Vec size = art_.canvas().measure(name, style);
    const Rect box = find_room(taken_, Rect::at(at - Vec{size.x / 2, size.y}, size));
    art_.canvas().text(name, {at.x, box.y}, style);
    return box.y;
}

void Labels::draw_speech(const Note& note, Vec tip, const Rect& area, Millis now) {
    constexpr Color paper = Color::rgb(0xf8f2e0);
    constexpr Vec padding{9, 5};
    constexpr float tail = 7;
    Canvas& canvas = art_.canvas();
    const TextStyle style{
        .size = 13, .color = Color::rgb(0x2a2218), .align = Align::centre, .wrap = 230};
    const Vec size = canvas.measure(note.text, style) + padding * 2;
    const float left = std::max(std::min(tip.x - (size.x / 2), area.right() - size.x), area.x);
    Rect box = find_room(taken_, {left, tip.y - size.y - tail - 1, size.x, size.y + tail});
    box = {box.x, std::max(box.y, area.y), size.x, size.y};
    const auto faded = canvas.faded(opacity_at(note.start, note.length, Millis{300}, now));
    canvas.panel(box, {.fill = paper, .radius = 7, .shadow = 4});
    const Vec root{std::max(std::min(tip.x, box.right() - 12), box.x + 12), box.bottom() - 1};
    canvas.polygon(std::array{root - Vec{6, 0}, root + Vec{6, 0}, root + Vec{0, tail}}, paper);
    canvas.text(note.text, {box.centre().x, box.y + padding.y}, style);
}

void Labels::draw_rising(const Note& note, const Transform& camera, Millis now) {
    if (!note.head) return;
    const float left = 1 - progress_of(note.start, note.length, std::max(now, note.start));
    const float risen = 48 + note.lift + (32 * (1 - (left * left)));
    const float opacity = opacity_at(note.start, note.length, Millis{400}, now);
    art_.canvas().text(note.text, camera.apply(*note.head) - Vec{0, risen},
                       {.size = 18,
                        .color = note.color.faded(opacity),
                        .bold = true,
                        .align = Align::centre,
                        .outline = label_rim});
}

}  // namespace strake::game
