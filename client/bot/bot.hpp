// One simulated player. It walks about, moves items, and checks what it is told.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <strake/client/client.hpp>
#include <strake/client/terrain.hpp>

namespace strake::bot {

/// What all the bots of a run add to.
struct Tally {
    std::int64_t connected = 0;
    std::int64_t disconnects = 0;
    std::int64_t updates = 0;
    std::int64_t view_mismatches = 0;
    std::int64_t comparisons = 0;
    std::int64_t picked_up = 0;
    std::int64_t dropped = 0;
    std::int64_t walks = 0;
    std::int64_t others_seen = 0;
    std::int64_t wall_violations = 0;
    /// What went wrong, and how often.
    std::map<std::string, std::int64_t> problems;

    void complain(const std::string& problem);
};

/// A grid that is fetched and kept once for all the bots.
struct SharedTerrain {
    explicit SharedTerrain(const Resource& grid) : terrain(grid) {}
    client::Terrain terrain;
    /// One bot has asked for the next chunk, so the others need not.
    bool awaited = false;
};

/// By the grid's hash.
using Atlas = std::map<std::string, SharedTerrain>;

class Bot {
public:
    /// Starts to connect and log in.
    Bot(const wire::Endpoint& server, Tally& tally, Atlas& atlas, std::uint32_t seed);
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;
    ~Bot() { client_.quit(); }

    client::Client& client() { return client_; }
    bool is_logging_in() const { return stage_ == Stage::logging_in; }
    bool is_done() const { return stage_ == Stage::done; }
    bool was_unreachable() const;

    /// Acts if it is time to.
    void think(client::LocalClock::time_point now);
    /// Stops playing and makes the last comparison.
    void finish();
    /// Counts whatever it still waits for as a failure.
    void give_up();

private:
    enum class Stage : std::uint8_t { logging_in, playing, finishing, done };
    using Things = std::vector<const client::MirroredEntity*>;

    void on_login(const client::Reply& reply);
    void on_event(const client::ViewEvent& event);
    void note_map(const client::MirroredEntity& map);
    void inspect(const client::MirroredEntity& entity);
    void check_walk(const client::MirroredEntity& entity);
    void confirm_suspects();
    void compare();

    void act(const client::MirroredEntity& self, const client::MirroredEntity& map);
    void fetch_terrain();
    void walk(Cell to);
    Cell open_cell_near(Cell here);
    Things items_in(Id holder) const;
    /// Makes a call, and rests until it has been answered.
    void attempt(const Name& operation, std::initializer_list<View> args,
                 std::function<void(View)> on_success);
    /// Complains of a failure that is no part of play.
    bool succeeded(const client::Reply& reply);
    void rest();
    int random(int low, int high);

    client::Client client_;
    Tally& tally_;
    Atlas& atlas_;
    std::minstd_rand random_;
    Stage stage_ = Stage::logging_in;
    /// Null until the terrain of the present map has come.
    const Grid* grid_ = nullptr;
    Id map_ = 0;
    Resource map_grid_;
    /// Walks that start before this may have been planned on the map's earlier terrain.
    Millis terrain_since_{0};
    /// Walks through walls. They count once an audit has shown that the terrain was up to date.
    std::vector<std::string> suspects_;
    bool awaits_reply_ = false;
    bool has_seen_another_ = false;
    int comparisons_awaited_ = 0;
    client::LocalClock::time_point next_action_;
    client::LocalClock::time_point next_comparison_;
};

}  // namespace strake::bot
