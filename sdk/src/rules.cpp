#include <strake/api/content/rules.hpp>

namespace strake::content {

std::vector<Rule> Rules::of(const EntityType& type) const {
    std::vector<Rule> found;
    for (const auto [name, described] : all_.entries()) {
        if (described["type"] == type.name.view()) found.emplace_back(name.as_text(), described);
    }
    return found;
}

std::optional<Rule> Rules::find(std::string_view name) const {
    const View described = Value::search(all_, name);
    return described.is_nil() ? std::nullopt : std::optional{Rule{name, described}};
}

std::optional<Rule> Rules::expect(const Rule& rule, const Name& key, std::string_view named,
                                  const EntityType& type) {
    std::optional<Rule> found = find(named);
    if (found && found->type() == type.name.view()) return found;
    std::vector<std::string> fitting;
    for (const Rule& each : of(type)) fitting.emplace_back(each.name());
    reject(rule, "has '", printable(named), "' in '", key, "', which is no ", type.name,
           " prototype", did_you_mean(named, fitting));
    return std::nullopt;
}

void check_with(Module& module, std::string_view name, std::function<void(Rules&)> check) {
    const auto run = [check = std::move(check)](Task& /*task*/, View all) {
        Rules rules{all};
        check(rules);
        if (!rules.errors().empty()) refuse("bad_content", join(rules.errors(), "\n"));
    };
    const std::string& task_name = module.keep<std::string>(cat(name, check_content_suffix));
    module.provide(TaskOperation<void(View)>{task_name}, run);
    // Content that was read while the module was absent has not been checked.
    module.on_prepare([run](Task& task) {
        if (task.host().has(describe.name)) run(task, task.call(describe));
    });
}

}  // namespace strake::content
