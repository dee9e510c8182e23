// What ai.cpp puts together.
#pragma once

#include <strake/api/ai.hpp>
#include <strake/api/maps/instances.hpp>
#include <strake/module.hpp>

namespace strake::ai {

/// Apart from the rest of the mind, so that one read tells whether there is anything to do.
inline constexpr Property<Activity> activity{"ai.activity", Audience::server, Storage::lazy,
                                             Activity::none, content::forbidden};

/// Whether it looks about by itself.
constexpr bool is_watchful(Behaviour kind) {
    return kind != Behaviour::none && kind != Behaviour::wander;
}
constexpr bool is_fighter(Behaviour kind) {
    return is_watchful(kind) && kind != Behaviour::flee;
}

/// Perhaps sets an idle critter off for a cell near its home.
void stroll(Job& job, Entity critter);
/// Looks about on behalf of an idle critter. True if it has something to do now.
bool finds_occupation(Job& job, Entity critter);
/// The system's turn for a critter that has an activity.
void attend(Job& job, Entity critter);

void provide_keys(Module& module);
void provide_attitudes(Module& module);
void provide_thinking(Module& module);
void provide_errands(Module& module);
void provide_alarm(Module& module);
void provide_orders(Module& module);

}  // namespace strake::ai
