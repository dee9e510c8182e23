strake_add_module(actions
    actions.cpp disturbances.cpp gathering.cpp pulling.cpp pushing.cpp regrowth.cpp riding.cpp
    slips.cpp ties.cpp use.cpp work.cpp)
target_link_libraries(module_actions PRIVATE strake::geometry)
