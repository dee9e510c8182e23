// The side of a playing bot that gathers and crafts.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <strake/api/crafting.hpp>

#include "scene.hpp"
#include "tally.hpp"

namespace strake::bot {

/// What the bots of a run have found out about the game, by a source's prototype.
struct Lore {
    struct Source {
        /// The tag that its first action asks for; empty for none.
        std::string tool;
        std::set<std::string> yields{};
    };
    std::map<std::string, Source> sources;
};

class Maker {
public:
    Maker(Tally& tally, Lore& lore) : tally_(tally), lore_(lore) {}

    void hear(const client::ViewEvent& event, const client::Mirror& mirror);

    /// Whether an action is under way. Counts one that has ended.
    bool is_busy(const Scene& scene);
    /// Whether more gathering before the first hunt is unlikely to bring a weapon.
    bool has_done_enough() const;

    /// Each gives nothing if there is nothing to do.
    std::optional<Move> craft(Scene& scene);
    std::optional<Move> gather(Scene& scene);

private:
    /// What it has started and not yet counted.
    struct Work {
        bool is_crafting = false;
        /// The recipe, or the source's prototype.
        std::string name;
        Millis end{0};
    };

    client::Client::OnReply noting(bool is_crafting, std::string name);
    std::set<std::string> wanted_items() const;
    const MirroredEntity* choose_source(Scene& scene) const;

    Tally& tally_;
    Lore& lore_;
    std::optional<Work> work_;
    /// The first page, as of the last change to what it carries.
    std::vector<crafting::Listed> recipes_;
    bool recipes_are_stale_ = true;
    std::set<std::string> made_;
    /// The source that it is on its way to.
    Id source_ = 0;
    /// Sources that it could not get at, until it has gathered from another.
    std::set<Id> shunned_;
    /// Of gathering, and of finding nothing to gather.
    int attempts_ = 0;
    int steps_ = 0;
};

}  // namespace strake::bot
