// Everything that is drawn or played, made from one folder of the game's files.
#pragma once

#include <cstdint>
#include <string>

#include "game/art/canvas.hpp"
#include "game/art/description.hpp"
#include "game/art/fonts.hpp"
#include "game/art/game_files.hpp"
#include "game/art/language.hpp"
#include "game/art/looks.hpp"
#include "game/art/particles.hpp"
#include "game/art/sounds.hpp"
#include "game/art/sprites.hpp"

namespace strake::game {

/// The frontend outlives it. It starts with no files, and works so.
class Art {
public:
    explicit Art(Frontend& frontend, Warnings::Sink on_warning = {});
    Art(const Art&) = delete;
    Art& operator=(const Art&) = delete;
    ~Art() = default;

    /// Between frames, changes to the files in `folder`. Every Sprite, Look and Cue from before is
    /// then void, so whoever keeps one watches `generation`. Warnings are given anew.
    void open(const std::string& folder);
    std::uint64_t generation() const { return generation_; }

    const GameFiles& files() const { return files_; }
    const Description& description() const { return description_; }
    const Login& login() const { return description_.login; }
    Warnings& warnings() { return warnings_; }
    Sprites& sprites() { return sprites_; }
    Looks& looks() { return looks_; }
    Particles& particles() { return particles_; }
    Sounds& sounds() { return sounds_; }
    Fonts& fonts() { return fonts_; }
    Language& language() { return language_; }
    Canvas& canvas() { return canvas_; }

private:
    Warnings warnings_;
    GameFiles files_;
    Description description_;
    Sprites sprites_;
    Looks looks_;
    Particles particles_;
    Sounds sounds_;
    Fonts fonts_;
    Language language_;
    Canvas canvas_;
    std::uint64_t generation_ = 0;
};

}  // namespace strake::game
