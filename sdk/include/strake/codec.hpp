// How C++ types become values and back.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <strake/arena.hpp>
#include <strake/failure.hpp>
#include <strake/value.hpp>

namespace strake {

/// A span of game time, or a point counted from the world's creation.
using Millis = std::chrono::milliseconds;

/// Specialise this to use a type in properties, operations, events and settings:
///
///     static constexpr Kind kind;                  // Kind::nil if it varies
///     static std::string type();                   // its name in signatures
///     static View encode(const T&, Scratch);       // may borrow from the argument
///     static T decode(View, strake_job*);          // refuses bad input; the job may be null
///
/// A struct needs only a list of its fields:
///
///     static constexpr auto fields = std::tuple{Field{"cost", &Path::cost}};
///
/// An enum that counts from 0 needs only its members' names, in a function beside it:
///
///     constexpr std::array<std::string_view, 2> names_of(Hand) { return {"left", "right"}; }
template <class T>
struct Codec;

template <class T>
T decode(View value, strake_job* job = nullptr) {
    return Codec<T>::decode(value, job);
}

template <class T>
Value to_value(const T& source) {
    Arena arena;
    return Codec<T>::encode(source, arena);
}

/// Binary data, as opposed to text.
struct Bytes {
    std::string data;
    bool operator==(const Bytes&) const = default;
};

template <class Struct, class Member>
struct Field {
    constexpr Field(std::string_view field_name, Member Struct::* field)
        : name(field_name), member(field) {}
    std::string_view name;
    Member Struct::* member;
};

namespace detail {
[[noreturn]] void refuse_range(std::int64_t number, std::int64_t low, std::uint64_t high);
/// Throws `cause` again with `place` in front of its message.
[[noreturn]] void refuse_at(std::string_view place, const Refusal& cause);
/// Where `value` stands in `names`. Refuses with `bad_value`.
std::size_t member_of(View value, std::span<const std::string_view> names);
std::string enum_type(std::span<const std::string_view> names);

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T, Kind K>
struct PlainCodec {
    static constexpr Kind kind = K;
    static std::string type() { return std::string{K == Kind::nil ? "any" : name_of(K)}; }
    static View encode(const T& source, Scratch /*scratch*/) { return source; }
};
}  // namespace detail

template <>
struct Codec<bool> : detail::PlainCodec<bool, Kind::boolean> {
    static bool decode(View value, strake_job* /*job*/) { return value.as_bool(); }
};

template <std::integral T>
struct Codec<T> : detail::PlainCodec<T, Kind::integer> {
    static T decode(View value, strake_job* /*job*/) {
        const std::int64_t number = value.as_int();
        using Limits = std::numeric_limits<T>;
        if (!std::in_range<T>(number)) detail::refuse_range(number, Limits::min(), Limits::max());
        return static_cast<T>(number);
    }
};

template <>
struct Codec<double> : detail::PlainCodec<double, Kind::real> {
    static double decode(View value, strake_job* /*job*/) { return value.as_real(); }
};

template <>
struct Codec<std::string> : detail::PlainCodec<std::string, Kind::text> {
    static std::string decode(View value, strake_job* /*job*/) {
        return std::string{value.as_text()};
    }
};

/// Borrowed until the job or task ends, like a View.
template <>
struct Codec<std::string_view> : detail::PlainCodec<std::string_view, Kind::text> {
    static std::string_view decode(View value, strake_job* /*job*/) { return value.as_text(); }
};

template <>
struct Codec<View> : detail::PlainCodec<View, Kind::nil> {
    static View decode(View value, strake_job* /*job*/) { return value; }
};

template <>
struct Codec<Value> : detail::PlainCodec<Value, Kind::nil> {
    static Value decode(View value, strake_job* /*job*/) { return value; }
};

template <>
struct Codec<Bytes> : detail::PlainCodec<Bytes, Kind::bytes> {
    static View encode(const Bytes& bytes, Scratch /*scratch*/) { return View::bytes(bytes.data); }
    static Bytes decode(View value, strake_job* /*job*/) { return {std::string{value.as_bytes()}}; }
};

template <>
struct Codec<Millis> : detail::PlainCodec<Millis, Kind::integer> {
    static View encode(Millis time, Scratch /*scratch*/) { return time.count(); }
    static Millis decode(View value, strake_job* /*job*/) { return Millis{value.as_int()}; }
};

/// A member's name.
template <class T>
    requires std::is_enum_v<T> && requires { names_of(T{}); }
struct Codec<T> {
    static constexpr Kind kind = Kind::text;
    static constexpr auto names = names_of(T{});
    static std::string type() { return detail::enum_type(names); }
    static View encode(T member, Scratch /*scratch*/) {
        return names.at(static_cast<std::size_t>(member));
    }
    static T decode(View value, strake_job* /*job*/) {
        return static_cast<T>(detail::member_of(value, names));
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static constexpr Kind kind = Codec<T>::kind;
    static std::string type() { return Codec<T>::type() + "?"; }
    static View encode(const std::optional<T>& source, Scratch scratch) {
        return source ? Codec<T>::encode(*source, scratch) : View{};
    }
    static std::optional<T> decode(View value, strake_job* job) {
        if (value.is_nil()) return std::nullopt;
        return Codec<T>::decode(value, job);
    }
};

template <class T>
struct Codec<std::vector<T>> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return cat("list<", Codec<T>::type(), ">"); }
    static View encode(const std::vector<T>& source, Scratch scratch) {
        auto* items = scratch.array<strake_value>(source.size());
        auto* next = items;
        for (const T& item : source) *next++ = Codec<T>::encode(item, scratch).raw();
        return View::list(items, source.size());
    }
    static std::vector<T> decode(View value, strake_job* job) {
        std::vector<T> out;
        out.reserve(value.expect(kind).size);
        for (const View item : value.items()) out.push_back(Codec<T>::decode(item, job));
        return out;
    }
};

