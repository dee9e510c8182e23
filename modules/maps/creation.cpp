#include "creation.hpp"

#include <algorithm>

#include <unistd.h>

#include "files/map_file.hpp"
#include "placement.hpp"

namespace strake::maps {
namespace {

constexpr std::int64_t max_spawn_count = 10'000;

constexpr TaskOperation<Resource(std::string)> read_grid{grid.loader};
constexpr TaskOperation<std::vector<Spawn>(std::string)> read_spawns{drawn_spawns.loader};
constexpr TaskOperation<std::vector<std::string>()> required_keys{"maps.required_keys"};
constexpr TaskOperation<Entity(std::string, std::optional<Entity>)> create_from_console{
    create.name, create.about};

/// A job may run again, so what it has to say is logged by a job that follows its commit.
constexpr Operation<void(std::string)> log_warning{"maps.log_warning"};

std::string key_of(std::string_view proto) {
    return cat("maps.generated:", proto);
}

std::optional<Area> area_of(const Spawn& spawn) {
    if (!spawn.at) {
        if (spawn.to) refuse("bad_spawn", "it has 'to' but no 'at'");
        return std::nullopt;
    }
    const Cell a = *spawn.at;
    const Cell b = spawn.to.value_or(a);
    return Area{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

void spawn_one(Job& job, Entity map, std::string_view proto, Cell at,
               std::optional<std::int64_t> amount) {
    job.raise(spawning, map, proto, at, amount);
    const auto is_it = [&](Entity entity) { return entity.proto() == Name{proto}; };
    if (std::ranges::none_of(job.call(near, map, at, 0), is_it)) {
        refuse("unknown_prototype", "no module has such a prototype to put on a map");
    }
}

/// An operation, so that a spawn that fails is undone as a whole.
constexpr Operation<void(Entity, Spawn)> spawn_all{"maps.spawn_all"};

void spawn_each(Job& job, Entity map, const Spawn& spawn) {
    const std::int64_t count = spawn.count.value_or(1);
    if (count < 0 || count > max_spawn_count) {
        refuse("bad_spawn", "its count of ", count, " is not from 0 to ", max_spawn_count);
    }
    const std::optional<Area> area = area_of(spawn);
    for (std::int64_t made = 0; made < count; ++made) {
        const std::optional<Cell> at = find_free_cell(job, map, area);
        if (!at) refuse("blocked", "none of its cells is open");
        spawn_one(job, map, spawn.proto.name, *at, spawn.amount);
    }
}

void populate(Job& job, Entity map, std::string_view source, const std::vector<Spawn>& wanted) {
    for (const Spawn& spawn : wanted) {
        try {
            job.call(spawn_all, map, spawn);
        } catch (const Refusal& cause) {
            job.post({}, log_warning,
                     cat(source, ": the spawn of '", spawn.proto.name, "'",
                         spawn.at ? " at " + to_text(*spawn.at) : "", " is inert: ", cause.what()));
        }
    }
}

Entity create_from_prototype(Job& job, std::string_view proto, std::optional<Entity> location) {
    if (job.prototype(type, proto).get(grid).hash.empty()) {
        refuse("no_terrain", "map prototype '", proto, "' needs maps.grid, a map file's path");
    }
    const Entity map = job.create(type, proto, location);
    populate(job, map, proto, map.get(spawns));
    populate(job, map, proto, map.get(drawn_spawns));
    return map;
}

Entity find_generated(Job& job, std::string_view proto, std::optional<Entity> /*location*/) {
    const std::optional<Entity> map = job.lookup(key_of(proto));
    if (!map) {
        refuse("unknown_map", "no map was generated from '", proto,
               "'; list it in the setting maps.generate");
    }
    return *map;
}

void generate(Job& job, const std::string& proto) {
    if (job.lookup(key_of(proto))) return;
    const Entity map = job.call(create, proto);
    map.set_storage_root();
    map.claim(key_of(proto));
}

/// Lets `strake check` find a name that would fail at the start.
void check_generated(Task& task, const std::vector<std::string>& wanted) {
    const Value schema = task.call(describe_schema);
    std::vector<std::string> known;
    for (const View proto : schema["prototypes"].items()) {
        if (proto["type"] == type.name.view()) known.emplace_back(proto["name"].as_text());
    }
    for (const std::string& proto : wanted) {
        if (std::ranges::find(known, proto) != known.end()) continue;
        refuse("unknown_prototype", "the setting maps.generate names '", proto,
               "', which is no map prototype", did_you_mean(proto, known));
    }
}

void warn_of(const Task& task, const std::vector<std::string>& warnings) {
    for (const std::string& line : warnings) task.host().warn(line);
}

std::string grid_from(const map_files::MapData& file) {
    return make_grid(file.geometry, file.width, file.height, file.terrain);
}

std::vector<Spawn> spawns_from(const map_files::MapData& file) {
    std::vector<Spawn> all;
    all.reserve(file.spawns.size());
    for (const map_files::Spawn& spawn : file.spawns) {
        all.push_back({{spawn.proto}, spawn.count, spawn.amount, spawn.at, spawn.to});
    }
    return all;
}

class Files {
public:
    explicit Files(Module& module)
        : config_folder_(module.resolve_path("")),
          conventions_(map_files::read_conventions(module)) {}

    /// Content loads it again at each start, so it need not be stored.
    Resource load_grid(Task& task, const std::string& path) const {
        const map_files::MapData file = read_map_file(path, conventions_);
        warn_of(task, file.warnings);
        return task.host().put_resource(grid_from(file), false);
    }

    std::vector<Spawn> load_spawns(Task& /*task*/, const std::string& path) const {
        map_files::MapData file = read_map_file(path, conventions_);
        return spawns_from(file);
    }

    Entity create_map(Task& task, const std::string& source, std::optional<Entity> location) const {
        try {
            return task.call(create, source, location);
        } catch (const Refusal& cause) {
            const bool may_be_path = source.find_first_of("./") != std::string::npos;
            if (cause.code() != "unknown_prototype" || !may_be_path) throw;
        }
        const map_files::MapData file = read_map_file(locate(source), conventions_);
        warn_of(task, file.warnings);
        const Resource resource = task.host().put_resource(grid_from(file), true);
        return Entity{task.run([&](Job& job) {
            const Entity map = job.create(type);
            map.set(grid, resource);
            populate(job, map, source, spawns_from(file));
            return map.id();
        })};
    }

private:
    /// From the server's working folder, or failing that from the config's.
    std::string locate(const std::string& path) const {
        const std::string by_config = config_folder_ + path;
        const auto exists = [](const std::string& file) {
            return ::access(file.c_str(), F_OK) == 0;
        };
        return !path.starts_with('/') && !exists(path) && exists(by_config) ? by_config : path;
    }

    std::string config_folder_;
    map_files::Conventions conventions_;
};

}  // namespace

void provide_creation(Module& module) {
    module.declare(type, grid, spawns, drawn_spawns);
    module.define(location_type);
    module.declare(location_type, location_maps);
    module.declare(kept);
    module.declare(spawning);
    module.declare(stocking);
    module.declare(turning);
    module.declare(choosing_refuge);
    module.declare(stranded);
    module.declare(generating);
    module.declare(location_init);
    module.declare(location_finish);
    module.declare(map_init);
    module.declare(map_finish);
    module.declare(map_added);
    module.declare(map_removed);

    module.provide(create, create_from_prototype);
    module.provide(find, find_generated);
    module.provide(required_keys, [](Task&) { return std::vector{std::string{grid.name.view()}}; });
    module.provide(spawn_all, spawn_each);
    module.provide(log_warning, [](Job& job, const std::string& line) { job.host().warn(line); });

    const Files& files = module.keep<Files>(module);
    module.provide(read_grid, std::bind_front(&Files::load_grid, &files));
    module.provide(read_spawns, std::bind_front(&Files::load_spawns, &files));
    module.provide(create_from_console, std::bind_front(&Files::create_map, &files));

    const auto wanted = module.setting<std::vector<std::string>>("generate", {});
    if (wanted.empty()) return;
    module.needs(content::api);
    module.on_prepare([wanted](Task& task) { check_generated(task, wanted); });
    module.on_boot([wanted](Task& task) {
        for (const std::string& proto : wanted) task.run([&](Job& job) { generate(job, proto); });
    });
}

}  // namespace strake::maps
