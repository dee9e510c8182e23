// Chat. A text is one plain line (see plain_text.hpp), and clients show it as it is, never as
// markup.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/client_calls.hpp>
#include <strake/api/intent.hpp>

namespace strake::chat {

inline constexpr Interface api{"chat", 1};

/// `server` is what no player has said: the game's or an operator's word, or a command's answer.
enum class Mode : std::uint8_t { say, whisper, global, server };
constexpr std::array<std::string_view, 4> names_of(Mode /*tag*/) {
    return {"say", "whisper", "global", "server"};
}

struct Message {
    Mode mode = Mode::server;
    /// The speaker's account's name; for a critter without a player, its own. Empty for `server`.
    std::string from{};
    /// Of a whisper.
    std::string to{};
    /// Of `say`. It may be out of the listener's view.
    std::optional<Id> speaker{};
    std::string text{};
    bool operator==(const Message&) const = default;
    static constexpr auto fields = std::tuple{
        Field{"mode", &Message::mode}, Field{"from", &Message::from}, Field{"to", &Message::to},
        Field{"speaker", &Message::speaker}, Field{"text", &Message::text}};
};

/// What each listener's client gets, and the speaker's.
inline constexpr players::ClientOperation<void(Message)> message{"chat.message"};

/// These three refuse with `bad_text`, `too_long`, `muted` or `too_fast`. The last two do not apply
/// to a critter without a player.
inline constexpr Operation<void(Actor, std::string_view)> say{
    "chat.say", {{"speaker", "text"}, "Speak to those who are near or see you", Callers::players}};
/// Refuses with `not_online`, whether or not there is such an account.
inline constexpr Operation<void(Actor, std::string_view, std::string_view)> whisper{
    "chat.whisper",
    {{"speaker", "player", "text"}, "Speak to one player, anywhere", players::and_spectators}};
inline constexpr Operation<void(Actor, std::string_view)> global{
    "chat.global", {{"speaker", "text"}, "Speak to everyone", players::and_spectators}};

/// A line as it was typed: `/w NAME TEXT`, `/g TEXT`, a console command, or else something to say.
/// A command's answer follows as messages. Refuses with `unknown_command` for a player without a
/// role.
inline constexpr Operation<void(Actor, std::string_view)> send{
    "chat.send", {{"speaker", "text"}, "Act on a line of the chat box", players::and_spectators}};

/// Sends a `server` message to one viewpoint. False if it has no connection. No check or notice is
/// raised.
inline constexpr Operation<bool(Entity, std::string_view)> tell{
    "chat.tell",
    {{"viewpoint", "text"}, "Show one player a line from the server", Callers::modules}};

/// After the limits, and before anyone hears it. `listener` is a whisper's viewpoint. A subscriber
/// vetoes by refusing, or returns another text, which must be plain too.
inline constexpr Check<std::string(Entity, Mode, std::optional<Entity>, std::string)> speaking{
    "chat.speaking",
    {{"speaker", "mode", "listener", "text"}, "Whether and how something is said"}};
/// The console's viewers can follow notices, so a whisper comes with an empty text.
inline constexpr Notice<Entity, Mode, std::string_view> spoke{
    "chat.spoke", {{"speaker", "mode", "text"}, "Something has been said"}};

}  // namespace strake::chat
