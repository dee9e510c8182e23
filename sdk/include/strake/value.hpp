// Dynamically typed data: View borrows it, Value owns it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <strake/abi.h>

namespace strake {

using Id = strake_id;

enum class Kind : std::uint8_t { nil, boolean, integer, real, text, bytes, list, map };
std::string_view name_of(Kind kind);

namespace detail {
template <class Element, std::size_t Stride>
struct Range {
    struct Iterator {
        const strake_value* at;
        Element operator*() const {
            if constexpr (Stride == 1) {
                return at[0];
            } else {
                return {at[0], at[1]};
            }
        }
        Iterator& operator++() {
            at += Stride;
            return *this;
        }
        bool operator==(const Iterator&) const = default;
    };
    const strake_value* first = nullptr;
    std::size_t count = 0;
    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + count * Stride}; }
};
}  // namespace detail

/// A value that someone else owns. Each `as_` accessor refuses with `wrong_type` on another kind.
class View {
public:
    constexpr View() = default;
    constexpr View(const strake_value& raw) : raw_(raw) {}
    template <std::same_as<bool> T>
    constexpr View(T flag) : raw_{STRAKE_BOOL, 0, {.integer = flag ? 1 : 0}} {}
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    constexpr View(T number)
        : raw_{STRAKE_INT, 0, {.integer = static_cast<std::int64_t>(number)}} {}
    constexpr View(double number) : raw_{STRAKE_REAL, 0, {.real = number}} {}
    constexpr View(std::string_view text) : View(STRAKE_TEXT, text) {}
    constexpr View(const char* text) : View(std::string_view{text}) {}
    View(const std::string& text) : View(std::string_view{text}) {}

    static constexpr View bytes(std::string_view data) { return {STRAKE_BYTES, data}; }
    static constexpr View list(const strake_value* items, std::size_t count) {
        return strake_value{STRAKE_LIST, static_cast<std::uint32_t>(count), {.items = items}};
    }
    /// `items` alternate between key and value.
    static constexpr View map(const strake_value* items, std::size_t entries) {
        return strake_value{STRAKE_MAP, static_cast<std::uint32_t>(entries), {.items = items}};
    }

    constexpr const strake_value& raw() const { return raw_; }
    constexpr Kind kind() const { return static_cast<Kind>(raw_.kind); }
    constexpr bool is_nil() const { return raw_.kind == STRAKE_NIL; }

    bool as_bool() const { return expect(Kind::boolean).as.integer != 0; }
    std::int64_t as_int() const { return expect(Kind::integer).as.integer; }
    /// Accepts integers too, since MessagePack writers shorten 2.0 to 2.
    double as_real() const;
    std::string_view as_text() const { return {expect(Kind::text).as.bytes, raw_.size}; }
    std::string_view as_bytes() const { return {expect(Kind::bytes).as.bytes, raw_.size}; }

    /// Bytes of a string, items of a list, entries of a map; otherwise 0.
    std::size_t size() const { return raw_.size; }
    /// A list's item. Refuses with `wrong_type` past the end.
    View at(std::size_t index) const;
    /// A map's value, or nil if the key is absent or this is nil.
    View operator[](std::string_view key) const { return find(key); }
    View find(View key) const;

    /// Range over a list's items. Nil counts as empty, here and in `entries`.
    detail::Range<View, 1> items() const;
    /// Range over a map's (key, value) pairs.
    detail::Range<std::pair<View, View>, 2> entries() const;

    const strake_value& expect(Kind wanted) const {
        if (kind() != wanted) refuse_kind(wanted);
        return raw_;
    }

    /// A total order. Maps compare entry by entry, which suits those that come from a Value.
    friend int compare(View a, View b);
    friend bool operator==(View a, View b) {
        if (a.kind() != b.kind()) return false;
        return a.kind() == Kind::integer ? a.raw_.as.integer == b.raw_.as.integer
                                         : compare(a, b) == 0;
    }

private:
    friend class Value;
    constexpr View(std::uint32_t kind, std::string_view data)
        : raw_{kind, static_cast<std::uint32_t>(data.size()), {.bytes = data.data()}} {}
    [[noreturn]] void refuse_kind(Kind wanted) const;

    strake_value raw_{};
};

inline detail::Range<View, 1> View::items() const {
    if (is_nil()) return {};
    return {expect(Kind::list).as.items, size()};
}

inline detail::Range<std::pair<View, View>, 2> View::entries() const {
    if (is_nil()) return {};
    return {expect(Kind::map).as.items, size()};
}

/// Owns a deep copy. Its maps are sorted by key, and of two equal keys the later one wins.
/// Views of a string or of a container's contents stay valid when the Value is moved.
class Value : public View {
public:
    Value() = default;
    template <class T>
        requires(std::constructible_from<View, const T&> && !std::same_as<T, Value>)
    Value(const T& source) : View(clone(View{source}.raw_)) {}
    Value(const Value& other) : View(clone(other.raw_)) {}
    Value(Value&& other) noexcept : View(std::exchange(other.raw_, {})) {}
    Value& operator=(Value other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Value() { release(raw_); }
    void swap(Value& other) noexcept { std::swap(raw_, other.raw_); }

    static Value list(std::initializer_list<View> items = {});
    static Value map(std::initializer_list<std::pair<View, View>> entries = {});

    /// Appends to a list.
    void push(Value item);
    /// Sets a map's entry and returns what it held, or nil.
    Value set(View key, Value value);
    /// Removes a map's entry and returns what it held, or nil.
    Value erase(View key);
    /// `find` in logarithmic time, for a view of a map that a Value owns.
    static View search(View sorted_map, View key);

private:
    static strake_value clone(const strake_value& source) {
        return source.kind < STRAKE_TEXT ? source : clone_deep(source);
    }
    static void release(const strake_value& owned) noexcept {
        if (owned.kind >= STRAKE_TEXT) release_deep(owned);
    }
    static strake_value clone_deep(const strake_value& source);
    static void release_deep(const strake_value& owned) noexcept;
    static Value adopt(const strake_value& owned);
    strake_value* grow(std::size_t stride);
};

/// The bytes that a deep copy of what `value` points to takes.
std::size_t flat_size(View value);

namespace detail {
/// Copies `value` into `memory`, which is 8-byte aligned and holds `flat_size(value)` bytes.
View flatten(View value, void* memory);
/// Likewise for a string or container, which it points at the copy. Returns the copy's end.
char* relocate(strake_value& value, char* memory);
}  // namespace detail

/// One line of JSON. Bytes become hex, keys become strings, control characters are escaped.
std::string to_json(View value);

}  // namespace strake
