strake_add_module(rounds
    content_check.cpp guards.cpp judge.cpp match.cpp phases.cpp roster.cpp rounds.cpp start.cpp
    stays.cpp)
