#include "repairs.hpp"

#include <filesystem>

#include "damage.hpp"
#include "survey.hpp"

namespace strake::persistence {
namespace {

constexpr TaskOperation<Value(std::optional<std::string>)> try_migrations{
    "storage.dry_run", {{"path"}, "What a start with these migration rules would change"}};

}  // namespace

const Repairs& provide_repairs(Module& module, Store& store) {
    auto& repairs = module.keep<Repairs>();
    const auto given = module.setting<std::string>("migrations", "");
    const std::string path = given.empty() ? given : module.resolve_path(given);
    try {
        repairs.rules = read_rules(path);
    } catch (const Refusal& cause) {
        module.reject_setting("migrations", cause.what());
    }
    repairs.max_damaged = damage_limit(module);
    repairs.dry_run = module.setting("dry_run", false);

    provide_damage(module, store);
    provide_salvage(module, store);
    const std::filesystem::path config_folder = module.resolve_path(".");
    provide_reading(
        module, try_migrations,
        [&store, &repairs, path, config_folder](Task& task,
                                                const std::optional<std::string>& file) {
            const auto rules = read_rules(file ? (config_folder / *file).string() : path);
            return Survey{task, store.snapshot(task), rules}.report(repairs.max_damaged);
        });
    return repairs;
}

}  // namespace strake::persistence
