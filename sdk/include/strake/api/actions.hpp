// Timed actions: one for each critter, shown to all who see it, and ended by whatever disturbs it.
// Gathering, the "use" dispatch and hauling are in actions/.
//
// A swap does not touch an action. None is stored: a restart or a crash forgets it with its
// reservation, and raises nothing. So take and give nothing before its end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/content.hpp>

namespace strake::actions {

inline constexpr Interface api{"actions", 1};

/// What stands on the actor's map, or what the actor holds directly.
using Target = std::optional<Entity>;

inline constexpr Millis max_time{86'400'000};
inline constexpr std::int32_t max_reach = 32;
inline constexpr std::size_t max_name_bytes = 200;
inline constexpr std::size_t max_context_bytes = 16'384;

/// Of a target: from how many cells away it can be used and worked on.
inline constexpr Property<std::int32_t> reach{
    "actions.reach", Audience::public_, Storage::durable, 1, {}, {0, max_reach}};

/// (actor, target, context). Absent arguments at the end are not passed, so a handler may lack
/// those parameters. Its refusal undoes its work, and the action has `failed`.
using Handler = Operation<void(Entity, Target, View)>;

struct Options {
    /// It must stay within reach, or be held by the actor.
    Target target{};
    /// Whether nobody else may start an action on the target meanwhile.
    std::optional<bool> reserve{};
    /// In place of the target's `reach`.
    std::optional<std::int32_t> reach{};
    /// The name of the Handler to call at the end.
    std::optional<std::string> handler{};
    /// For the handler and `finishing`. No client sees it.
    std::optional<Value> context{};
    static constexpr auto fields =
        std::tuple{Field{"target", &Options::target}, Field{"reserve", &Options::reserve},
                   Field{"reach", &Options::reach}, Field{"handler", &Options::handler},
                   Field{"context", &Options::context}};
};

/// For a progress bar. Both times are game time.
struct Progress {
    std::string name;
    Millis start{0};
    Millis end{0};
    /// Absent if it is carried or concealed.
    Target target{};
    static constexpr auto fields =
        std::tuple{Field{"name", &Progress::name}, Field{"start", &Progress::start},
                   Field{"end", &Progress::end}, Field{"target", &Progress::target}};
};
/// Of a critter, while it has an action.
inline constexpr Property<std::optional<Progress>> progress{
    "actions.progress", Audience::public_, Storage::none, {}, content::forbidden};

enum class Ending : std::uint8_t {
    done,
    cancelled,
    moved,
    hand_changed,
    unable,
    left,
    target_lost,
    failed
};
constexpr std::array<std::string_view, 8> names_of(Ending /*tag*/) {
    return {"done",   "cancelled", "moved",       "hand_changed",
            "unable", "left",      "target_lost", "failed"};
}

struct Outcome {
    std::string name;
    Ending why = Ending::done;
    Millis at{0};
    /// The refusal by which it `failed`.
    std::optional<std::string> code{};
    std::optional<std::string> message{};
    static constexpr auto fields = std::tuple{
        Field{"name", &Outcome::name}, Field{"why", &Outcome::why}, Field{"at", &Outcome::at},
        Field{"code", &Outcome::code}, Field{"message", &Outcome::message}};
};
/// Of a critter: how its last action ended.
inline constexpr Property<std::optional<Outcome>> outcome{
    "actions.outcome", Audience::owner, Storage::none, {}, content::forbidden};

/// Stops the actor's walk, and returns when the action will end. Refuses with `unable`, `busy`,
/// `moving` (its carrier walks), `unseen`, `too_far`, `reserved` or `bad_action`.
inline constexpr Operation<Millis(Entity, std::string_view, Millis, std::optional<Options>)> start{
    "actions.start", {{"actor", "name", "time", "options"}, "Start a timed action"}};

/// False if it had none.
inline constexpr Operation<bool(Actor)> cancel{
    "actions.cancel", {{"actor"}, "Give up the action under way", Callers::players}};

inline constexpr Operation<std::optional<Entity>(Entity)> reserved_by{
    "actions.reserved_by", {{"target"}, "Whose action has reserved a target", Callers::viewers}};

/// At the start, and again at the end.
inline constexpr Check<void(Entity, std::string_view, Target)> may_act{
    "actions.may_act", {{"actor", "name", "target"}, "Whether an action may start or finish"}};
/// The result is kept between 0 and `max_time`.
inline constexpr Check<Millis(Entity, std::string_view, Target, Millis)> timing{
    "actions.timing", {{"actor", "name", "target", "time"}, "Adjusts how long an action takes"}};
/// Before the handler, and undone with it. The actor is free to start another action.
inline constexpr Hook<Entity, std::string_view, Target, View> finishing{
    "actions.finishing", {{"actor", "name", "target", "context"}, "An action's time is up"}};

inline constexpr Notice<Entity, std::string_view, Target> started{
    "actions.started", {{"actor", "name", "target"}, "An action has started"}};
/// The target may be gone by now.
inline constexpr Notice<Entity, std::string_view, Target, Ending> ended{
    "actions.ended", {{"actor", "name", "target", "why"}, "An action is done or was interrupted"}};

}  // namespace strake::actions
