// Which sprite shows a prototype, in a state and a pose.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "game/art/description.hpp"
#include "game/art/sprites.hpp"

namespace strake::game {

struct Pose {
    /// `idle`, `walk`, `attack`, `hurt`, `knocked_out`, `dead`, a cue's animation, or the name of
    /// a timed action. A look that lacks it falls back as docs/client_art.md says.
    std::string_view animation = "idle";
    /// Degrees clockwise from up.
    int facing = 180;
    /// Since the animation began. Pass a long time for one that was dead when first seen.
    Millis elapsed{0};
    /// The entity's id, which chooses among a look's images.
    std::uint64_t seed = 0;
};

/// References and pointers that it returns are good until `Art::open`.
class Looks {
public:
    /// An entity's property by name, or nil.
    using Properties = std::function<View(std::string_view)>;
    struct Held {
        Sprite sprite;
        /// To be drawn before its holder.
        bool behind = false;
    };

    Looks(const Description& description, Sprites& sprites, Warnings& warnings);

    bool has(std::string_view prototype) const;
    /// In the first of its states that holds. An unknown prototype gets one warning, and a look
    /// whose sprites are placeholders.
    const Look& find(std::string_view prototype, const Properties& properties = {});

    /// Without the frame's clear margins.
    Sprite sprite(const Look& look, const Pose& pose = {});
    /// Without an icon of its own, its first idle frame, which is trimmed if it is over 32 pixels.
    Sprite icon(const Look& look);
    Sprite icon(std::string_view prototype) { return icon(find(prototype)); }
    /// What to draw at the holder's own position, if the item shows when held.
    std::optional<Held> held(const Look& item, const Pose& holders_pose);
    /// How far its first idle frame rises above its anchor, clear pixels aside: for names and bars.
    float height(const Look& look);
    /// Of one pass through an animation. 0 if the look lacks it, so that it is over at once.
    static Millis length(const Look& look, std::string_view animation);

    /// For a `replication.show` event or a timed action: the look's own cue, or else the game's,
    /// or null.
    const Cue* event(std::string_view name, const Look* look = nullptr) const;
    const Cue* action(std::string_view name, const Look* look = nullptr) const;

private:
    Sprite whole_frame(const Look& look, const Pose& pose);

    const Description& description_;
    Sprites& sprites_;
    Warnings& warnings_;
    Look unknown_;
};

}  // namespace strake::game
