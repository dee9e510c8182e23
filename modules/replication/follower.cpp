#include "follower.hpp"

#include <algorithm>
#include <map>

#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/internal/wire.hpp>
#include <strake/msgpack.hpp>

#include "crowds.hpp"
#include "encoding.hpp"
#include "recipients.hpp"
#include "viewpoints.hpp"

namespace strake::replication {
namespace {

using Changes = std::span<const strake_change>;

/// In place of a viewpoint's id.
constexpr Id everyone = 0;

/// One entity's coming or going, for one viewpoint.
struct Delivery {
    Shown what;
    Id viewpoint = everyone;
    auto operator<=>(const Delivery&) const = default;
};

bool is_delta(const strake_change& change) {
    return change.property != nullptr && static_cast<Audience>(change.audience) != Audience::server;
}

/// It must precede its target, or a client would show that in full for a moment.
bool is_lesser_mode(const strake_change& change) {
    return change.kind == STRAKE_ELEMENT_CHANGED && Name{*change.property} == maps::modes.name &&
           !View{change.value}.is_nil();
}

/// A commit of nothing but deltas leaves all its containers empty.
class Commit {
public:
    Commit(const Job& job, const Numbers& numbers) : job_(job), numbers_(numbers) {}

    void send(Changes changes) {
        for (const strake_change& change : changes) note(change, changes);
        settle(entering_);
        settle(leaving_);
        // What leaves the world's scope may enter an owner's view, so that leaving comes first.
        send_grouped(leaving_, true, &Commit::write_leave);
        for (const strake_change& change : changes) {
            if (is_lesser_mode(change)) send_deltas({&change, 1}, true);
        }
        // Before the other leaves, so that a client sees a move where a holder has gone.
        send_grouped(entering_, true, &Commit::write_enter);
        send_grouped(entering_, false, &Commit::write_enter);
        send_grouped(leaving_, false, &Commit::write_leave);
        while (!changes.empty()) {
            const auto is_other = [&](const strake_change& change) {
                return change.entity != changes.front().entity;
            };
            const auto end = std::ranges::find_if(changes, is_other);
            send_deltas({changes.begin(), end}, false);
            changes = {end, changes.end()};
        }
        for (const auto& [viewpoint, whole] : resets_) send_afresh(job_.entity(viewpoint), whole);
    }

private:
    void note(const strake_change& change, Changes all) {
        const Entity entity = job_.entity(change.entity);
        if (change.property == nullptr) {
            note_place(entity, change);
            return;
        }
        const Name property{*change.property};
        if (property == maps::sees.name) {
            note_sight(entity, change);
        } else if (property == basis.name || property == listed_in.name) {
            note_reset(entity, property == basis.name);
        } else if (property == items::slots.name) {
            note_arrival(entity);
        } else if (property == content::audience.name) {
            note_audience(entity, all);
        }
    }

    void note_place(Entity entity, const strake_change& change) {
        if (is_scope(entity.type())) return;
        if (change.kind == STRAKE_CREATED && entity.get(basis)) note_reset(entity, true);
        if (change.kind != STRAKE_DESTROYED) note_arrival(entity);
        // If the old holder has gone too, its own leaving takes all that it held along.
        const auto old = change.old_holder == 0 ? std::nullopt : job_.find(change.old_holder);
        if (old)
            note_leaving(entity, recipients_at(job_, entity, *old, View{change.key}.as_text()));
    }

    void note_sight(Entity watcher, const strake_change& change) {
        if (change.kind != STRAKE_ELEMENT_CHANGED || !watcher.get(players::connection)) return;
        const Entity target = job_.entity(static_cast<Id>(View{change.key}.as_int()));
        const bool is_in_view = present_recipients(target).includes(watcher.id());
        if (View{change.value}.is_nil()) {
            if (!is_in_view) leaving_.push_back({{target}, watcher.id()});
        } else if (is_in_view) {
            entering_.push_back({{target}, watcher.id()});
        }
    }

    void note_reset(Entity viewpoint, bool whole) {
        if (viewpoint.get(players::connection)) resets_[viewpoint.id()] |= whole;
    }

    /// A custom entity may have become known, or secret to any who know the holder that it had.
    void note_audience(Entity entity, Changes all) {
        note_arrival(entity);
        const auto move = std::ranges::find_if(all, [&](const strake_change& change) {
            return change.kind == STRAKE_MOVED && change.entity == entity.id();
        });
        const Id holder = move != all.end() ? move->old_holder : entity.describe().holder;
        const auto old = holder == 0 ? std::nullopt : job_.find(holder);
        if (old) note_leaving(entity, recipients_of(job_, *old));
    }

    void note_arrival(Entity entity) {
        if (is_scope(entity.type())) return;
        const Recipients now = recipients_of(job_, entity);
        if (now.everyone) entering_.push_back({{entity}, everyone});
        for (const Id id : now.list(job_)) {
            entering_.push_back(
                {{entity, id == now.owner ? Audience::owner : Audience::public_}, id});
        }
    }

    void note_leaving(Entity entity, const Recipients& before) {
        const Recipients now = present_recipients(entity);
        if (before.everyone && !now.everyone) leaving_.push_back({{entity}, everyone});
        for (const Id id : before.list(job_)) {
            if (!now.includes(id)) leaving_.push_back({{entity}, id});
        }
    }

