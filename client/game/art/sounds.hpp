// Sound effects by name.
#pragma once

#include <memory>
#include <string_view>

#include "game/art/description.hpp"
#include "game/frontend/frontend.hpp"

namespace strake::game {

class Sounds {
public:
    Sounds(Frontend& frontend, const GameFiles& files, const Description& description,
           Warnings& warnings);

    bool has(std::string_view sound) const { return description_.sounds.contains(sound); }
    /// `away` is from the listener to the source, in cells. An empty name does nothing; an unknown
    /// one, or a bad file, warns once.
    void play(std::string_view sound, Vec away = {});
    /// From 0 to 1.
    void set_volume(float volume);
    float volume() const { return volume_; }
    void clear();

private:
    Clip* clip(const std::string& path);

    Frontend& frontend_;
    const GameFiles& files_;
    const Description& description_;
    Warnings& warnings_;
    ByName<std::unique_ptr<Clip>> clips_;
    ByName<std::size_t> turns_;
    float volume_ = 1;
};

}  // namespace strake::game
