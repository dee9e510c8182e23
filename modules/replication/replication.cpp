// Follows each commit and tells every player how its view has changed. It keeps no state: who sees
// what is in the registry.
#include <algorithm>
#include <chrono>
#include <functional>
#include <set>
#include <utility>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/api/replication.hpp>
#include <strake/module.hpp>
#include <strake/msgpack.hpp>
#include <strake/wire.hpp>

#include "view.hpp"

namespace strake::replication {
namespace {

/// Deltas keep a view right only while neither of these changes. Inherited values change without a
/// commit, and before this instance of the module there may have been none, or a faulty one.
struct Basis {
    std::int64_t schema = 0;
    std::int64_t instance = 0;
    bool operator==(const Basis&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"schema", &Basis::schema}, Field{"instance", &Basis::instance}};
};

/// Of a player: under what it was last sent its whole view. Changing it sends the view again.
constexpr Property<std::optional<Basis>> basis{.name = "replication.basis",
                                               .loader = content::forbidden};
constexpr Operation<void(Entity)> refresh{"replication.refresh"};

/// One entity's coming or going, for one player.
struct Delivery {
    Shown what;
    Id player = 0;
    auto operator<=>(const Delivery&) const = default;
};

void add_members(Entity entity, const SetProperty<Entity>& members, std::vector<Id>& out) {
    for (const auto entry : entity.get(members.name).entries()) {
        out.push_back(static_cast<Id>(entry.first.as_int()));
    }
}

/// Those who are shown the entity without owning it. Some may be no players.
void add_onlookers(Entity entity, std::vector<Id>& out) {
    add_members(entity, entity.is(maps::type) ? maps::watchers : maps::seen_by, out);
}

bool is_delta(const strake_change& change) {
    return (change.kind == STRAKE_VALUE_CHANGED || change.kind == STRAKE_ELEMENT_CHANGED) &&
           static_cast<Audience>(change.audience) != Audience::server;
}

class Commit {
public:
    explicit Commit(const Job& job) : job_(job) {}

    void note(const strake_change& change) {
        if (change.kind == STRAKE_MOVED || change.kind == STRAKE_DESTROYED) {
            // A client forgets all that a leaving entity holds along with it.
            for (const Id owner : owners_of(job_, change.old_holder)) {
                leaving_.push_back({{change.entity}, owner});
            }
        }
        if (is_delta(change)) return;
        const auto entity = job_.find(change.entity);
        if (!entity) return;
        if (change.kind == STRAKE_CREATED || change.kind == STRAKE_MOVED) {
            note_arrival(*entity, change);
        } else if (connection_of(*entity)) {
            note_sight(*entity, change);
        }
    }

    void send_comings_and_goings() {
        send_grouped(leaving_, [&](const Shown& what) {
            wire::write(out_, wire::Tag::leave, {what.entity});
        });
        send_grouped(entering_, [&](const Shown& what) {
            write_whole(out_, job_.entity(what.entity), what.up_to);
        });
        for (const Id player : resets_) send_afresh(job_.entity(player));
    }

    void send_delta(const strake_change& change) {
        const auto entity = job_.find(change.entity);
        if (!entity) return;
        recipients_ = owners_of(job_, change.entity);
        if (static_cast<Audience>(change.audience) == Audience::public_) {
            add_onlookers(*entity, recipients_);
        }
        std::erase_if(recipients_, [&](Id player) { return got_whole(player, change.entity); });
        if (recipients_.empty()) return;

        out_.clear();
        const std::string_view property = Name{*change.property}.view();
        if (change.kind == STRAKE_VALUE_CHANGED) {
            wire::write(out_, wire::Tag::set, {change.entity, property, change.value});
        } else {
            wire::write(out_, wire::Tag::set_element,
                        {change.entity, property, change.key, change.value});
        }
        networking::send(job_, recipients_, out_);
    }

private:
    /// The entity is new, or has a new holder or slot.
    void note_arrival(Entity entity, const strake_change& change) {
        if (connection_of(entity)) resets_.insert(entity.id());
        const Id holder = entity.describe().holder;
        if (!entity.is(maps::type)) {
            for (const Id owner : owners_of(job_, holder)) {
                for (const Entity held : subtree(entity)) {
                    entering_.push_back({{held.id(), Audience::owner}, owner});
                }
            }
        }
        if (change.kind != STRAKE_MOVED) return;
        recipients_.clear();
        add_onlookers(entity, recipients_);
        for (const Id player : recipients_) entering_.push_back({{entity.id()}, player});
    }

