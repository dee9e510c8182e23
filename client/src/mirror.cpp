#include <algorithm>

#include <strake/client/mirror.hpp>
#include <strake/internal/wire.hpp>

namespace strake::client {
namespace {

using EventKind = ViewEvent::Kind;

bool counts_as_default(View value) {
    return value.is_nil() || (value.kind() == Kind::map && value.size() == 0);
}

/// Returns what the property held.
Value exchange_value(MirroredEntity& entity, std::string_view property, Value value) {
    if (counts_as_default(value)) return entity.values.erase(property);
    return entity.values.set(property, std::move(value));
}

std::string describe_mirrored(const MirroredEntity* entity) {
    if (entity == nullptr) return "nothing";
    return to_json(
        Value::list({entity->type, entity->proto, entity->holder, entity->slot, entity->values}));
}

}  // namespace

bool Mirror::apply(View message) {
    events_.clear();
    gone_.clear();
    if (!dispatch(message)) return false;
    add_mode_changes();
    if (wire::tag_of(message) == wire::Tag::reset) {
        events_.push_back({EventKind::reset, self_, self()});
    }
    return true;
}

bool Mirror::dispatch(View message) {
    switch (wire::tag_of(message)) {
        case wire::Tag::set:
            if (message.at(0).as_int() >= wire::first_property_number) {
                set(message.at(1), message.at(0), message.at(2));
            } else {
                set(message.at(1), message.at(2), message.at(3));
            }
            return true;
        case wire::Tag::set_element:
            set_element(message.at(1), message.at(2), message.at(3), message.at(4));
            return true;
        case wire::Tag::enter:
            enter(read(message.at(1)));
            return true;
        case wire::Tag::leave:
            replace(subtree(decode<Id>(message.at(1))), {});
            return true;
        case wire::Tag::reset:
            reset(message);
            return true;
        case wire::Tag::properties:
            *table_ = PropertyTable{message.at(1)};
            return true;
        case wire::Tag::event: {
            const auto id = decode<Id>(message.at(1));
            events_.push_back({EventKind::happened, id, find(id),
                               decode<std::string>(message.at(2)), message.at(3)});
            return true;
        }
        default:
            return false;
    }
}

void Mirror::add_mode_changes() {
    const auto cause = std::ranges::find_if(events_, [&](const ViewEvent& event) {
        return event.id == self_ && event.changes(maps::modes);
    });
    if (cause == events_.end()) return;
    // The message has been applied, so it is too late to refuse a value of another shape.
    const auto as_map = [](View value) { return value.kind() == Kind::map ? value : View{}; };
    std::set<Id> targets;
    const auto add = [&](View key) {
        if (key.kind() == Kind::integer) targets.insert(static_cast<Id>(key.as_int()));
    };
    if (cause->key.is_nil()) {
        const View now = as_map(cause->entity->get(maps::modes.name));
        const View before = as_map(cause->value);
        for (const View either : {now, before}) {
            for (const auto entry : either.entries()) {
                if (now.find(entry.first) != before.find(entry.first)) add(entry.first);
            }
        }
    } else {
        add(cause->key);
    }
    for (const ViewEvent& event : events_) {
        if (event.kind == EventKind::appeared) targets.erase(event.id);
    }
    for (const Id id : targets) {
        if (const auto* target = find(id)) events_.push_back({EventKind::mode_changed, id, target});
    }
}

maps::Visibility Mirror::visibility(Id id) const {
    if (find(id) == nullptr) return maps::Visibility::none;
    if (self() == nullptr) return maps::Visibility::full;
    return self()->get(maps::modes, Entity{id}).value_or(maps::Visibility::full);
}

std::vector<std::string> Mirror::differences(View audit) const {
    std::vector<std::string> lines;
    const auto report = [&](Id id, const MirroredEntity* theirs) {
        lines.push_back(cat("entity ", id, ": the mirror has ", describe_mirrored(find(id)),
                            " and the server ", describe_mirrored(theirs)));
    };
    std::set<Id> listed;
    for (const MirroredEntity& theirs : read(audit.at(1))) {
        const MirroredEntity* ours = find(theirs.id);
        if (ours == nullptr || *ours != theirs) report(theirs.id, &theirs);
        listed.insert(theirs.id);
    }
    for (const auto& entry : entities_) {
        if (!listed.contains(entry.first)) report(entry.first, nullptr);
    }
    return lines;
}

const MirroredEntity* Mirror::find(Id id) const {
    const auto found = entities_.find(id);
    return found == entities_.end() ? nullptr : &found->second;
}

std::vector<const MirroredEntity*> Mirror::children(Id holder) const {
    std::vector<const MirroredEntity*> out;
    for (auto at = held_.lower_bound({holder, 0}); at != held_.end() && at->first == holder; ++at) {
        out.push_back(find(at->second));
    }
    return out;
}

const MirroredEntity* Mirror::holder_of(const MirroredEntity* held, std::string_view type) const {
    const MirroredEntity* holder = held == nullptr ? nullptr : find(held->holder);
    return holder != nullptr && holder->type == type ? holder : nullptr;
}

std::vector<MirroredEntity> Mirror::read(View list) const {
    std::vector<MirroredEntity> all;
    all.reserve(list.expect(Kind::list).size);
    for (const View whole : list.items()) {
        all.push_back({.id = decode<Id>(whole.at(0)),
                       .type = decode<std::string>(whole.at(1)),
                       .proto = decode<std::string>(whole.at(2)),
                       .holder = decode<Id>(whole.at(3)),
                       .slot = decode<std::string>(whole.at(4)),
                       .table = table_.get()});
        if (all.back().id == 0) refuse("bad_message", "no entity has the id 0");
        for (const auto [property, value] : whole.at(5).entries()) {
            const std::string_view name = table_->name_of(property);
            if (!name.empty()) exchange_value(all.back(), name, value);
        }
    }
    return all;
}

std::vector<Id> Mirror::subtree(Id root) const {
    if (!entities_.contains(root)) return {};
    std::vector<Id> all{root};
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const MirroredEntity* child : children(all[i])) {
            // Each has one holder, so a cycle can only lead back to the root.
            if (child->id != root) all.push_back(child->id);
        }
    }
    return all;
}

