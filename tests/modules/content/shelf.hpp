// A world of content alone, for the tests of what a game declares.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>

#include <gtest/gtest.h>

#include <strake/testing.hpp>

namespace strake::testing {

class Shelf : public ::testing::Test {
public:
    /// Writes `game.yaml` and starts or restarts. `more` adds lines under `modules:`.
    void start(std::string_view game, std::string_view more = "");
    /// Expects that starting fails with exactly these errors, in this order. Each is how a line
    /// starts after the folder's name.
    void expect_errors(std::string_view game, std::initializer_list<std::string_view> expected,
                       std::string_view more = "");
    /// The error's message, or nothing.
    std::string reload(std::string_view game);
    /// An admin's call. The result is JSON or "code: message".
    std::string ask(std::string_view operation, std::initializer_list<std::pair<View, View>> args);
    std::int64_t make(std::string_view proto, View holder = {});
    std::string get(View entity, std::string_view property);
    std::string set(View entity, std::string_view property, View value);
    bool has_logged(std::string_view part) const;

    static std::string quests_file();
    static std::string with_quests();

    TempFolder folder;
    std::unique_ptr<World> world;
};

}  // namespace strake::testing
