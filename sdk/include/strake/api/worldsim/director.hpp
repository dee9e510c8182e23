// The director, which starts stories when their conditions hold and leads them through their
// phases. A world event is a story with few phases or none.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::worldsim {

using Words = std::optional<std::vector<std::string>>;

/// Both ends are included.
struct RelationRange {
    std::string faction;
    std::string other;
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;
    static constexpr auto fields =
        std::tuple{Field{"faction", &RelationRange::faction}, Field{"other", &RelationRange::other},
                   Field{"min", &RelationRange::min}, Field{"max", &RelationRange::max}};
};

/// All that are given must hold.
struct Conditions {
    /// Any of these phases of the day.
    Words during;
    std::optional<std::int64_t> from_day;
    /// All of these are facts, and none of `unless`. One whose value is false counts as none.
    Words facts;
    Words unless;
    /// Facts that are numbers.
    std::optional<std::map<std::string, double>> at_least;
    std::optional<RelationRange> relation;
    /// So many players are connected, or with `on` are on that generated map.
    std::optional<std::int64_t> players;
    std::optional<std::string> on;
    /// Whether all critters that the story has spawned are dead or gone.
    std::optional<bool> defeated;
    static constexpr auto fields = std::tuple{
        Field{"during", &Conditions::during},     Field{"from_day", &Conditions::from_day},
        Field{"facts", &Conditions::facts},       Field{"unless", &Conditions::unless},
        Field{"at_least", &Conditions::at_least}, Field{"relation", &Conditions::relation},
        Field{"players", &Conditions::players},   Field{"on", &Conditions::on},
        Field{"defeated", &Conditions::defeated}};
};

struct Spawning {
    std::string proto;
    std::string site;
    std::optional<std::int64_t> count;
    static constexpr auto fields =
        std::tuple{Field{"proto", &Spawning::proto}, Field{"site", &Spawning::site},
                   Field{"count", &Spawning::count}};
};

struct Shifting {
    std::string faction;
    std::string other;
    std::int64_t by = 0;
    static constexpr auto fields =
        std::tuple{Field{"faction", &Shifting::faction}, Field{"other", &Shifting::other},
                   Field{"by", &Shifting::by}};
};

/// Does one thing. If that fails, it is logged and the story goes on.
struct Effect {
    /// With `value` and `secret`.
    std::optional<std::string> publish;
    Value value;
    std::optional<bool> secret;
    std::optional<std::string> retract;
    std::optional<Spawning> spawn;
    /// Destroys the critters that the story has spawned. A corpse stays, but does not respawn.
    std::optional<bool> clear;
    std::optional<Shifting> shift;
    std::optional<std::string> announce;
    static constexpr auto fields =
        std::tuple{Field{"publish", &Effect::publish}, Field{"value", &Effect::value},
                   Field{"secret", &Effect::secret},   Field{"retract", &Effect::retract},
                   Field{"spawn", &Effect::spawn},     Field{"clear", &Effect::clear},
                   Field{"shift", &Effect::shift},     Field{"announce", &Effect::announce}};
};

/// In place of a phase's name.
inline constexpr std::string_view story_end = "end";

struct Branch {
    Conditions when;
    std::string to;
    static constexpr auto fields =
        std::tuple{Field{"when", &Branch::when}, Field{"to", &Branch::to}};
};

/// It ends by the first branch whose conditions hold, or after `lasts` by going to `then`, which is
/// `story_end` if absent. With neither branches nor `lasts` it ends at once.
struct StoryPhase {
    std::string name;
    std::optional<std::vector<Effect>> effects;
    std::optional<Millis> lasts;
    std::optional<std::string> then;
    std::optional<std::vector<Branch>> branches;
    static constexpr auto fields =
        std::tuple{Field{"name", &StoryPhase::name}, Field{"effects", &StoryPhase::effects},
                   Field{"lasts", &StoryPhase::lasts}, Field{"then", &StoryPhase::then},
                   Field{"branches", &StoryPhase::branches}};
};

