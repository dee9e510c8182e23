// What the test module `referee` declares. It notes the events of `players` and misbehaves on
// request.
#pragma once

#include <strake/api/client_calls.hpp>
#include <strake/api/players.hpp>

namespace referee {
using namespace strake;

enum class Hand : std::uint8_t { left, right };
constexpr std::array<std::string_view, 2> names_of(Hand /*tag*/) {
    return {"left", "right"};
}

/// Of the world: a line for each event, and how to misbehave, such as "logging_in faults".
inline constexpr Property<std::vector<std::string>> heard{"referee.heard", Audience::server,
                                                          Storage::durable};
inline constexpr Property<std::string> mood{"referee.mood"};
/// Of the world: whether the events of loading and unloading are noted too.
inline constexpr Property<bool> follows_loading{"referee.follows_loading", Audience::server,
                                                Storage::durable};

inline constexpr Property<std::int32_t> volume{.name = "referee.volume",
                                               .audience = Audience::public_,
                                               .bounds = {0, 10},
                                               .writers = Callers::players};
inline constexpr Property<std::string> motto{.name = "referee.motto",
                                             .audience = Audience::public_,
                                             .bounds = {0, 8},
                                             .writers = Callers::players};
inline constexpr Property<Hand> hand{
    .name = "referee.hand", .audience = Audience::public_, .writers = Callers::players};

inline constexpr players::ClientOperation<void(std::string_view, Cell)> point{"referee.point"};
inline constexpr players::ClientOperation<std::uint8_t(std::string)> pick{"referee.pick"};
inline constexpr Operation<void(Entity, players::Answer<std::uint8_t>)> picked{"referee.picked"};

}  // namespace referee
