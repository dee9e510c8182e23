strake_add_module(players characters.cpp players.cpp)
