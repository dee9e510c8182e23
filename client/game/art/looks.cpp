#include "game/art/looks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace strake::game {
namespace {

struct Facing {
    int row = 0;
    bool mirrored = false;
};

int degrees_apart(int one, int other) {
    const int apart = std::abs((one % 360) - (other % 360)) % 360;
    return std::min(apart, 360 - apart);
}

/// Of two that are as near, the one more to the side, which suits a diagonal walk.
Facing nearest_facing(const std::vector<int>& facings, int wanted) {
    Facing best;
    int least = 1'000'000;
    for (const bool mirrored : {false, true}) {
        for (std::size_t row = 0; row < facings.size(); ++row) {
            const int shown = mirrored ? 360 - facings[row] : facings[row];
            const int cost = (2 * degrees_apart(shown, wanted)) + (shown % 180 == 0 ? 1 : 0);
            if (cost >= least) continue;
            least = cost;
            best = {static_cast<int>(row), mirrored};
        }
    }
    return best;
}

const Animation* animation_of(const Look& look, std::string_view name) {
    const auto found = look.animations.find(name);
    return found == look.animations.end() ? nullptr : &found->second;
}

bool is_lying(std::string_view name) {
    return name == "dead" || name == "knocked_out";
}

std::string_view stand_in_for(std::string_view name) {
    if (is_lying(name)) return name == "dead" ? "knocked_out" : "dead";
    constexpr std::array standard{"idle", "walk", "attack", "hurt", "ride", "flight"};
    return std::ranges::find(standard, name) != standard.end() ? "idle" : "work";
}

int frame_in(const Look& look, const Pose& pose) {
    Millis elapsed = std::max(pose.elapsed, Millis{0});
    const Animation* animation = animation_of(look, pose.animation);
    if (animation == nullptr) animation = animation_of(look, stand_in_for(pose.animation));
    if (animation == nullptr) {
        animation = animation_of(look, "idle");
        if (is_lying(pose.animation)) elapsed = {};
    }
    if (animation == nullptr) return 0;
    const auto steps = static_cast<std::size_t>(elapsed / animation->step);
    const std::size_t count = animation->frames.size();
    return animation->frames[animation->loops ? steps % count : std::min(steps, count - 1)];
}

/// So that ids which come at even steps do not all choose alike. 0 stays 0.
std::uint64_t scrambled(std::uint64_t seed) {
    return (seed * 0x9e3779b97f4a7c15) >> 32U;
}

double number_in(View value) {
    return value.kind() == Kind::integer || value.kind() == Kind::real ? value.as_real() : 0;
}

bool state_holds(const LookState& state, const Looks::Properties& properties) {
    const View value = properties(state.property);
    const bool numeric = value.kind() == Kind::integer || value.kind() == Kind::real;
    if (state.is) {
        const bool wants_number =
            state.is->kind() == Kind::integer || state.is->kind() == Kind::real;
        return numeric && wants_number ? value.as_real() == state.is->as_real()
                                       : value == View{*state.is};
    }
    if (!state.reaches.empty()) {
        const double amount = number_in(value);
        const double limit = number_in(properties(state.reaches));
        return limit > 0 && amount >= limit;
    }
    if (value.kind() == Kind::boolean) return value.as_bool();
    return numeric ? value.as_real() != 0 : value.size() > 0;
}

const Cue* cue_named(std::string_view name, const ByName<Cue>* own, const ByName<Cue>& common) {
    for (const ByName<Cue>* cues : {own, &common}) {
        if (cues == nullptr) continue;
        if (const auto found = cues->find(name); found != cues->end()) return &found->second;
    }
    return nullptr;
}

}  // namespace

Looks::Looks(const Description& description, Sprites& sprites, Warnings& warnings)
    : description_(description), sprites_(sprites), warnings_(warnings) {}

bool Looks::has(std::string_view prototype) const {
    return description_.looks.contains(prototype);
}

const Look& Looks::find(std::string_view prototype, const Properties& properties) {
    const auto found = description_.looks.find(prototype);
    if (found == description_.looks.end()) {
        warnings_.warn(cat("no file under art/ has a look for '", prototype, "'"));
        return unknown_;
    }
    for (const LookState& state : found->second.states) {
        if (properties && state_holds(state, properties)) return state.look;
    }
    return found->second;
}

Sprite Looks::sprite(const Look& look, const Pose& pose) {
    return whole_frame(look, pose).trimmed();
}

Sprite Looks::whole_frame(const Look& look, const Pose& pose) {
    const Facing facing = nearest_facing(look.facings, pose.facing);
    int index = frame_in(look, pose);
    Sprite sprite = sprites_.placeholder(look.frame);
    if (!look.images.empty()) {
        const std::string& image = look.images[scrambled(pose.seed) % look.images.size()];
        if (facing.row > 0 && look.frame.x >= 1) {
            index += facing.row * static_cast<int>(sprites_.size_of(image).x / look.frame.x);
        }
        sprite = sprites_.frame(image, look.frame, index);
    } else if (!look.name.empty()) {
        warnings_.warn(cat("the look '", look.name, "' has no image"));
    }
    const bool keeps_size = !sprite.placeholder || look.frame != Vec{};
    const Vec foot{sprite.size.x / 2, sprite.size.y};
    sprite.anchor = keeps_size ? look.anchor.value_or(foot) : foot;
    return facing.mirrored ? sprite.flipped() : sprite;
}

Sprite Looks::icon(const Look& look) {
    Sprite made = look.icon ? sprites_.frame(look.icon->image, look.icon->frame, look.icon->index)
                            : whole_frame(look, {});
    constexpr float roomy = 32;
    if (!look.icon && std::max(made.size.x, made.size.y) > roomy) made = made.trimmed();
    made.anchor = {};
    return made;
}

std::optional<Looks::Held> Looks::held(const Look& item, const Pose& holders_pose) {
    if (item.held.empty()) return {};
    const Look& look = find(item.held);
    const Facing facing = nearest_facing(look.facings, holders_pose.facing);
    int shown = holders_pose.facing;
    if (!look.facings.empty()) {
        shown = look.facings[static_cast<std::size_t>(facing.row)];
        if (facing.mirrored) shown = 360 - shown;
    }
    const auto is_shown = [&](int degrees) { return degrees_apart(degrees, shown) < 45; };
    return Held{sprite(look, holders_pose), std::ranges::any_of(look.behind, is_shown)};
}

float Looks::height(const Look& look) {
    return sprite(look).anchor.y;
}

Millis Looks::length(const Look& look, std::string_view animation) {
    const Animation* found = animation_of(look, animation);
    return found == nullptr ? Millis{0} : found->length();
}

const Cue* Looks::event(std::string_view name, const Look* look) const {
    return cue_named(name, look == nullptr ? nullptr : &look->events, description_.events);
}

const Cue* Looks::action(std::string_view name, const Look* look) const {
    return cue_named(name, look == nullptr ? nullptr : &look->actions, description_.actions);
}

}  // namespace strake::game
