#include "directory.hpp"

#include <algorithm>

#include <strake/api/storage.hpp>

namespace strake::maps {
namespace {

/// Of a location: each map's prototype or, without one, its file's stem. A warp thus locks no map
/// but its target.
constexpr MapProperty<Entity, std::string> members{
    "maps.members", Audience::server, Storage::durable, {}, content::forbidden};
/// Of the world: `generating` has been raised.
constexpr Property<bool> world_generated{
    "maps.generated", Audience::server, Storage::durable, {}, content::forbidden};

std::string proto_key(std::string_view proto) {
    return cat("maps.generated:", proto);
}

/// A hash, since a stem may be longer than a key.
std::string stem_key(std::string_view stem) {
    return cat("maps.stem:", Name::hash_of(stem));
}

/// What has been unloaded keeps its keys.
std::optional<Entity> live_claimant(Job& job, const std::string& key) {
    const std::optional<Entity> found = job.lookup(key);
    return found && found->exists() ? found : std::nullopt;
}

std::optional<Entity> location_of(Entity map) {
    const std::optional<Entity> holder = map.holder();
    return holder && holder->is(location_type) ? holder : std::nullopt;
}

bool has_stem(Job& job, const std::string& proto, std::string_view stem) {
    if (!content::has_prototype(job, type, proto)) return false;
    return Layout{job.host().resource(job.prototype(type, proto).get(grid))}.stem() == stem;
}

std::optional<Entity> find_in(Job& job, Entity location, std::string_view name) {
    const auto all = location.get(members);
    for (const auto& [map, known_as] : all) {
        if (known_as == name) return map;
    }
    for (const auto& [map, known_as] : all) {
        if (has_stem(job, known_as, name)) return map;
    }
    return std::nullopt;
}

Entity find_named(Job& job, std::string_view proto, std::optional<Entity> location) {
    if (location) {
        const std::optional<Entity> map = find_in(job, location->expect(location_type), proto);
        if (!map) refuse("unknown_map", "location ", location->id(), " has no map '", proto, "'");
        return *map;
    }
    const std::optional<Entity> found = job.lookup(proto_key(proto));
    if (!found) {
        refuse("unknown_map", "no map was generated from '", proto,
               "'; list it in the setting maps.generate");
    }
    return *found;
}

/// Of two maps with one name, the first keeps it.
void claim_names(Job& job, Entity map) {
    const std::string_view stem = Instance::of(job, map).layout().stem();
    for (const std::string& key : {proto_key(map.proto().view()), stem_key(stem)}) {
        if (!job.lookup(key)) map.claim(key);
    }
}

bool is_generated(Job& job, Entity place) {
    return job.lookup(proto_key(place.proto().view())) == place;
}

/// Otherwise the next start would leave it on disk, with any players that a crash left in it.
void stay_loaded(Job& job, Entity entity, std::optional<Id> /*former_holder*/) {
    if (!entity.exists() || !(entity.is(type) || entity.is(location_type))) return;
    if (is_generated(job, entity)) entity.reset(storage::on_demand);
}

/// So that one that was destroyed can be replaced.
void name_if_generated(Job& job, Entity location, Entity map) {
    const auto is_this = [&](const content::Reference& one) {
        return one.name == map.proto().view();
    };
    if (std::ranges::any_of(location.get(location_maps), is_this) && is_generated(job, location)) {
        claim_names(job, map);
    }
}

void generate(Job& job, const std::string& proto) {
    if (job.lookup(proto_key(proto))) return;
    if (content::has_prototype(job, type, proto)) {
        const Entity map = job.call(create, proto);
        map.set_storage_root();
        claim_names(job, map);
        return;
    }
    const Entity location = job.call(create_location, proto);
    location.set_storage_root();
    location.claim(proto_key(proto));
    for (const Entity map : location.children(type)) claim_names(job, map);
}

void announce_new_world(Job& job) {
    if (job.world().get(world_generated)) return;
    job.world().set(world_generated, true);
    job.raise(generating);
}

}  // namespace

void join_location(Job& job, Entity map) {
    const std::optional<Entity> location = location_of(map);
    if (!location) return;
    const std::string_view proto = map.proto().view();
    location->set(members, map,
                  std::string{proto.empty() ? Instance::of(job, map).layout().stem() : proto});
    name_if_generated(job, *location, map);
    job.raise(map_added, *location, map);
}

void leave_location(Job& job, Entity map) {
    const std::optional<Entity> location = location_of(map);
    if (!location) return;
    job.raise(map_removed, *location, map);
    location->erase(members, map);
}

std::optional<Entity> find_generated(Job& job, std::string_view proto) {
    return live_claimant(job, proto_key(proto));
}

std::optional<Entity> find_from(Job& job, Entity map, std::string_view name) {
    if (name.empty() || map.proto().view() == name) return map;
    if (const std::optional<Entity> location = location_of(map)) {
        if (const std::optional<Entity> sibling = find_in(job, *location, name)) return sibling;
    }
    if (Instance::of(job, map).layout().stem() == name) return map;
    const std::optional<Entity> generated = find_generated(job, name);
    return generated && generated->is(type) ? generated : live_claimant(job, stem_key(name));
}

void check_setting(View schema, std::string_view setting, const std::string& proto,
                   std::initializer_list<EntityType> types) {
    std::vector<std::string> known;
    std::vector<std::string> kinds;
    kinds.reserve(types.size());
    for (const EntityType& wanted : types) {
        kinds.emplace_back(wanted.name.view());
        for (const View one : schema["prototypes"].items()) {
            if (one["type"] == wanted.name.view()) known.emplace_back(one["name"].as_text());
        }
    }
    if (std::ranges::find(known, proto) != known.end()) return;
    refuse("unknown_prototype", "the setting maps.", setting, " names '", proto, "', which is no ",
           join(kinds, " or "), " prototype", did_you_mean(proto, known));
}

void provide_directory(Module& module, const std::vector<std::string>& generated) {
    module.declare(location_type, members);
    module.declare(world_generated);
    module.declare(storage::on_demand);
    module.declare(generating);
    module.declare(map_added);
    module.declare(map_removed);
    module.provide(find, find_named);
    module.on(storage::loaded, stay_loaded);
    module.on_boot([generated](Task& task) {
        for (const std::string& proto : generated)
            task.run([&](Job& job) { generate(job, proto); });
        task.run(announce_new_world);
    });
    if (generated.empty()) return;
    module.needs(content::api);
    module.on_prepare([generated](Task& task) {
        const Value schema = task.call(describe_schema);
        for (const std::string& proto : generated) {
            check_setting(schema, "generate", proto, {type, location_type});
        }
    });
}

}  // namespace strake::maps