    /// The player's connection, `basis` or `sees` has changed.
    void note_sight(Entity player, const strake_change& change) {
        if (change.kind == STRAKE_VALUE_CHANGED) {
            resets_.insert(player.id());
            return;
        }
        const Delivery delivery{{static_cast<Id>(View{change.key}.as_int())}, player.id()};
        if (View{change.value}.is_nil()) {
            leaving_.push_back(delivery);
        } else if (job_.find(delivery.what.entity)) {
            entering_.push_back(delivery);
        }
    }

    /// Sorts `all`, and encodes each entity once for all who get it.
    template <class Write>
    void send_grouped(std::vector<Delivery>& all, Write write) {
        std::erase_if(all, [&](const Delivery& one) { return resets_.contains(one.player); });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        for (auto next = all.begin(); next != all.end();) {
            const Shown what = next->what;
            recipients_.clear();
            for (; next != all.end() && next->what == what; ++next) {
                recipients_.push_back(next->player);
            }
            out_.clear();
            write(what);
            networking::send(job_, recipients_, out_);
        }
    }

    /// Addressed to the connection, since a login binds it only after this has been sent.
    void send_afresh(Entity player) {
        const auto connection = connection_of(player);
        if (!connection) return;
        out_.clear();
        wire::write(out_, wire::Tag::reset, {player.id()});
        for (const Shown& shown : view_of(player, player.keys(maps::sees))) {
            write_whole(out_, job_.entity(shown.entity), shown.up_to);
        }
        networking::send(job_, *connection, out_);
    }

    bool got_whole(Id player, Id entity) const {
        const auto as = [&](Audience up_to) {
            return std::ranges::binary_search(entering_, Delivery{{entity, up_to}, player});
        };
        return resets_.contains(player) || as(Audience::public_) || as(Audience::owner);
    }

    Job job_;
    /// Players who get their whole view again, and nothing else.
    std::set<Id> resets_;
    std::vector<Delivery> leaving_;
    std::vector<Delivery> entering_;
    std::vector<Id> recipients_;
    std::string out_;
};

void follow(Job& job, std::span<const strake_change> changes) {
    Commit commit{job};
    for (const strake_change& change : changes) commit.note(change);
    commit.send_comings_and_goings();
    for (const strake_change& change : changes) {
        if (is_delta(change)) commit.send_delta(change);
    }
}

void refresh_if_stale(std::int64_t instance, Job& job, Entity player) {
    const Basis present{job.schema_version(), instance};
    if (player.get(basis) != present) player.set(basis, present);
    job.call(players::view_sent, player);
}

void refresh_everyone(Job& job) {
    for (const Entity player : job.call(players::viewpoints)) job.post({}, refresh, player);
}

void send_audit(std::int64_t instance, Job& job, Actor player) {
    const auto connection = connection_of(player);
    if (!connection) refuse("not_online", "entity ", player.id(), " is no player who is online");
    // What observers send precedes what the job sends, so the fresh view arrives before the audit.
    refresh_if_stale(instance, job, player);
    std::vector<Entity> seen;
    if (map_of(player)) seen = job.call(maps::visible, player);
    const std::vector<Shown> view = view_of(player, seen);

    std::string out;
    wire::write_start(out, wire::Tag::audit, 1);
    pack_list_header(view.size(), out);
    for (const Shown& shown : view) write_whole(out, job.entity(shown.entity), shown.up_to);
    networking::send(job, *connection, out);
}

}  // namespace
}  // namespace strake::replication

STRAKE_MODULE(replication, module) {
    using namespace strake;
    using namespace strake::replication;
    module.offers(api);
    module.needs(networking::api, players::api, maps::api, critters::api);
    module.declare(critters::type, basis);
    module.observe({Audience::owner, Audience::public_},
                   {maps::sees.name, players::connection.name, basis.name}, follow);

    // Tells this instance from all others in the process.
    const std::int64_t instance = std::chrono::steady_clock::now().time_since_epoch().count();
    module.provide(audit, std::bind_front(send_audit, instance));
    module.provide(refresh, std::bind_front(refresh_if_stale, instance));
    module.on(players::attached, std::bind_front(refresh_if_stale, instance));
    module.on(schema_changed, refresh_everyone);
    module.on_activate([](Task& task) { task.run(refresh_everyone); });
}
