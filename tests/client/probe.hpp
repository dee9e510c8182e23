// What the test module `probe` declares.
#pragma once

#include <strake/api/maps/sight.hpp>
#include <strake/entity.hpp>

namespace probe {
using namespace strake;

inline constexpr Property<std::string> for_server{"probe.for_server"};
inline constexpr Property<std::string> for_owner{"probe.for_owner", Audience::owner};
inline constexpr Property<std::string> for_all{"probe.for_all", Audience::public_};
inline constexpr MapProperty<std::int64_t, std::string> notes{"probe.notes", Audience::public_};
inline constexpr SetProperty<std::int64_t> skills{"probe.skills", Audience::owner};
/// How well watchers make out a concealed entity.
inline constexpr Property<maps::Visibility> seen_as{"probe.seen_as"};
inline constexpr EntityType charm{"charm"};

/// Bytes in which any loss or repeat shows.
inline std::string pattern(std::size_t size) {
    std::string bytes;
    for (std::size_t i = 0; bytes.size() < size; ++i) bytes += cat(i, std::string(90, '.'));
    bytes.resize(size);
    return bytes;
}

}  // namespace probe