void Mirror::enter(std::vector<MirroredEntity> fresh) {
    if (fresh.empty()) refuse("bad_message", "an enter message lists no entity");
    // Any of them may come from elsewhere in the mirror, where it held other things.
    std::set<Id> listed;
    for (const MirroredEntity& entity : fresh) listed.insert(entity.id);
    std::vector<Id> old{listed.begin(), listed.end()};
    for (std::size_t i = 0; i < old.size(); ++i) {
        for (const MirroredEntity* child : children(old[i])) {
            if (!listed.contains(child->id)) old.push_back(child->id);
        }
    }
    replace(old, std::move(fresh));
}

void Mirror::reset(View message) {
    const auto self = decode<Id>(message.at(1));
    const bool keeps_game = message.at(3).as_bool();
    std::vector<MirroredEntity> fresh = read(message.at(2));
    std::vector<Id> old;
    for (const auto& [id, entity] : entities_) {
        if (entities_.contains(entity.holder) || (keeps_game && id == STRAKE_WORLD_ID)) continue;
        std::ranges::copy(subtree(id), std::back_inserter(old));
    }
    self_ = self;
    replace(old, std::move(fresh));
}

void Mirror::replace(const std::vector<Id>& old, std::vector<MirroredEntity> fresh) {
    std::set<Id> staying;
    for (const MirroredEntity& entity : fresh) staying.insert(entity.id);
    for (MirroredEntity& entity : fresh) put(std::move(entity));
    for (std::size_t i = old.size(); i-- > 0;) {
        if (staying.contains(old[i])) continue;
        const MirroredEntity& gone = gone_.insert(entities_.extract(old[i])).position->second;
        held_.erase({gone.holder, gone.id});
        events_.push_back({EventKind::disappeared, gone.id, &gone});
    }
}

void Mirror::put(MirroredEntity fresh) {
    const auto [at, is_new] = entities_.try_emplace(fresh.id);
    MirroredEntity& kept = at->second;
    const MirroredEntity old = std::exchange(kept, std::move(fresh));
    held_.erase({old.holder, kept.id});
    held_.emplace(kept.holder, kept.id);
    if (is_new) {
        events_.push_back({EventKind::appeared, kept.id, &kept});
        return;
    }
    if (old.holder != kept.holder || old.slot != kept.slot) {
        events_.push_back({EventKind::moved, kept.id, &kept, old.slot, {}, {}, old.holder});
    }
    const auto changed = [&](View name, View before) {
        events_.push_back({EventKind::changed, kept.id, &kept, decode<std::string>(name), before});
    };
    for (const auto [name, before] : old.values.entries()) {
        if (Value::search(kept.values, name) != before) changed(name, before);
    }
    for (const auto entry : kept.values.entries()) {
        if (Value::search(old.values, entry.first).is_nil()) changed(entry.first, {});
    }
}

void Mirror::set(View id, View property, View value) {
    const auto found = entities_.find(decode<Id>(id));
    const std::string_view name = table_->name_of(property);
    if (found == entities_.end() || name.empty()) return;
    MirroredEntity& entity = found->second;
    Value before = exchange_value(entity, name, value);
    if (Value::search(entity.values, name) == before) return;
    events_.push_back(
        {EventKind::changed, entity.id, &entity, std::string{name}, std::move(before)});
}

void Mirror::set_element(View id, View property, View key, View element) {
    const auto found = entities_.find(decode<Id>(id));
    const std::string_view name = table_->name_of(property);
    if (found == entities_.end() || name.empty()) return;
    MirroredEntity& entity = found->second;
    Value map = entity.values.erase(name);
    if (map.kind() != Kind::map) map = Value::map();
    Value before = element.is_nil() ? map.erase(key) : map.set(key, element);
    exchange_value(entity, name, std::move(map));
    if (before == element) return;
    events_.push_back(
        {EventKind::changed, entity.id, &entity, std::string{name}, std::move(before), key});
}

}  // namespace strake::client
