add_library(game_frontend STATIC null_frontend.cpp)
target_include_directories(game_frontend PUBLIC "${PROJECT_SOURCE_DIR}/client")
target_link_libraries(game_frontend PUBLIC strake::sdk)
