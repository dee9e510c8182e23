#include "report.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <strake/failure.hpp>

namespace strake::importer {
namespace {

constexpr std::size_t max_listed_errors = 100;

constexpr std::array headings{
    "Dangling references",
    "Exits to the global map, which are triggers but no warps",
    "Objects that do not appear",
    "Items that cover one hex instead of several",
    "Scripts and dialogs, which are kept as names but not converted",
    "Lines and values that were not carried over",
    "Renamed",
    "Files that were not converted",
};

}  // namespace

void Report::note(Topic topic, std::string_view place, std::string_view what) {
    Note& note = notes_[topic][std::string{what}];
    if (note.count++ == 0) note.place = place;
}

void Report::error(std::string_view line) {
    std::string shown = printable(line);
    if (known_errors_.insert(shown).second) errors_.push_back(std::move(shown));
}

void Report::refuse_errors() const {
    if (errors_.empty()) return;
    const std::size_t listed = std::min(errors_.size(), max_listed_errors);
    refuse("bad_game", errors_.size(), errors_.size() == 1 ? " error" : " errors",
           ", so nothing was written:\n", join(std::span{errors_}.first(listed), "\n"),
           listed < errors_.size() ? "\n..." : "");
}

std::string Report::text(std::size_t most) const {
    std::string all;
    for (const auto& [topic, notes] : notes_) {
        all += cat(headings.at(static_cast<std::size_t>(topic)), " (", notes.size(), "):\n");
        std::size_t shown = 0;
        for (const auto& [what, note] : notes) {
            if (shown++ == most) {
                all += cat("  and ", notes.size() - most, " more\n");
                break;
            }
            all += printable(cat("  ", note.place, ": ", what));
            all += note.count > 1 ? cat(" (", note.count, " times)\n") : "\n";
        }
        all += '\n';
    }
    return all;
}

}  // namespace strake::importer
