#include "game/art/sounds.hpp"

#include <cmath>

namespace strake::game {

Sounds::Sounds(Frontend& frontend, const GameFiles& files, const Description& description,
               Warnings& warnings)
    : frontend_(frontend), files_(files), description_(description), warnings_(warnings) {}

Clip* Sounds::clip(const std::string& path) {
    const auto [entry, is_new] = clips_.try_emplace(path);
    if (!is_new) return entry->second.get();
    const auto bytes = files_.read(path);
    if (bytes) entry->second = frontend_.decode_clip(path, *bytes);
    if (!entry->second) {
        warnings_.warn(bytes ? cat(path, ": not a WAV or Ogg Vorbis sound, or a damaged one")
                             : files_.why_unread(path, "sound"));
    }
    return entry->second.get();
}

void Sounds::play(std::string_view sound, Vec away) {
    const auto found = description_.sounds.find(sound);
    if (found == description_.sounds.end()) {
        if (!sound.empty()) warnings_.warn(cat("no file under art/ has the sound '", sound, "'"));
        return;
    }
    const SoundEffect& effect = found->second;
    const float volume =
        volume_ * effect.volume * (1 - (std::hypot(away.x, away.y) / effect.range));
    if (!(volume > 0) || effect.files.empty()) return;
    const std::size_t turn = turns_[found->first]++;
    if (Clip* next = clip(effect.files[turn % effect.files.size()])) {
        next->play(volume, away.x / effect.range);
    }
}

void Sounds::set_volume(float volume) {
    volume_ = volume > 0 ? std::min(volume, 1.0F) : 0;
}

void Sounds::clear() {
    clips_.clear();
    turns_.clear();
}

}  // namespace strake::game
