// What the graphical client is started with, and the screens that it goes through.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <strake/client/backoff.hpp>
#include <strake/endpoint.hpp>

namespace strake::game {

enum class Screen : std::uint8_t {
    connecting,
    updating,
    login,
    /// A gate, or the map, is waited for.
    entering,
    playing,
    reconnecting,
    /// Says why the server was not reached, the files did not come, or the login has ended.
    trouble,
};
constexpr std::array<std::string_view, 7> names_of(Screen /*tag*/) {
    return {"connecting", "updating", "login", "entering", "playing", "reconnecting", "trouble"};
}

struct AppOptions {
    /// Asked before each connection, so that the server may come back on another port. It may
    /// refuse.
    std::function<wire::Endpoint()> locate{};
    /// Of a server on this machine, or empty. It has the publisher's key and the maps.
    std::string data_folder{};
    /// Where releases are installed, and names and guests are remembered. Made if need be.
    std::string home{};
    /// The publisher's public key in hex, if not that in the data folder.
    std::string release_key{};
    /// A folder of the game's files to use as it is, in place of the server's release.
    std::string files{};
    /// As `Language::fetch` takes it.
    std::string language{};
    /// Enters as a new guest without asking.
    bool guest = false;
    bool fog = true;
    /// How often the server is asked for a new release during play.
    Millis release_interval{10'000};
    client::Backoff backoff{.longest = Millis{2000}};
    /// Without it, warnings go to the standard error.
    std::function<void(const std::string&)> on_warning{};
};

}  // namespace strake::game
