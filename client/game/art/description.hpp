// What the YAML files under `art/` say; see docs/client_art.md. Lengths are in the map's pixels
// unless they are said to be in cells.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <strake/codec.hpp>

#include "game/art/game_files.hpp"
#include "game/frontend/shapes.hpp"

namespace strake::game {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// One image, or one frame of a sheet.
struct Picture {
    std::string image{};
    /// Zero for the whole image.
    Vec frame{};
    int index = 0;
};

struct Animation {
    std::vector<int> frames{0};
    /// For each frame.
    Millis step{150};
    /// If not, it holds its last frame.
    bool loops = true;

    Millis length() const { return step * static_cast<std::int64_t>(frames.size()); }
};

struct Glow {
    /// In cells.
    float radius = 4;
    Color color = Color::rgb(0xffd9a0);
    /// The share of its brightness that comes and goes.
    float flicker = 0;
};

/// What is seen and heard of an event or a timed action. Any name may be empty.
struct Cue {
    /// For the entity to play.
    std::string animation{};
    std::string particles{};
    std::string sound{};
    /// While an action lasts, its particles and sound come again after this long. 0 is once.
    Millis every{0};
    /// An action's particles are at its target, if it has one, and not at whoever acts.
    bool at_target = false;
};

struct LookState;

struct Look {
    /// Empty if it stands in for one that is unknown or has an error.
    std::string name{};
    /// Sheets of one layout, of which each entity wears one.
    std::vector<std::string> images{};
    /// Zero for the whole image.
    Vec frame{};
    /// Without one, the middle of the bottom edge.
    std::optional<Vec> anchor{};
    /// The degrees, clockwise from up, that successive rows of the sheet face.
    std::vector<int> facings{};
    ByName<Animation> animations{};
    std::optional<Picture> icon{};
    /// Given on the ground, and by whoever holds it in a slot that others see.
    std::optional<Glow> light{};
    /// The look that is drawn with its holder, in the holder's pose; or empty.
    std::string held{};
    /// The facings in which this, as a held look, is drawn before its holder.
    std::vector<int> behind{};
    /// An effect that it gives off all the time, or empty.
    std::string particles{};
    /// It lies on the ground, under whatever stands there.
    bool flat = false;
    /// The radius of a shadow under it, or 0.
    float shadow = 0;
    /// How far its riders are raised.
    float seat = 0;
    ByName<Cue> events{};
    ByName<Cue> actions{};
    std::vector<LookState> states;
};

struct LookState {
    std::string name{};
    std::string property{};
    /// With neither of these, the state holds while the property is not false, 0, empty or nil.
    std::optional<Value> is{};
    /// Another property, which is above 0 and which this one is at least.
    std::string reaches{};
    Look look{};
};

struct Spread {
    float least = 0;
    float most = 0;
};

struct ParticleEffect {
    /// In a burst, or alive at once in a stream.
    int count = 8;
    /// In milliseconds.
    Spread life{400, 700};
    /// A second.
    Spread speed{20, 40};
    /// Degrees clockwise from up.
    Spread angle{0, 360};
    float gravity = 0;
    Vec offset{};
    /// How far from there each may start.
    Vec scatter{};
    /// From birth to death, as are the colours.
    std::vector<float> sizes{2};
    std::vector<Color> colors{Color{}};
    bool soft = false;
    bool additive = false;
    std::optional<Picture> picture{};
};

struct SoundEffect {
    /// Played in turn.
    std::vector<std::string> files{};
    float volume = 1;
    /// The cells at which it can no longer be heard.
    float range = 16;
};

/// How a game presents itself before the world is entered. Each may be empty.
struct Login {
    std::string title{};
    std::string tagline{};
    /// The path of an image that fills the window.
    std::string picture{};
};

struct Description {
    ByName<Look> looks;
    ByName<ParticleEffect> particles;
    ByName<SoundEffect> sounds;
    ByName<Cue> events;
    ByName<Cue> actions;
    std::string font;
    std::string bold_font;
    Login login;
};

/// An entry with an error gets a warning that names its file and line. It is kept as one that shows
/// a placeholder or does nothing, so that its use brings no second warning.
Description read_description(const GameFiles& files, Warnings& warnings);

}  // namespace strake::game
