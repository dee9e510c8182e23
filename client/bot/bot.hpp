// One simulated player. It walks about and moves items, or plays, and checks what it is told.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <strake/client/client.hpp>
#include <strake/client/terrain.hpp>

#include "hunter.hpp"
#include "maker.hpp"
#include "visit.hpp"

namespace strake::bot {

/// A grid that is fetched and kept once for all the bots.
struct SharedTerrain {
    explicit SharedTerrain(const Resource& grid) : terrain(grid) {}
    client::Terrain terrain;
    /// One bot has asked for the next chunk, so the others need not.
    bool awaited = false;
};

/// By the grid's hash.
using Atlas = std::map<std::string, SharedTerrain>;

struct Habits {
    /// Above 0, it goes away about this often.
    Millis churn{0};
    /// It gathers, crafts and hunts instead of moving items about.
    bool plays = false;
};

class Bot {
public:
    /// Starts to connect and log in.
    Bot(std::vector<wire::Endpoint> servers, Habits habits, Tally& tally, Atlas& atlas, Lore& lore,
        std::uint32_t seed);
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;
    ~Bot() = default;

    client::Client& client() { return visit_.client(); }
    bool is_logging_in() const { return visit_.stage() == Visit::Stage::logging_in; }
    bool is_done() const { return visit_.stage() == Visit::Stage::ended; }
    bool was_unreachable() const;

    /// Acts if it is time to.
    void think(client::LocalClock::time_point now);
    /// Stops playing and makes the last comparison.
    void finish();
    /// Counts whatever it still waits for as a failure.
    void give_up();

private:
    enum class Stage : std::uint8_t { playing, to_finish, finishing };

    void set_up(client::Client& fresh);
    void on_event(const client::ViewEvent& event);
    void note_map(const client::MirroredEntity& map);
    void inspect(const client::MirroredEntity& entity);
    void check_walk(const client::MirroredEntity& entity);
    void confirm_suspects();
    void compare();

    void act();
    void fetch_terrain();
    Move potter(Scene& scene);
    /// Says that it is ready, once for each round.
    std::optional<Move> sign_up(const Scene& scene);
    /// Nothing while it had better wait.
    std::optional<Move> play(Scene& scene);
    /// Makes the call, and rests until it has been answered.
    void make(const Move& move);
    void follow_walk(Millis patience);
    /// Complains of a failure that is no part of play.
    bool succeeded(const client::Reply& reply);
    void rest();
    int random(int low, int high);
    void plan_interruption();

    Habits habits_;
    Tally& tally_;
    Atlas& atlas_;
    std::minstd_rand random_;
    Maker maker_;
    Hunter hunter_;
    /// The number of a round.
    std::int64_t ready_for_ = 0;
    Stage stage_ = Stage::playing;
    /// Null until the terrain of the present map has come.
    const Grid* grid_ = nullptr;
    Id map_ = 0;
    Resource map_grid_;
    /// Walks that start before this may have been planned on the map's earlier terrain.
    Millis terrain_since_{0};
    /// Walks through walls. They count once an audit has shown that the terrain was up to date.
    std::vector<std::string> suspects_;
    bool awaits_reply_ = false;
    bool awaits_terrain_ = false;
    bool has_seen_another_ = false;
    int comparisons_awaited_ = 0;
    client::LocalClock::time_point next_action_;
    client::LocalClock::time_point next_comparison_;
    client::LocalClock::time_point next_interruption_;
    /// Last, since its client calls back into the rest.
    Visit visit_;
};

}  // namespace strake::bot
