// Changes MessagePack inputs value by value. Changed byte by byte, few of them would still unpack.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

#include <strake/msgpack.hpp>

#include "fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

namespace strake::fuzz {
namespace {

class Mutation {
public:
    Mutation(View whole, unsigned seed) : random_(seed) {
        list_nodes(whole);
        countdown_ = below(nodes_.size());
    }

    /// A copy of the whole, with one of its nodes changed.
    View apply(View value) {
        if (countdown_-- == 0) return changed(value);
        std::vector<strake_value> slots = slots_of(value);
        for (strake_value& slot : slots) slot = apply(slot).raw();
        return slots.empty() ? value : container(value.kind(), slots);
    }

private:
    static std::size_t stride_of(Kind kind) { return kind == Kind::map ? 2 : 1; }

    static std::vector<strake_value> slots_of(View value) {
        if (value.kind() < Kind::list) return {};
        const strake_value* first = value.raw().as.items;
        return {first, first + (value.size() * stride_of(value.kind()))};
    }

    View container(Kind kind, const std::vector<strake_value>& slots) {
        auto* kept = Scratch{arena_}.array<strake_value>(slots.size());
        std::ranges::copy(slots, kept);
        return kind == Kind::map ? View::map(kept, slots.size() / 2)
                                 : View::list(kept, slots.size());
    }

    void list_nodes(View value) {
        nodes_.push_back(value);
        for (const View slot : slots_of(value)) list_nodes(slot);
    }

    std::size_t below(std::size_t limit) { return random_() % limit; }
    View any_node() { return nodes_[below(nodes_.size())]; }

    /// Near a power of two, where limits and overflows are.
    std::int64_t edge_number() {
        const std::array<std::size_t, 6> powers{0, 1, 31, 63, below(16), below(64)};
        const std::uint64_t size = (std::uint64_t{1} << powers.at(below(6))) + below(3) - 1;
        return static_cast<std::int64_t>(below(3) == 0 ? -size : size);
    }

    View changed(View value) {
        if (below(6) == 0) return any_node();
        if (below(6) == 0 || value.is_nil()) return of_any_kind(value);
        if (value.kind() >= Kind::list) return with_other_items(value);
        if (value.kind() >= Kind::text) return with_other_bytes(value);
        if (value.kind() == Kind::boolean) return !value.as_bool();
        if (value.kind() == Kind::real || below(2) == 0) return edge_number();
        return static_cast<std::uint64_t>(value.as_int()) + below(9) - 4;
    }

    View of_any_kind(View value) {
        const Scratch scratch{arena_};
        const std::array<View, 9> all{View{},
                                      true,
                                      edge_number(),
                                      static_cast<double>(edge_number()) * 1.5,
                                      1e308,
                                      "",
                                      View::bytes(""),
                                      scratch.list({value}),
                                      scratch.map({{any_node(), value}})};
        return all.at(below(all.size()));
    }

    View with_other_items(View value) {
        std::vector<strake_value> slots = slots_of(value);
        const auto stride = static_cast<std::ptrdiff_t>(stride_of(value.kind()));
        const auto place = [&](std::size_t limit) {
            return slots.begin() + (static_cast<std::ptrdiff_t>(below(limit)) * stride);
        };
        if (slots.empty() || below(3) == 0) {
            slots.insert(place(value.size() + 1), stride_of(value.kind()), any_node().raw());
        } else if (const auto at = place(value.size()); below(2) == 0) {
            slots.erase(at, at + stride);
        } else {
            const std::vector<strake_value> twin{at, at + stride};
            slots.insert(place(value.size() + 1), twin.begin(), twin.end());
        }
        return container(value.kind(), slots);
    }

    View with_other_bytes(View value) {
        constexpr std::size_t room = 40;
        char* bytes = Scratch{arena_}.array<char>(value.size() + room);
        std::copy_n(value.raw().as.bytes, value.size(), bytes);
        const std::string_view other{bytes,
                                     LLVMFuzzerMutate(bytes, value.size(), value.size() + room)};
        return value.kind() == Kind::text && is_utf8(other) ? View{other} : View::bytes(other);
    }

    std::mt19937 random_;
    Arena arena_;
    std::vector<View> nodes_;
    std::size_t countdown_ = 0;
};

}  // namespace
}  // namespace strake::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    using namespace strake;
    if (size < 2 || seed % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
    std::string_view rest{data + 1, size - 1};
    const Value values = fuzz::take_values(rest);
    // Plain text would pass for a row of small integers.
    const bool is_packed = values.size() > 0 && values.at(0).kind() >= Kind::text;
    if (!is_packed) return LLVMFuzzerMutate(data, size, max_size);
    fuzz::Mutation mutation{values, seed};
    const View changed = mutation.apply(values);
    std::string out{data[0]};
    if (changed.kind() == Kind::list) {
        for (const View value : changed.items()) pack(value, out);
    }
    out += rest;
    return out.size() <= max_size ? out.copy(data, max_size) : size;
}
