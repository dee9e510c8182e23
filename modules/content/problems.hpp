// Collects what is wrong with content, so that one run reports all of it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/failure.hpp>
#include <strake/yaml.hpp>

namespace strake::content {

class Problems {
public:
    template <class... Pieces>
    void add(std::string_view place, const Pieces&... message) {
        add_placed(cat(place, ": ", message...));
    }
    /// For a message that already starts with its place.
    void add_placed(std::string_view line);
    std::size_t count() const { return count_; }

    /// Only the first problems get hints, since each search for one visits every name.
    bool wants_hints() const;
    /// `did_you_mean`, while hints are wanted.
    std::string nearest(std::string_view given, std::span<const std::string> known) const;
    /// That, or else all of them if they are few.
    std::string choices(std::string_view given, std::span<const std::string> known) const;
    /// Adds a problem for each other key of the map.
    void allow_only(const YamlNode& map, std::string_view what, std::span<const std::string> keys);
    /// Adds a problem unless it is a map or empty.
    bool expect_map(const YamlNode& node, std::string_view of);

    /// Refuses with `bad_content` if there are any. They are listed by file and line.
    void report();

private:
    std::vector<std::string> lines_;
    std::size_t count_ = 0;
};

}  // namespace strake::content
