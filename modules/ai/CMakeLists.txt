strake_add_module(ai ai.cpp alarm.cpp attitudes.cpp errands.cpp fighting.cpp footwork.cpp npc.cpp
    orders.cpp perception.cpp strolling.cpp targets.cpp thinking.cpp)
target_link_libraries(module_ai PRIVATE strake::geometry)
# tests/e2e links edited copies of these files with the objects of the others.
set_property(SOURCE ai.cpp strolling.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
