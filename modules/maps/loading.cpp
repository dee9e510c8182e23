// Reads map files into resources, for content and for the console, and places what is imported.
#include <filesystem>
#include <fstream>

#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/source.hpp>
#include <strake/api/storage/importing.hpp>

#include "files/map_file.hpp"
#include "lifecycle.hpp"
#include "parts.hpp"
#include "spawns.hpp"
#include "warps.hpp"

namespace strake::maps {
namespace {

constexpr TaskOperation<Resource(std::string)> read_grid{grid.loader};
constexpr TaskOperation<std::vector<std::string>()> required_keys{"maps.required_keys"};
constexpr TaskOperation<Entity(std::string, std::optional<Entity>)> create_from_console{
    create.name, create.about};

class Loader {
public:
    explicit Loader(Module& module)
        : config_folder_(module.resolve_path("")),
          data_folder_(module.data_folder()),
          conventions_(map_files::read_conventions(module)) {}

    Resource load(Task& task, const std::string& path, bool stored) const {
        const map_files::MapData data = read_map_file(path, conventions_);
        for (const std::string& line : data.warnings) task.host().warn(line);
        const std::string stem = printable(std::filesystem::path{path}.stem().string());
        try {
            Resource layout = task.host().put_resource(make_layout(data, stem), stored);
            note_source(layout, path);
            return layout;
        } catch (const Refusal& cause) {
            refuse(cause.code(), printable(path), ": ", cause.what());
        }
    }

    Entity create_map(Task& task, const std::string& source, std::optional<Entity> location) const {
        try {
            return task.call(create, source, location);
        } catch (const Refusal& cause) {
            const bool may_be_path = source.find_first_of("./") != std::string::npos;
            if (cause.code() != "unknown_prototype" || !may_be_path) throw;
        }
        const Resource resource = load(task, locate(source), true);
        return Entity{task.run([&](Job& job) {
            std::optional<Entity> holder;
            if (location) holder = job.entity(location->id()).expect(location_type);
            const Entity map = job.create(type, {}, holder);
            map.set(grid, resource);
            warn_later(job, dangling_warps(job, map));
            initialise(job, map);
            return map.id();
        })};
    }

private:
    /// Without the note a local client only draws the map more plainly, so a failure is no error.
    void note_source(const Resource& layout, const std::string& path) const {
        const std::filesystem::path note = source_note(data_folder_, layout);
        std::error_code ignored;
        std::filesystem::create_directory(note.parent_path(), ignored);
        std::ofstream{note} << std::filesystem::absolute(path, ignored).native();
    }

    /// From the server's working folder, or failing that from the config's.
    std::string locate(const std::string& path) const {
        const std::string by_config = config_folder_ + path;
        const auto exists = [](const std::string& file) {
            std::error_code ignored;
            return std::filesystem::exists(file, ignored);
        };
        return !path.starts_with('/') && !exists(path) && exists(by_config) ? by_config : path;
    }

    std::string config_folder_;
    std::string data_folder_;
    map_files::Conventions conventions_;
};

void place_imported(Job& job, Entity entity, std::optional<Entity> holder) {
    if (!entity.exists() || entity.holder()) return;
    if (holder && holder->is(type)) job.call(place, entity, *holder);
}

}  // namespace

void provide_loading(Module& module) {
    const Loader& loader = module.keep<Loader>(module);
    module.declare(type, grid);
    module.on(storage::placing, place_imported);
    module.provide(required_keys, [](Task&) { return std::vector{std::string{grid.name.view()}}; });
    // Content loads it again at each start, so it need not be stored.
    module.provide(read_grid, [&loader](Task& task, const std::string& path) {
        return loader.load(task, path, false);
    });
    module.provide(create_from_console, std::bind_front(&Loader::create_map, &loader));
}

}  // namespace strake::maps
