strake_add_module(worldsim
    bodies.cpp calendar.cpp conditions.cpp content_check.cpp director.cpp effects.cpp factions.cpp
    facts.cpp journeys.cpp minds.cpp records.cpp regions.cpp sites.cpp witnesses.cpp worldsim.cpp)
