// The constants that an interface header or a module is written in.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <strake/codec.hpp>
#include <strake/text.hpp>

namespace strake {

/// A provider serves those who need its version or an earlier one.
struct Interface {
    std::string_view name;
    std::uint32_t version = 1;
};

struct EntityType {
    Name name;
    /// Whether such an entity has its own lock even while it is held.
    bool owns_lock = false;
};

/// Who is sent a value: nobody, the player who controls the entity or its holder, all who see it.
enum class Audience : std::uint8_t {
    server = STRAKE_AUDIENCE_SERVER,
    owner = STRAKE_AUDIENCE_OWNER,
    public_ = STRAKE_AUDIENCE_PUBLIC
};
constexpr std::array<std::string_view, 3> names_of(Audience /*any*/) {
    return {"server", "owner", "public"};
}

/// `lazy` values reach the disk with the entity's next durable change or a checkpoint.
enum class Storage : std::uint8_t { none, lazy, durable };
constexpr std::array<std::string_view, 3> names_of(Storage /*any*/) {
    return {"none", "lazy", "durable"};
}

enum class Priority : std::uint8_t { high, normal, low };

/// Who besides modules may call an operation. Admins may call whatever players may.
enum class Callers : std::uint16_t {
    modules = 0,
    admins = STRAKE_CALLER_ADMIN,
    /// The console's moderators, and its admins.
    moderators = admins | STRAKE_CALLER_MODERATOR,
    /// Every role of the console. Such an operation changes nothing and shows no secret.
    viewers = moderators | STRAKE_CALLER_VIEWER,
    /// The first parameter is an Actor, which the server fills in.
    players = admins | STRAKE_CALLER_PLAYER,
    /// Anyone connected, logged in or not. The first parameter is a networking::Connection, which
    /// the server fills in.
    clients = STRAKE_CALLER_CLIENT,
};

/// Who is calling.
enum class Caller : std::uint8_t {
    module = 0,
    admin = STRAKE_CALLER_ADMIN,
    player = STRAKE_CALLER_PLAYER,
    client = STRAKE_CALLER_CLIENT
};

namespace detail {
struct NoDefault {};
template <class T>
using DefaultOf = std::conditional_t<
    std::is_arithmetic_v<T> || std::is_enum_v<T>, T,
    std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string_view, NoDefault>>;
}  // namespace detail

/// What content and clients may give a property: both ends included, of a number, or of the size of
/// anything else. A module's own writes are not checked.
struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool operator==(const Bounds&) const = default;
};

/// Numbers, booleans, enums and text take a default. Any other unset property reads as `T{}`.
template <class T>
struct Property {
    Name name;
    Audience audience = Audience::server;
    Storage storage = Storage::none;
    detail::DefaultOf<T> fallback{};
    /// If set, content gives a file's path, and this task (path) makes the value from the file.
    std::string_view loader{};
    Bounds bounds{};
    /// With `Callers::players`, a player may set it on its own critter and on what that holds.
    Callers writers = Callers::modules;
};

/// A property whose type is known only at run time. It borrows its text and its default.
struct PropertyInfo {
    std::string_view name;
    /// As Codec::type spells it.
    std::string_view type;
    Kind kind = Kind::nil;
    View fallback{};
    Audience audience = Audience::server;
    Storage storage = Storage::none;
    std::string_view loader{};
    Bounds bounds{};
    Callers writers = Callers::modules;
};

/// A property that is edited by element, so that a change costs and sends one element.
template <class K, class V>
using MapProperty = Property<std::map<K, V>>;
template <class K>
using SetProperty = MapProperty<K, bool>;

inline constexpr std::size_t max_params = 8;

struct About {
    std::array<std::string_view, max_params> params{};
    std::string_view help{};
    Callers callers = Callers::admins;
};

/// An operation's or event's declaration whose types are known only at run time.
struct SignatureInfo {
    struct Parameter {
        std::string name;
        /// As Codec::type spells it, like `result`.
        std::string type;
    };

    std::string name;
    std::vector<Parameter> params{};
    std::string result = "void";
    std::string help{};
    Callers callers = Callers::admins;
};

enum class EventKind : std::uint8_t { hook, check, notice };
constexpr std::array<std::string_view, 3> names_of(EventKind /*any*/) {
    return {"hook", "check", "notice"};
}

/// A function that runs in its caller's transaction, or as a job of its own.
/// Trailing std::optional parameters may be left out.
template <class Signature>
struct Operation {
    Name name;
    About about{.callers = Callers::modules};
};

/// A function that runs off the workers and may block. It may share its name with an operation;
/// the console and clients then get the task.
template <class Signature>
struct TaskOperation {
    Name name;
    About about{.callers = Callers::modules};
};

/// Raised inside an operation. A subscriber may write; its refusal or fault fails the operation.
template <class... Args>
struct Hook {
    Name name;
    About about{};
};

/// A hook whose subscribers cannot write. They veto by refusing, and if the signature has a
/// result, they adjust the last argument by returning its new value.
template <class Signature>
struct Check {
    Name name;
    About about{};
};

/// Delivered in the same transaction once the job's operation has returned. A subscriber's failure
/// undoes only its own work. Dropped if the first argument is an entity destroyed by then.
template <class... Args>
struct Notice {
    Name name;
    About about{};
};

/// A queue of messages from jobs to an edge module's threads. It outlives a swap.
struct Channel {
    Name name;
};

/// A number that `status` reports. It outlives a swap.
struct Gauge {
    Name name;
};

/// A cache over what one entity holds directly. `State` has
///
///     explicit State(Entity scope);
///     void update(Id id, std::optional<Entity> held);   // empty if it has left
///
/// and both only read. It is rebuilt after any swap.
template <class State>
struct Index {
    Name name;
};

}  // namespace strake
