// Who may come in, when the server stops, and telling everyone so.
#pragma once

#include <strake/api/client_calls.hpp>

namespace strake::players {

/// In bytes, of an announcement or a reason.
inline constexpr std::size_t max_announcement_size = 500;
inline constexpr std::int64_t max_countdown_seconds = 86'400;

/// What every client that is logged in gets.
inline constexpr ClientOperation<void(std::string_view)> announcement{"players.announcement"};

/// Here and below, text is refused as by `check_plain_text`.
inline constexpr Operation<void(std::string_view)> announce{
    "players.announce", {{"text"}, "Tell everyone who is logged in", Callers::moderators}};

/// While it is on, only moderators and admins log in; others are refused with `maintenance` and the
/// message. Those who are in stay. It is stored, so it holds through a restart.
inline constexpr Operation<void(bool, std::optional<std::string_view>)> maintenance{
    "players.maintenance",
    {{"on", "message"}, "Let only moderators and admins log in, or everyone again"}};

/// In real time, so it goes on in a paused world. It replaces a countdown that is running.
inline constexpr Operation<void(std::int64_t, std::optional<std::string_view>)> shut_down{
    "players.shutdown",
    {{"seconds", "reason"}, "Count down to everyone, and then stop the server"}};
inline constexpr Operation<bool()> cancel_shutdown{
    "players.cancel_shutdown", {{}, "Call the countdown off; false if there was none"}};

struct Door {
    /// The message, while it is on.
    std::optional<std::string> maintenance;
    /// In seconds.
    std::optional<std::int64_t> shutdown_in;
    static constexpr auto fields = std::tuple{Field{"maintenance", &Door::maintenance},
                                              Field{"shutdown_in", &Door::shutdown_in}};
};

inline constexpr Operation<Door()> door{
    "players.door", {{}, "Whether maintenance or a countdown is on", Callers::viewers}};

}  // namespace strake::players
