// Sounds through SDL_mixer.
#pragma once

#include <memory>
#include <string_view>

#include "game/frontend/frontend.hpp"

namespace strake::game {

/// Without a device it still decodes, so that a damaged file is reported on any machine.
class Mixer {
public:
    explicit Mixer(bool silent);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Null if the file is damaged.
    std::unique_ptr<Clip> decode(std::string_view bytes) const;

private:
    bool open_ = false;
};

}  // namespace strake::game