inline constexpr std::size_t max_stories = 256;
/// Critters that one story has spawned and that still exist. It spawns none beyond that.
inline constexpr std::int64_t max_cast = 256;

inline constexpr EntityType story_type{"worldsim.story"};
inline constexpr Property<Conditions> story_when{"worldsim.when"};
/// Milliseconds between looks at its conditions. It is also looked at when a fact, a relation or
/// the phase of the day changes, but its chance is not tried more often.
inline constexpr Property<std::int64_t> story_every{
    .name = "worldsim.every", .fallback = 10'000, .bounds = {100, 1e12}};
/// At 0, only `start_story` starts it.
inline constexpr Property<double> story_chance{
    .name = "worldsim.chance", .fallback = 100, .bounds = {0, 100}};
/// Milliseconds from an end to the next start; never less than `story_every`.
inline constexpr Property<std::int64_t> story_cooldown{.name = "worldsim.cooldown",
                                                       .bounds = {0, 1e12}};
/// Once it has run so often, it no longer starts by itself. 0 is no limit.
inline constexpr Property<std::int64_t> story_times{.name = "worldsim.times", .bounds = {0, 1e9}};
/// At its start, and at its end however that comes.
inline constexpr Property<std::vector<Effect>> story_opening{.name = "worldsim.opening",
                                                             .bounds = {0, 64}};
inline constexpr Property<std::vector<Effect>> story_closing{.name = "worldsim.closing",
                                                             .bounds = {0, 64}};
/// It starts in the first.
inline constexpr Property<std::vector<StoryPhase>> story_phases{.name = "worldsim.phases",
                                                                .bounds = {0, 64}};

struct Story {
    std::string name;
    /// Absent unless it is running.
    std::optional<std::string> phase{};
    /// The game time at which that phase began, or at which the last run ended.
    Millis since{0};
    std::int64_t runs = 0;
    /// The living critters that it has spawned.
    std::vector<Entity> cast{};
    static constexpr auto fields = std::tuple{
        Field{"name", &Story::name}, Field{"phase", &Story::phase}, Field{"since", &Story::since},
        Field{"runs", &Story::runs}, Field{"cast", &Story::cast}};
};

inline constexpr Operation<std::vector<Story>()> stories{
    "worldsim.stories", {{}, "Every story, and the phase that it is in", Callers::viewers}};
/// Whatever its conditions, chance, cooldown and times. Refuses with `unknown_prototype` or
/// `running`, or as a subscriber of `may_start_story` does.
inline constexpr Operation<void(std::string_view)> start_story{"worldsim.start_story",
                                                               {{"story"}, "Start a story now"}};
/// Without `phase`, ends it. Refuses with `unknown_prototype`, `not_running` or `unknown_phase`.
inline constexpr Operation<void(std::string_view, std::optional<std::string_view>)> turn_story{
    "worldsim.turn_story", {{"story", "phase"}, "Take a story to a phase, or end it"}};

inline constexpr Check<void(std::string_view)> may_start_story{
    "worldsim.may_start_story", {{"story"}, "Whether a story starts"}};
/// When a phase ends by itself. A veto, or a phase that the story lacks, keeps it where it is until
/// the next look.
inline constexpr Check<std::string(std::string_view, std::string_view, std::string)> story_turning{
    "worldsim.story_turning", {{"story", "from", "to"}, "Which phase a story goes to"}};
inline constexpr Notice<std::string_view> story_started{"worldsim.story_started",
                                                        {{"story"}, "A story has started"}};
inline constexpr Notice<std::string_view, std::string_view> story_turned{
    "worldsim.story_turned", {{"story", "phase"}, "A story has entered a phase"}};
inline constexpr Notice<std::string_view> story_ended{"worldsim.story_ended",
                                                      {{"story"}, "A story has ended"}};

}  // namespace strake::worldsim
