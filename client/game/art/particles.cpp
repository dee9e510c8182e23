#include "game/art/particles.hpp"

#include <cmath>
#include <numbers>

namespace strake::game {
namespace {

/// Which of a particle's chances is drawn.
enum class Chance : std::uint8_t { life, speed, angle, across, down, phase };

/// Always the same for the same arguments.
float draw_from(Spread spread, std::uint64_t seed, Chance chance) {
    std::uint64_t bits = (seed * 8) + static_cast<std::uint64_t>(chance);
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29U) * 0x9e3779b97f4a7c15 + 1;
    const float share = static_cast<float>(bits >> 40U) / (1U << 24U);
    return std::lerp(spread.least, spread.most, share);
}

std::uint64_t seed_of(std::uint64_t parent, std::int64_t child) {
    return (parent * 1'000'003) + static_cast<std::uint64_t>(child);
}

/// The value at `share` of the way through `stops`.
template <class T, class Mix>
T along_stops(const std::vector<T>& stops, float share, Mix mix) {
    const float place = share * static_cast<float>(stops.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    const T& after = stops[std::min(before + 1, stops.size() - 1)];
    return mix(stops[before], after, place - static_cast<float>(before));
}

}  // namespace

Particles::Particles(const Description& description, Sprites& sprites, Warnings& warnings)
    : description_(description), sprites_(sprites), warnings_(warnings) {}

const ParticleEffect* Particles::find(std::string_view effect) {
    const auto found = description_.particles.find(effect);
    if (found != description_.particles.end()) return &found->second;
    if (!effect.empty()) warnings_.warn(cat("no file under art/ has the particles '", effect, "'"));
    return nullptr;
}

void Particles::burst(std::string_view effect, Vec at, Millis now) {
    const ParticleEffect* found = find(effect);
    if (found == nullptr) return;
    if (bursts_.size() == max_bursts) bursts_.pop_front();
    bursts_.push_back({found, at, now, ++last_seed_});
}

void Particles::draw(Canvas& canvas, Millis now) {
    const auto age = [&](const Burst& burst) {
        return static_cast<float>((now - burst.start).count());
    };
    std::erase_if(bursts_,
                  [&](const Burst& burst) { return age(burst) >= burst.effect->life.most; });
    for (const Burst& burst : bursts_) {
        for (int i = 0; i < burst.effect->count; ++i) {
            draw_one(canvas, *burst.effect, burst.at, age(burst), seed_of(burst.seed, i));
        }
    }
}

void Particles::stream(Canvas& canvas, std::string_view effect, Vec at, Millis now,
                       std::uint64_t seed) {
    const ParticleEffect* found = find(effect);
    if (found == nullptr) return;
    const auto period = static_cast<std::int64_t>(found->life.most);
    const auto phase =
        static_cast<std::int64_t>(draw_from({0, found->life.most}, seed, Chance::phase));
    for (int i = 0; i < found->count; ++i) {
        const std::int64_t time = now.count() + phase + (period * i / found->count);
        draw_one(canvas, *found, at, static_cast<float>(time % period),
                 seed_of(seed_of(seed, i), time / period));
    }
}

void Particles::draw_one(Canvas& canvas, const ParticleEffect& effect, Vec at, float age,
                         std::uint64_t seed) {
    const float share = age / draw_from(effect.life, seed, Chance::life);
    if (share < 0 || share >= 1) return;
    const float seconds = age / 1000;
    const float angle =
        draw_from(effect.angle, seed, Chance::angle) * std::numbers::pi_v<float> / 180;
    const float way = draw_from(effect.speed, seed, Chance::speed) * seconds;
    const Vec scatter{draw_from({-effect.scatter.x, effect.scatter.x}, seed, Chance::across),
                      draw_from({-effect.scatter.y, effect.scatter.y}, seed, Chance::down)};
    const Vec centre = at + effect.offset + scatter + Vec{std::sin(angle), -std::cos(angle)} * way +
                       Vec{0, effect.gravity * seconds * seconds / 2};
    const float side = along_stops(effect.sizes, share, [](float from, float to, float part) {
        return std::lerp(from, to, part);
    });
    const Color color = along_stops(effect.colors, share, [](Color from, Color to, float part) {
        return from.mixed(to, part);
    });

    const auto blend = canvas.blended(effect.additive ? Blend::add : Blend::over);
    const auto box = [&](float height) {
        return Rect::at(centre - Vec{side, height} / 2, {side, height});
    };
    if (const auto& picture = effect.picture) {
        const Sprite sprite = sprites_.frame(picture->image, picture->frame, picture->index);
        canvas.stretch(sprite, box(side * sprite.size.y / sprite.size.x), color);
    } else if (effect.soft) {
        canvas.stretch(sprites_.glow(), box(side), color);
    } else {
        canvas.rect(box(side), color);
    }
}

}  // namespace strake::game
