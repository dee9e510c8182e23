// Frozen: never edit. If it stops compiling, the change to Strake is the fault.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <strake/api/client_calls.hpp>
#include <strake/cell.hpp>
#include <strake/declarations.hpp>
#include <strake/entity.hpp>

namespace ferry {
using namespace strake;

enum class Deck { lower, upper };
constexpr std::array<std::string_view, 2> names_of(Deck) { return {"lower", "upper"}; }

struct Ticket {
    Deck deck = Deck::lower;
    std::optional<Cell> seat;
    std::vector<std::string> stops;
    static constexpr auto fields = std::tuple{
        Field{"deck", &Ticket::deck}, Field{"seat", &Ticket::seat}, Field{"stops", &Ticket::stops}};
};

/// A type with a codec of its own.
struct Knots {
    int tenths = 0;
};

inline constexpr Interface api{"ferry", 1};
inline constexpr EntityType boat{"ferry.boat", true};
inline constexpr Property<int> trips{"ferry.trips", Audience::owner, Storage::durable};
inline constexpr Property<std::optional<Ticket>> ticket{"ferry.ticket", Audience::public_, Storage::lazy};
inline constexpr Property<int> mood{.name = "ferry.mood", .audience = Audience::public_, .fallback = 1,
                                    .bounds = {0, 9}, .writers = Callers::players};
inline constexpr Property<int> weight{"ferry.weight", Audience::server, Storage::durable, 1};
inline constexpr Property<int> rocked{"ferry.rocked"};
inline constexpr MapProperty<std::string, int> heard{"ferry.heard", Audience::server, Storage::durable};
inline constexpr SetProperty<Entity> crew{"ferry.crew"};

inline constexpr Operation<int(Actor, std::optional<Deck>)> board{
    "ferry.board", {{"passenger", "deck"}, "Pay and go aboard", Callers::players}};
inline constexpr Check<int(Entity, int)> pricing{"ferry.pricing", {{"passenger", "fare"}, "The fare"}};
inline constexpr Hook<Entity> boarding{"ferry.boarding", {{"passenger"}, "Before the coins go"}};
inline constexpr Notice<Entity, int> boarded{"ferry.boarded", {{"passenger", "fare"}, "Afterwards"}};
inline constexpr players::ClientOperation<bool(std::string_view)> confirm{"ferry.confirm"};
inline constexpr players::ClientOperation<void(Cell)> point{"ferry.point"};
}  // namespace ferry

template <>
struct strake::Codec<ferry::Knots> {
    static constexpr Kind kind = Kind::integer;
    static std::string type() { return "int"; }
    static View encode(const ferry::Knots& speed, Scratch) { return speed.tenths; }
    static ferry::Knots decode(View value, strake_job*) { return {strake::decode<int>(value)}; }
};
