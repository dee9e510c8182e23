// What the parts of the module declare, and the little that they share.
#pragma once

#include <optional>
#include <string_view>

#include <strake/api/content/rules.hpp>
#include <strake/api/worldsim.hpp>
#include <strake/attempt.hpp>
#include <strake/module.hpp>

namespace strake::worldsim {

void provide_calendar(Module& module);
void provide_factions(Module& module);
void provide_facts(Module& module);
void provide_minds(Module& module);
void provide_witnesses(Module& module);
void provide_travel(Module& module);
void provide_director(Module& module);
void check_content(content::Rules& rules);

/// For what only running code may set.
template <class T>
constexpr Property<T> state(Name name, Storage storage) {
    return {name, Audience::server, storage, {}, content::forbidden};
}

/// Nothing if content has no such rule, or has it no longer.
inline std::optional<Prototype> find_rule(const Job& job, const EntityType& type,
                                          std::string_view name) {
    if (name.empty() || job.call(content::type_of, name) != type.name.view()) return std::nullopt;
    return job.prototype(type, name);
}

/// Runs `body` whenever this module starts and whenever content has changed.
inline void on_new_rules(Module& module, void (*body)(Job&)) {
    module.on_activate([body](Task& task) { task.run(body); });
    module.on(schema_changed, body);
}

std::vector<DayPhase> default_day_phases();
Time time_now(const Job& job);

/// 0 unless both are factions.
std::int64_t relation_between(const Job& job, std::string_view faction, std::string_view other);

/// Nil if it is none.
View value_of_fact(const Job& job, std::string_view name);

/// Has every story look at its conditions, once this job has committed. It locks the world.
void nudge_stories(Job& job);

void copy_memories(Entity from, Entity to);

}  // namespace strake::worldsim
