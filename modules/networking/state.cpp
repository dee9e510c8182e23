#include "state.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {

/// Of counts, and of times in microseconds. Sums and differences of a few cannot overflow.
constexpr std::int64_t largest_handed = std::int64_t{1} << 60U;

bool are_counts(std::initializer_list<std::int64_t> numbers) {
    return std::min(numbers) >= 0 && std::max(numbers) <= largest_handed;
}

bool are_small(std::initializer_list<std::int64_t> numbers) {
    return std::min(numbers) >= -largest_handed && std::max(numbers) <= largest_handed;
}

bool is_sound(const RoundTrip& trip) {
    const auto is_span = [](Millis span) { return are_counts({span.count()}); };
    return are_counts({trip.sent}) && is_span(trip.told.value_or(Millis{0})) &&
           std::ranges::all_of(trip.samples, is_span);
}

bool is_sound(const Link& link) {
    const noise::Session& session = link.stream.session;
    const udp::Line& line = link.line;
    const Bulk& bulk = link.bulk;
    return are_counts(
               {session.sending.nonce, session.receiving.nonce, link.opened_at, link.heard_at}) &&
           are_small({link.paid_until, link.calls_in_flight, bulk.calls}) &&
           are_counts({line.acknowledged, line.received, line.reported}) &&
           line.reported <= line.received &&
           are_counts({bulk.sent, bulk.confirmed, bulk.window, bulk.quickest}) &&
           bulk.confirmed <= bulk.sent && is_sound(link.round_trip);
}

std::vector<Link> sound_links(const State& state) {
    const auto is_count = [](const auto& entry) { return are_counts({entry.second}); };
    if (!std::ranges::all_of(state.disconnects, is_count)) refuse("bad_state", "a count is wrong");
    if (state.vigil && !are_counts({state.vigil->ended_at})) refuse("bad_state", "a time is wrong");
    std::vector<Link> links;
    links.reserve(state.links.size());
    std::unordered_set<std::uint64_t> ids;
    std::unordered_set<Id> entities;
    std::set<std::string> names;
    Arena arena;
    for (const Bytes& packed : state.links) {
        const Link& link = links.emplace_back(decode<Link>(unpack_trusted(packed.data, arena)));
        arena.reset();
        const bool is_unique = link.id < state.next_id && ids.insert(link.id).second &&
                               (link.entity == 0 || entities.insert(link.entity).second) &&
                               (!link.over_udp() || names.insert(link.line.name.data).second);
        if (!is_unique) refuse("bad_state", "connection ", link.id, " clashes with another");
        if (!is_sound(link)) refuse("bad_state", "connection ", link.id, " has a wrong number");
    }
    return links;
}

}  // namespace

std::vector<Link> unpack_links(const State& state) {
    try {
        return sound_links(state);
    } catch (const Refusal& cause) {
        refuse("bad_state",
               "the running networking module hands over state that this one cannot use: ",
               cause.what(), "; restart the server instead");
    }
}

}  // namespace strake::networking
