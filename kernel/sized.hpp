// Structs of the ABI that say their own size, and so may come from a module of an earlier version.
#pragma once

#include <cstddef>
#include <cstring>

#include <strake/abi.h>
#include <strake/failure.hpp>

namespace strake::kernel {

/// Where each ended in version 1. These stay as they are when a struct grows.
template <class Raw>
inline constexpr std::size_t first_size = 0;
template <>
inline constexpr std::size_t first_size<strake_post> =
    offsetof(strake_post, key) + sizeof(strake_text);
template <>
inline constexpr std::size_t first_size<strake_property> =
    offsetof(strake_property, high) + sizeof(double);
template <>
inline constexpr std::size_t first_size<strake_request> =
    offsetof(strake_request, reply_prefix) + sizeof(strake_text);
template <>
inline constexpr std::size_t first_size<strake_signature> =
    offsetof(strake_signature, result) + sizeof(strake_text);
template <>
inline constexpr std::size_t first_size<strake_observer> =
    offsetof(strake_observer, self) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<strake_index> =
    offsetof(strake_index, destroy) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<strake_module> =
    offsetof(strake_module, destroy) + sizeof(void*);

/// A module's struct, with zero for the members that its version lacks. It is copied only then.
template <class Raw>
class Sized {
    static_assert(first_size<Raw> > 0);

public:
    /// Refuses with `bad_struct` if no version had one so short.
    // post.
    explicit Sized(const Raw* given) : whole_(given) {
        if (given == nullptr || given->size < first_size<Raw>) {
            refuse("bad_struct", "a struct is absent or too short; set its `size` to its sizeof");
        }
        if (given->size >= sizeof(Raw)) return;
        widened_ = {};
        std::memcpy(&widened_, given, given->size);
        whole_ = &widened_;
    }
    Sized(const Sized&) = delete;
    Sized& operator=(const Sized&) = delete;
    ~Sized() = default;

    const Raw& operator*() const { return *whole_; }
    const Raw* operator->() const { return whole_; }

private:
    const Raw* whole_;
    /// Not cleared unless it is used, since that would cost each post.
    Raw widened_;
};

/// Writes as much of `value` as a module's struct has room for, and leaves its `size`.
template <class Raw>
void fill_sized(Raw* out, Raw value) {
    value.size = out->size;
    if (value.size >= sizeof(Raw)) {
        *out = value;
    } else {
        std::memcpy(out, &value, value.size);
    }
}

}  // namespace strake::kernel