    Recipients present_recipients(Entity entity) const {
        return entity.exists() ? recipients_of(job_, entity) : Recipients{};
    }

    void settle(std::vector<Delivery>& all) const {
        std::erase_if(all, [&](const Delivery& one) { return resets_.contains(one.viewpoint); });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
    }

    /// Whether the entity or one of its holders enters the view, and so brings it along.
    bool enters(std::optional<Entity> entity, Id viewpoint) const {
        for (; !entering_.empty() && entity && !is_scope(entity->type());
             entity = entity->holder()) {
            for (const Audience up_to : {Audience::owner, Audience::public_}) {
                if (std::ranges::binary_search(entering_, Delivery{{*entity, up_to}, viewpoint})) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Encodes each entity once for all who get it.
    void send_grouped(const std::vector<Delivery>& all, bool to_everyone,
                      void (Commit::*write)(std::string&, Shown) const) const {
        std::vector<Id> viewpoints;
        for (auto next = all.begin(); next != all.end();) {
            const Shown what = next->what;
            viewpoints.clear();
            for (; next != all.end() && next->what == what; ++next) {
                if ((next->viewpoint == everyone) != to_everyone) continue;
                if (&all != &entering_ || !comes_with_holder(*next)) {
                    viewpoints.push_back(next->viewpoint);
                }
            }
            if (viewpoints.empty()) continue;
            std::string out;
            (this->*write)(out, what);
            if (to_everyone) {
                networking::send_to_all(job_, out);
            } else {
                networking::send(job_, viewpoints, out);
            }
        }
    }

    bool comes_with_holder(const Delivery& delivery) const {
        const Entity entity = delivery.what.entity;
        // A viewpoint is no part of whatever holds it.
        return entity.id() != delivery.viewpoint && enters(entity.holder(), delivery.viewpoint);
    }

    void write_leave(std::string& out, Shown what) const {
        wire::write(out, wire::Tag::leave, {what.entity.id()});
    }

    void write_enter(std::string& out, Shown what) const {
        std::vector<Shown> tree;
        add_tree(tree, what);
        wire::write_start(out, wire::Tag::enter, 1);
        write_entities(out, tree, &numbers_);
    }

    /// `changes` are all of one entity.
    void send_deltas(Changes changes, bool lesser_modes) const {
        std::string for_all;
        std::string for_owner;
        for (const strake_change& change : changes) {
            if (!is_delta(change) || is_lesser_mode(change) != lesser_modes) continue;
            const bool is_public = static_cast<Audience>(change.audience) == Audience::public_;
            write_delta(is_public ? for_all : for_owner, change, numbers_);
        }
        if (for_all.empty() && for_owner.empty()) return;

        const Entity entity = job_.entity(changes.front().entity);
        const Recipients recipients = recipients_of(job_, entity);
        const auto gets_whole = [&](Id id) { return resets_.contains(id) || enters(entity, id); };
        if (!for_all.empty() && recipients.everyone) {
            if (!enters(entity, everyone)) networking::send_to_all(job_, for_all);
        } else if (!for_all.empty() && resets_.empty() && entering_.empty()) {
            send_to_each(entity, recipients, for_all);
        } else if (!for_all.empty()) {
            const std::span<Id> ids = recipients.list(job_);
            networking::send(
                job_, {ids.begin(), std::remove_if(ids.begin(), ids.end(), gets_whole)}, for_all);
        }
        if (!for_owner.empty() && recipients.owner != 0 && !gets_whole(recipients.owner)) {
            networking::send(job_, std::array{recipients.owner}, for_owner);
        }
    }

    void send_to_each(Entity changed, const Recipients& recipients, std::string_view deltas) const {
        if (const auto crowd = crowd_around(job_, changed, recipients)) {
            networking::send_to_packed(job_, *crowd, deltas);
        } else {
            networking::send(job_, recipients.list(job_), deltas);
        }
    }

    /// Addressed to the connection, since a login binds it only after this has been sent.
    void send_afresh(Entity viewpoint, bool whole) const {
        std::string out;
        std::vector<Shown> view;
        if (whole) {
            Numbers::write_table(job_, out);
            add_scope(view, job_.world(), viewpoint);
        }
        add_surroundings(view, viewpoint, viewpoint.keys(maps::sees));
        wire::write_start(out, wire::Tag::reset, 3);
        pack(viewpoint.id(), out);
        write_entities(out, view, &numbers_);
        pack(!whole, out);
        if (const auto connection = viewpoint.get(players::connection)) {
            networking::send(job_, *connection, out);
        }
    }

    Job job_;
    const Numbers& numbers_;
    /// Viewpoints that get a fresh view and nothing else, and whether that includes the world.
    std::map<Id, bool> resets_;
    std::vector<Delivery> leaving_;
    std::vector<Delivery> entering_;
};

}  // namespace

void follow_commits(Module& module, const Numbers& numbers) {
    module.observe({Audience::owner, Audience::public_},
                   {maps::sees.name, basis.name, listed_in.name, content::audience.name},
                   [&numbers](Job& job, Changes changes) { Commit{job, numbers}.send(changes); });
}

}  // namespace strake::replication
