// The harness for GoogleTest:
//
//     TEST(Toll, IsRefusedFromAfar) {
//         Game game{{.config = "server.yaml"}};
//         Player ada{game};
//         EXPECT_REFUSED(ada.call("toll.pay", {keeper}), "too_far");
//     }
#pragma once

#include <iostream>

#include <gtest/gtest.h>

#include <strake/testing.hpp>
#include <strake/testing/player.hpp>

namespace strake {

// NOLINTBEGIN(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(const View& value, std::ostream* out) {
    *out << to_json(value);
}
inline void PrintTo(const Value& value, std::ostream* out) {
    *out << to_json(value);
}
// NOLINTEND(readability-identifier-naming)

namespace testing {

/// A world that judges the test when it ends. An unclean shutdown is a failure, as are divergences
/// and faults that the test has not taken. A test that has failed prints the world's log.
class Game : public World {
public:
    explicit Game(const Options& options) : World(options) {}
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() {
        if (!detail::shut_down(*this)) ADD_FAILURE() << "the world did not stop cleanly";
        for (const std::string& line : divergences()) {
            ADD_FAILURE() << line << "\nKeep state in properties, and use job.random and job.now.";
        }
        for (const std::string& line : faults()) ADD_FAILURE() << line;
        if (::testing::Test::HasFailure() || std::uncaught_exceptions() > 0)
            std::cout << "The world's log:\n" << log();
    }
};

}  // namespace testing
}  // namespace strake

#define EXPECT_REFUSED(statement, code) \
    EXPECT_EQ(::strake::testing::refusal_code([&] { statement; }), code)
