// What an import has to tell its user.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace strake::importer {

enum class Topic : std::uint8_t {
    dangling,
    world_exit,
    misplaced,
    body,
    script,
    unread,
    renamed,
    other_file
};

class Report {
public:
    /// Something that the result lacks or has otherwise. Equal notes are counted under the first's
    /// place.
    void note(Topic topic, std::string_view place, std::string_view what);
    /// Something that stops the import, at the next `refuse_errors`.
    void error(std::string_view line);
    /// Refuses with `bad_game`, listing them all, if there were any.
    void refuse_errors() const;

    /// By topic, with at most `most` lines for each.
    std::string text(std::size_t most = SIZE_MAX) const;

private:
    struct Note {
        std::string place;
        std::size_t count = 0;
    };

    std::map<Topic, std::map<std::string, Note>> notes_;
    std::vector<std::string> errors_;
    std::set<std::string> known_errors_;
};

}  // namespace strake::importer
