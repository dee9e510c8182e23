#include "sdl/sdl_sound.hpp"

#include <SDL_mixer.h>
#include <fcntl.h>
#include <unistd.h>

#include <strake/files.hpp>

#include "sdl/sdl_owned.hpp"

namespace strake::game {
namespace {

constexpr int sounds_at_once = 32;

class SdlClip final : public Clip {
public:
    /// With null it is silent.
    explicit SdlClip(Mix_Chunk* chunk) : chunk_(chunk) {}

    void play(float volume, float pan) override {
        const int channel = chunk_ ? Mix_GroupAvailable(-1) : -1;
        if (channel < 0) return;
        const auto level = [](float share, float most) {
            return static_cast<Uint8>(share > 0 ? std::min(share, 1.0F) * most : 0);
        };
        Mix_Volume(channel, level(volume, MIX_MAX_VOLUME));
        Mix_SetPanning(channel, level(1 - pan, 255), level(1 + pan, 255));
        Mix_PlayChannel(channel, chunk_.get(), 0);
    }

private:
    Owned<Mix_Chunk, Mix_FreeChunk> chunk_;
};

bool open_device() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    if (Mix_OpenAudio(44100, AUDIO_S16SYS, 2, 1024) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

/// Where there is no device, ALSA prints a page of errors about it.
bool open_device_quietly() {
    const Descriptor errors{::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)};
    const Descriptor nowhere{::open("/dev/null", O_WRONLY | O_CLOEXEC)};
    if (!errors || !nowhere) return open_device();
    ::dup2(nowhere.get(), STDERR_FILENO);
    const bool opened = open_device();
    ::dup2(errors.get(), STDERR_FILENO);
    return opened;
}

}  // namespace

Mixer::Mixer(bool silent) : open_(!silent && open_device_quietly()) {
    if (!open_) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        open_ = open_device();
    }
    if (open_) Mix_AllocateChannels(sounds_at_once);
}

Mixer::~Mixer() {
    if (open_) Mix_CloseAudio();
    Mix_Quit();
}

std::unique_ptr<Clip> Mixer::decode(std::string_view bytes) const {
    // SDL_mixer knows many more formats, whose decoders a game's files have no business reaching.
    const bool is_wav = bytes.starts_with("RIFF") && bytes.find("WAVE") == 8;
    if (!is_wav && !bytes.starts_with("OggS")) return nullptr;
    if (!open_) return std::make_unique<SdlClip>(nullptr);
    Mix_Chunk* chunk = Mix_LoadWAV_RW(stream_of(bytes), 1);
    return chunk == nullptr ? nullptr : std::make_unique<SdlClip>(chunk);
}

}  // namespace strake::game