template <class K, class V>
struct Codec<std::map<K, V>> {
    static constexpr Kind kind = Kind::map;
    static std::string type() { return cat("map<", Codec<K>::type(), ",", Codec<V>::type(), ">"); }
    static View encode(const std::map<K, V>& source, Scratch scratch) {
        auto* items = scratch.array<strake_value>(2 * source.size());
        auto* next = items;
        for (const auto& [key, value] : source) {
            *next++ = Codec<K>::encode(key, scratch).raw();
            *next++ = Codec<V>::encode(value, scratch).raw();
        }
        return View::map(items, source.size());
    }
    static std::map<K, V> decode(View source, strake_job* job) {
        source.expect(kind);
        std::map<K, V> out;
        for (const auto [key, value] : source.entries()) {
            out.emplace(Codec<K>::decode(key, job), Codec<V>::decode(value, job));
        }
        return out;
    }
};

/// A map of the fields. Unknown keys are ignored, so that a struct can gain optional fields.
template <class T>
    requires requires { T::fields; }
struct Codec<T> {
    static constexpr Kind kind = Kind::map;
    static std::string type() {
        std::vector<std::string> parts;
        std::apply([&](const auto&... field) { (parts.push_back(describe(field)), ...); },
                   T::fields);
        return cat("{", join(parts, ","), "}");
    }
    static View encode(const T& source, Scratch scratch) {
        return std::apply(
            [&](const auto&... field) {
                return scratch.map({{field.name, encode_field(source.*field.member, scratch)}...});
            },
            T::fields);
    }
    static T decode(View value, strake_job* job) {
        value.expect(kind);
        T out{};
        std::apply([&](const auto&... field) { (decode_field(out, field, value, job), ...); },
                   T::fields);
        return out;
    }

private:
    template <class M>
    static std::string describe(const Field<T, M>& field) {
        return cat(field.name, ":", Codec<M>::type());
    }
    template <class M>
    static View encode_field(const M& member, Scratch scratch) {
        return Codec<M>::encode(member, scratch);
    }
    template <class M>
    static void decode_field(T& out, const Field<T, M>& field, View map, strake_job* job) {
        try {
            out.*field.member = Codec<M>::decode(map[field.name], job);
        } catch (const Refusal& cause) {
            detail::refuse_at(field.name, cause);
        }
    }
};

}  // namespace strake
