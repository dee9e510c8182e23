#include "ties.hpp"

#include <map>
#include <set>

#include <strake/api/actions/hauling.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps/instances.hpp>

#include "work.hpp"

namespace strake::actions {
namespace {

class Ties {
public:
    explicit Ties(Entity /*map*/) {}

    void update(Id id, std::optional<Entity> held) {
        if (const auto old = actors_.find(id); old != actors_.end()) {
            targets_.erase({old->second.target, id});
            targets_.erase({old->second.pulled, id});
            actors_.erase(old);
        }
        if (!held || !held->is(critters::type)) return;
        const View doing = held->get(work.name);
        const std::optional<Entity> pulled = held->get(pulling);
        if (doing.is_nil() && !pulled) return;
        const Tie tie{decode<std::optional<Id>>(doing["target"]).value_or(0),
                      pulled ? pulled->id() : 0, doing["reserves"] == View{true}};
        actors_.emplace(id, tie);
        for (const Id other : {tie.target, tie.pulled}) {
            if (other != 0) targets_.emplace(other, id);
        }
    }

    bool involves(Id id) const {
        const auto first = targets_.lower_bound({id, 0});
        return actors_.contains(id) || (first != targets_.end() && first->first == id);
    }

    std::vector<Id> actors_at(Id target) const {
        std::vector<Id> found;
        for (auto at = targets_.lower_bound({target, 0});
             at != targets_.end() && at->first == target; ++at) {
            found.push_back(at->second);
        }
        return found;
    }

    std::optional<Entity> reserver(Id target) const {
        for (const Id actor : actors_at(target)) {
            const Tie& tie = actors_.at(actor);
            if (tie.reserves && tie.target == target) return Entity{actor};
        }
        return std::nullopt;
    }

private:
    struct Tie {
        /// Either is 0 for none.
        Id target;
        Id pulled;
        bool reserves;
    };

    std::map<Id, Tie> actors_;
    /// (target, actor)
    std::set<std::pair<Id, Id>> targets_;
};

constexpr Index<Ties> ties{"actions.ties"};

}  // namespace

bool is_tied(Entity thing) {
    const std::optional<Entity> map = thing.holder();
    return map && map->is(maps::type) && map->index(ties).involves(thing.id());
}

std::vector<Entity> tied_to(Job& job, Entity thing, Entity map) {
    std::vector<Entity> found;
    for (const Id actor : map.index(ties).actors_at(thing.id())) found.push_back(job.entity(actor));
    return found;
}

std::optional<Entity> reserver_of(Entity target) {
    const std::optional<Entity> holder = target.holder();
    if (!holder) return std::nullopt;
    if (holder->is(maps::type)) return holder->index(ties).reserver(target.id());
    const std::optional<Work> doing = holder->get(work);
    return doing && doing->reserves && doing->target == target ? holder : std::nullopt;
}

void provide_ties(Module& module) {
    module.declare(ties, work, pulling);
    module.provide(reserved_by, [](Job& /*job*/, Entity target) { return reserver_of(target); });
}

}  // namespace strake::actions
