strake_add_module(players
    arriving.cpp characters.cpp client_calls.cpp countdown.cpp door.cpp intent.cpp leaving.cpp
    listing.cpp moderation.cpp offline.cpp player.cpp players.cpp residence.cpp roll_call.cpp
    viewpoints.cpp)
target_link_libraries(module_players PRIVATE strake::token strake::wire)
