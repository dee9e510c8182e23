// Scripts' subscribers and timers.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <duktape.h>

#include <strake/client/client.hpp>

#include "game/scripts/callback.hpp"

namespace strake::game::scripts {

class Runtime;

/// The map's stages are in the order of DrawStage.
enum class Event : std::uint8_t {
    ground,
    light,
    sprites,
    labels,
    interface,
    overlay,
    started,
    frame,
    input,
    connection,
    map_loaded,
    appeared,
    changed,
    moved,
    disappeared,
    happened,
};

class Events {
public:
    explicit Events(Runtime& runtime);
    /// To `strake`, which is on top of the stack.
    static void add_functions(duk_context* context);

    void subscribe(Event event, Callback callback, float priority);
    /// By priority, and then in the order of subscribing.
    std::vector<Callback> subscribers(Event event);
    /// `arguments` pushes them, once for each subscriber.
    void raise(Event event, const std::function<void()>& arguments = {});

    /// It replaces the timer with that key, unless the key is empty.
    void schedule(Callback callback, Millis delay, const std::string& key);
    bool cancel(const std::string& key);

    /// Runs the timers that are due, and raises `client.map_loaded` and `client.frame`.
    void begin_frame(Millis now);
    /// Raises `client.connection` if there is news.
    void report_connection();
    void report(const client::ViewEvent& event);
    /// Runs `body` as a part of the frame that has begun. Whatever else scripts do is in answer to
    /// input or the server, which come at the start of the next.
    void within_frame(const std::function<void()>& body);
    /// Game time, which stands still during a frame.
    Millis now() const { return now_; }

private:
    struct Subscriber {
        Callback callback;
        float priority = 0;
    };
    struct Timer {
        /// By `lived_`.
        Millis due;
        std::uint64_t first_frame = 0;
        std::string key;
    };
    using Progress = std::pair<client::State, std::optional<players::Gate>>;

    void run_timers();
    void report_map();
    void push_change(const client::ViewEvent& event);

    Runtime& runtime_;
    std::map<Event, std::vector<Subscriber>> subscribers_;
    std::map<Callback, Timer> timers_;
    std::uint64_t frame_ = 0;
    bool is_within_frame_ = false;
    Millis now_;
    /// Unlike game time, it never goes back.
    Millis lived_{0};
    std::optional<Progress> progress_;
    Id map_ = 0;
};

}  // namespace strake::game::scripts
