// Facts, in two properties of the world: one that clients are sent, and one that they are not.
#include <strake/plain_text.hpp>

#include "parts.hpp"

namespace strake::worldsim {
namespace {

constexpr auto secrets = state<std::map<std::string, Value>>("worldsim.secrets", Storage::durable);

void publish_fact(Job& job, std::string_view name, std::optional<View> given,
                  std::optional<bool> secret) {
    check_plain_text(name, max_fact_name, "a fact's name");
    const Value value = job.raise(publishing, name, Value{given.value_or(View{true})});
    if (flat_size(value) > max_fact_bytes) {
        refuse("too_large", "a fact's value may take ", max_fact_bytes, " bytes");
    }
    const Entity world = job.world();
    const bool is_secret = secret.value_or(!world.element(secrets.name, name).is_nil());
    const Name home = is_secret ? secrets.name : facts.name;
    const Name other = is_secret ? facts.name : secrets.name;
    const View old = world.element(home, name);
    if (old == value) return;
    if (old.is_nil() && world.get(home).size() >= max_facts) {
        refuse("too_many_facts", "there are ", max_facts, " facts already; retract some");
    }
    world.set_element(home, name, value);
    if (!world.element(other, name).is_nil()) world.set_element(other, name, View{});
    job.raise(fact_changed, name, true);
    nudge_stories(job);
}

bool retract_fact(Job& job, std::string_view name) {
    const Entity world = job.world();
    for (const Name& home : {facts.name, secrets.name}) {
        if (world.element(home, name).is_nil()) continue;
        world.set_element(home, name, View{});
        job.raise(fact_changed, name, false);
        nudge_stories(job);
        return true;
    }
    return false;
}

}  // namespace

View value_of_fact(const Job& job, std::string_view name) {
    const View known = job.world().element(facts.name, name);
    return known.is_nil() ? job.world().element(secrets.name, name) : known;
}

void provide_facts(Module& module) {
    module.declare(facts, secrets);
    module.declare(publishing);
    module.declare(fact_changed);
    module.provide(publish, publish_fact);
    module.provide(retract, retract_fact);
    module.provide(fact,
                   [](Job& job, std::string_view name) { return Value{value_of_fact(job, name)}; });
    module.provide(list_facts, [](Job& job) {
        return Value::map({{"public", to_value(job.world().get(facts))},
                           {"secret", to_value(job.world().get(secrets))}});
    });
}

}  // namespace strake::worldsim
