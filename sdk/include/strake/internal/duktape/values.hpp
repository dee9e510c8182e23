// Moves values into a duktape heap and out. All of it is for use within a protected call.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <duktape.h>

#include <strake/internal/duktape/heap.hpp>
#include <strake/types.hpp>

namespace strake::duktape {

/// A script has passed or asked for something that makes no sense. It should get a TypeError.
class Mistake : public std::runtime_error {
public:
    template <class... Pieces>
    explicit Mistake(std::string_view first, const Pieces&... rest)
        : std::runtime_error(cat(first, rest...)) {}
};

/// Whether a script's number holds it.
constexpr bool is_exact(std::int64_t number) {
    constexpr std::int64_t limit = std::int64_t{1} << 53U;
    return number > -limit && number < limit;
}

/// From UTF-8 to the UTF-16 that scripts count in. What is not UTF-8 becomes U+FFFD.
void push_text(duk_context* context, std::string_view text);
/// The reverse, after making a string of the value in its place. A lone surrogate becomes U+FFFD.
std::string to_text(duk_context* context, duk_idx_t index);

/// Pops a value and makes it an ordinary member of the object, whatever its prototype has.
void define(duk_context* context, duk_idx_t object, std::string_view key);
/// Likewise, but fixed and not enumerable, even if the object is frozen.
void define_fixed(duk_context* context, duk_idx_t object, std::string_view key);
/// Shallow. `thaw` is for arrays.
void freeze(duk_context* context, duk_idx_t index);
void thaw(duk_context* context, duk_idx_t index);

/// Converts as a type says. Cells are arrays with `x`, `y` and `equals`, bytes are Uint8Arrays, and
/// nil is null. Entities are numbers unless a subclass says otherwise.
class Values {
public:
    /// Before the heap is frozen.
    explicit Values(Heap& heap);
    Values(const Values&) = delete;
    Values& operator=(const Values&) = delete;
    virtual ~Values() = default;

    enum class Copy : std::uint8_t { plain, frozen };
    /// Throws Mistake for an integer that a script's number cannot hold.
    void push(const ValueType& type, View value, Copy copy = Copy::plain);

    /// Throws Mistake unless it fits the type. The message starts with `what`. A number that has
    /// overflowed, as a player's argument can make one do, is the refusal `out_of_range` instead.
    View read(const ValueType& type, duk_idx_t index, Scratch scratch, std::string_view what);
    /// How many bytes `read` may take from now on, in all.
    void allow(std::size_t bytes) { room_ = allowed_ = bytes; }

private:
    virtual void push_entity(Id id);
    /// Told of bytes in a frozen copy, which are on top of the stack and cannot be frozen.
    virtual void watch_bytes() {}
    /// The value of an object that the subclass knows.
    virtual std::optional<View> read_own(duk_idx_t /*index*/) { return std::nullopt; }

    struct Reading {
        Scratch scratch;
        std::string_view what;
        std::size_t depth = 0;
    };
    void push_list(const ValueType& type, View list, Copy copy);
    void push_map(const ValueType& type, View map, Copy copy);
    View convert(const ValueType& type, duk_idx_t index, Reading reading);
    View convert_text(duk_idx_t index, const Reading& reading);
    View convert_object(const ValueType& type, duk_idx_t index, const Reading& reading);
    View convert_array(const ValueType& type, duk_idx_t index, const Reading& reading);
    View convert_members(const ValueType& type, duk_idx_t index, const Reading& reading);
    void take_room(std::size_t bytes, const Reading& reading);

    duk_context* context_;
    const ValueType any_{};
    void* cell_prototype_ = nullptr;
    std::size_t allowed_ = std::size_t{1} << 26U;
    std::size_t room_ = allowed_;
};

}  // namespace strake::duktape
