// The game's texts in the player's language, from the server's language packs.
#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "game/art/text.hpp"

namespace strake::client {
class Client;
}

namespace strake::game {

class Language {
public:
    using Texts = std::map<std::string, std::string, std::less<>>;

    Language();

    /// Asks for a pack, such as `de` or `de_AT.UTF-8`, or with "" for the game's default. It needs
    /// no login, and goes on as the client is pumped; either may be destroyed meanwhile. The texts
    /// are replaced once all have come, and stay if the server has none. While the server's
    /// packs are unchanged, it costs one small call.
    void fetch(client::Client& client, std::string_view language);
    bool fetching() const;
    /// Of the pack in use, or empty.
    const std::string& name() const;
    void set(std::string name, Texts texts);

    bool has(std::string_view key) const;
    /// The pack's text, or else `fallback`, read by `Text::markup`. So `fallback` must not come
    /// from a player; arguments may. `text("ui.hello", "Hello, {name}", {{"name", typed}})`
    Text text(std::string_view key, std::string_view fallback,
              std::initializer_list<TextArgument> arguments = {}) const;
    Text text(std::string_view key, std::string_view fallback,
              std::span<const TextArgument> arguments) const;
    /// The text `PROTOTYPE.name`, or else "Iron sword" for `iron_sword`.
    Text name_of(std::string_view prototype) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace strake::game
