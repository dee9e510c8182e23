// Building messages and names, without a formatting library in every module's compile.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <strake/abi.h>

namespace strake {

constexpr std::string_view view_of(strake_text text) {
    return {text.data, text.size};
}

constexpr strake_text text_of(std::string_view text) {
    return {text.data(), text.size()};
}

/// A borrowed name with its hash, which costs nothing when the name is a constant.
struct Name : strake_name {
    constexpr Name() : Name(std::string_view{""}) {}
    constexpr Name(std::string_view name) : strake_name{hash_of(name), text_of(name)} {}
    constexpr Name(const char* name) : Name(std::string_view{name}) {}
    Name(const std::string& name) : Name(std::string_view{name}) {}
    constexpr explicit Name(const strake_name& name) : strake_name{name} {}

    constexpr std::string_view view() const { return view_of(text); }
    friend constexpr bool operator==(const Name& a, const Name& b) { return a.hash == b.hash; }

    static constexpr std::uint64_t hash_of(std::string_view name) {
        std::uint64_t sum = 0xcbf29ce484222325;
        for (const char c : name) sum = (sum ^ static_cast<unsigned char>(c)) * 0x100000001b3;
        return sum;
    }
};

namespace detail {
void append(std::string& out, std::string_view piece);
void append_number(std::string& out, std::int64_t number);
void append_number(std::string& out, std::uint64_t number);
void append_number(std::string& out, double number);

template <class T>
void append_piece(std::string& out, const T& piece) {
    if constexpr (std::same_as<T, char>) {
        append(out, {&piece, 1});
    } else if constexpr (std::signed_integral<T>) {
        append_number(out, std::int64_t{piece});
    } else if constexpr (std::unsigned_integral<T>) {
        append_number(out, std::uint64_t{piece});
    } else if constexpr (std::floating_point<T>) {
        append_number(out, double{piece});
    } else if constexpr (std::same_as<T, Name>) {
        append(out, piece.view());
    } else {
        append(out, piece);
    }
}
}  // namespace detail

/// Joins strings, names and numbers.
template <class... Pieces>
std::string cat(const Pieces&... pieces) {
    std::string out;
    (detail::append_piece(out, pieces), ...);
    return out;
}

std::string join(std::span<const std::string> pieces, std::string_view separator);

/// "; did you mean 'x'?" for the nearest of `known`, or nothing if none is near.
std::string did_you_mean(std::string_view given, std::span<const std::string> known);

bool is_utf8(std::string_view text);

/// `text` with control characters and bad UTF-8 escaped, safe for a log line or a terminal.
std::string printable(std::string_view text);

std::string to_hex(std::string_view bytes);
/// Refuses with `bad_hex`.
std::string from_hex(std::string_view hex);

/// The system's words for an `errno` value.
std::string error_text(int number);

}  // namespace strake
