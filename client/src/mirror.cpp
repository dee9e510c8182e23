#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/client/mirror.hpp>
#include <strake/wire.hpp>

namespace strake::client {
namespace {

void set_value(MirroredEntity& entity, std::string_view property, Value value) {
    if (value.is_nil() || (value.kind() == Kind::map && value.size() == 0)) {
        entity.values.erase(property);
    } else {
        entity.values.set(property, std::move(value));
    }
}

void set_element(MirroredEntity& entity, std::string_view property, View key, View element) {
    Value map = entity.values.erase(property);
    if (map.kind() != Kind::map) map = Value::map();
    if (element.is_nil()) {
        map.erase(key);
    } else {
        map.set(key, element);
    }
    set_value(entity, property, std::move(map));
}

MirroredEntity read_whole(View enter) {
    MirroredEntity entity{.id = decode<Id>(enter.at(1)),
                          .type = decode<std::string>(enter.at(2)),
                          .proto = decode<std::string>(enter.at(3)),
                          .holder = decode<Id>(enter.at(4)),
                          .slot = decode<std::string>(enter.at(5))};
    for (const auto [property, value] : enter.at(6).entries()) {
        set_value(entity, property.as_text(), value);
    }
    return entity;
}

std::string describe(const MirroredEntity* entity) {
    if (entity == nullptr) return "nothing";
    return to_json(
        Value::list({entity->type, entity->proto, entity->holder, entity->slot, entity->values}));
}

}  // namespace

std::optional<Cell> MirroredEntity::cell_at(Millis now) const {
    if (const auto walk = get(critters::plan)) return walk->cell_at(now);
    return get(maps::position);
}

bool Mirror::apply(View message) {
    const wire::Tag tag = wire::tag_of(message);
    if (tag == wire::Tag::reset) {
        *this = {};
        self_ = decode<Id>(message.at(1));
    } else if (tag == wire::Tag::enter) {
        enter(read_whole(message));
    } else if (tag == wire::Tag::leave) {
        leave(decode<Id>(message.at(1)));
    } else if (tag == wire::Tag::set || tag == wire::Tag::set_element) {
        const auto found = entities_.find(decode<Id>(message.at(1)));
        if (found == entities_.end()) return true;
        if (tag == wire::Tag::set) {
            set_value(found->second, message.at(2).as_text(), message.at(3));
        } else {
            set_element(found->second, message.at(2).as_text(), message.at(3), message.at(4));
        }
    } else {
        return false;
    }
    return true;
}

std::vector<std::string> Mirror::differences(View audit) const {
    std::vector<std::string> lines;
    const auto report = [&](Id id, const MirroredEntity* theirs) {
        lines.push_back(cat("entity ", id, ": the mirror has ", describe(find(id)),
                            " and the server ", describe(theirs)));
    };
    std::set<Id> listed;
    for (const View whole : audit.at(1).items()) {
        const MirroredEntity theirs = read_whole(whole);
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

const MirroredEntity* Mirror::map() const {
    return self() == nullptr ? nullptr : find(self()->holder);
}

std::vector<const MirroredEntity*> Mirror::children(Id holder) const {
    std::vector<const MirroredEntity*> out;
    for (auto at = held_.lower_bound({holder, 0}); at != held_.end() && at->first == holder; ++at) {
        out.push_back(find(at->second));
    }
    return out;
}

void Mirror::enter(MirroredEntity entity) {
    MirroredEntity& kept = entities_[entity.id];
    held_.erase({kept.holder, entity.id});
    held_.emplace(entity.holder, entity.id);
    kept = std::move(entity);
}

void Mirror::leave(Id id) {
    std::vector<Id> leaving{id};
    while (!leaving.empty()) {
        const auto gone = entities_.extract(leaving.back());
        leaving.pop_back();
        if (gone.empty()) continue;
        held_.erase({gone.mapped().holder, gone.key()});
        for (const MirroredEntity* child : children(gone.key())) leaving.push_back(child->id);
    }
}

}  // namespace strake::client
