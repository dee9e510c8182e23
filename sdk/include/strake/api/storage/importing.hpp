// What an import of a subtree asks of the modules that own its entities.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/job.hpp>

namespace strake::storage {

/// An entity in a file. Its ids are those of the file.
struct Candidate {
    Id id = 0;
    std::string_view type{};
    std::string_view proto{};
    /// Its own values, by name.
    View values{};
    /// What holds it within the file, innermost first.
    std::vector<Id> holders{};
    /// The file is from another world, so `exists` and `last_entry` say nothing.
    bool foreign = false;
    /// The operator vouches that what a foreign file holds has left its world.
    bool adopted = false;
    /// The original is still stored.
    bool exists = false;
    /// Of the original's trail, or nil.
    View last_entry{};
    static constexpr auto fields = std::tuple{Field{"id", &Candidate::id},
                                              Field{"type", &Candidate::type},
                                              Field{"proto", &Candidate::proto},
                                              Field{"values", &Candidate::values},
                                              Field{"holders", &Candidate::holders},
                                              Field{"foreign", &Candidate::foreign},
                                              Field{"adopted", &Candidate::adopted},
                                              Field{"exists", &Candidate::exists},
                                              Field{"last_entry", &Candidate::last_entry}};
};

struct Verdict {
    /// It is imported into a world at most once, from whichever file.
    bool conserved = false;
    /// With all that it holds.
    bool left_out = false;
    /// Values to give it in place of the file's, by name.
    Value values{};
    /// For the operator, if it is left out or changed.
    std::string why{};
    static constexpr auto fields =
        std::tuple{Field{"conserved", &Verdict::conserved}, Field{"left_out", &Verdict::left_out},
                   Field{"values", &Verdict::values}, Field{"why", &Verdict::why}};
};

/// Holders first, before anything is made. A refusal fails the whole import.
inline constexpr Check<Verdict(Candidate, Verdict)> importing{
    "storage.importing", {{"candidate", "verdict"}, "Whether an entity in a file may be imported"}};

/// Holders first, once all are there, and before `pre_load`.
inline constexpr Hook<Entity, Id> imported{
    "storage.imported", {{"entity", "former_id"}, "An entity has been made from a file"}};

/// After `loaded`, for the file's top entity, which has no holder. Unless a subscriber gives it
/// one, it is then moved to the holder that the operator named.
inline constexpr Hook<Entity, std::optional<Entity>> placing{
    "storage.placing", {{"entity", "holder"}, "An imported entity is about to get its holder"}};

}  // namespace strake::storage
