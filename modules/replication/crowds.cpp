#include "crowds.hpp"

#include <string>
#include <unordered_map>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/networking.hpp>

namespace strake::replication {
namespace {

/// Fewer are listed as quickly as they are looked up.
constexpr std::size_t least_crowd = 100;

/// Of a map: the lists that have been asked for, each until its critter's onlookers change.
class Crowds {
public:
    explicit Crowds(Entity /*map*/) {}
    void update(Id id, std::optional<Entity> /*held*/) { lists_.erase(id); }

    std::string_view list(const Job& job, Id critter, const Recipients& recipients) {
        List& list = lists_[critter];
        if (list.packed.empty() || list.owner != recipients.owner) {
            list = {recipients.owner, networking::pack_ids(recipients.list(job))};
        }
        return list.packed;
    }

private:
    struct List {
        Id owner = 0;
        std::string packed;
    };
    std::unordered_map<Id, List> lists_;
};

constexpr Index<Crowds> crowds{"replication.crowds"};

}  // namespace

void declare_crowds(Module& module) {
    module.declare(crowds, maps::seen_by);
}

std::optional<std::string_view> crowd_around(const Job& job, Entity entity,
                                             const Recipients& recipients) {
    // A critter has no lock of its own, so the job has the exclusive one that the index needs.
    if (recipients.onlookers.size() < least_crowd || !entity.is(critters::type)) return {};
    const std::optional<Entity> map = entity.holder();
    if (!map || !map->is(maps::type)) return {};
    return map->index(crowds).list(job, entity.id(), recipients);
}

}  // namespace strake::replication
