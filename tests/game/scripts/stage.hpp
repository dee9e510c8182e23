// A guest on a real server, with the map, the interface and scripts on the null frontend.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "client/online.hpp"
#include "game/frontend/null_frontend.hpp"
#include "game/scripts/scripts.hpp"
#include "game/ui/interface.hpp"

namespace script_tests {
using namespace strake;
using namespace strake::game;
using Lines = std::vector<std::string>;

/// The server has the scripts in stage.cpp. Time moves only in `frame`.
class Stage {
public:
    static constexpr Millis frame_time{20};

    /// The default limit is out of the reach of a slow machine.
    explicit Stage(Millis time_limit = Millis{60'000});

    /// Makes these the game's files, by their paths, and loads their scripts.
    void release(const std::vector<std::pair<std::string, std::string>>& files);
    /// As `scripts/main.js`.
    void run(const std::string& code) { release({{"scripts/main.js", code}}); }
    void frame(int count = 1);
    /// Whether a script consumed it.
    bool handle(const InputEvent& event);
    /// Waits until the server has dealt with all that was sent, and the client with all that came.
    void sync() { game.call(client, "probe.actor"); }
    /// On the server, where `me` is the guest's critter. The result is JSON.
    std::string server(const std::string& code);

    /// Each gives what is new since it was last asked. Lines of `console` lose their place.
    Lines logged() { return std::exchange(logged_, {}); }
    Lines warned() { return std::exchange(warned_, {}); }

private:
    Lines logged_;
    Lines warned_;
    strake::testing::TempFolder folder_;
    int releases_ = 0;
    Millis now_;

public:
    online::Game game;
    client::Client& client;
    NullFrontend frontend;
    Art art;
    Widgets widgets{art, frontend};
    client::Movement movement{client};
    client::Chat chat{client};
    MapView view{client, movement, art, frontend};
    strake::game::Interface interface{client, movement, chat, view, widgets};
    Scripts scripts;
};

}  // namespace script_tests
