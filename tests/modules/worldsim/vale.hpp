// A world of two maps, `town` and `moor`, with worldsim and the content that a test adds.
#pragma once

#include <gmock/gmock.h>

#include <strake/api/worldsim.hpp>
#include <strake/testing/game.hpp>

namespace strake::testing {
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Lines = std::vector<std::string>;

/// Both maps are 100 by 10 and open, but for a wall in column 10 from row 0 to row 3. Players start
/// on the map `lobby`.
class Vale : public ::testing::Test {
protected:
    struct Extras {
        /// It may call `note(text)`.
        std::string script{};
        /// Entries under `modules`.
        std::string modules{};
        std::string settings{};
        bool twice = true;
    };

    void start(std::string_view content) { start(content, {}); }
    void start(std::string_view content, const Extras& extras);
    /// Replaces what `start` was given, and reloads it.
    void edit(std::string_view content);
    /// Goes on from the files as they are now, as after a kill.
    void crash();

    /// With positional arguments, as the console. The world settles before and after.
    Value ask(std::string_view operation, std::initializer_list<View> args = {});
    std::int64_t number(std::string_view operation, std::initializer_list<View> args = {}) {
        return ask(operation, args).as_int();
    }
    Value get(Id entity, std::string_view property) {
        return ask("content.get", {entity, property});
    }
    Id map(std::string_view name) { return id_of(ask("maps.find", {name})); }
    /// In `town`.
    Id spawn(std::string_view proto, Cell at);
    void put(Id critter, std::string_view on, Cell at);
    Id holder_of(Id entity);
    Cell cell_of(Id entity) { return decode<Cell>(get(entity, "maps.cell")); }
    /// Wherever they are.
    std::vector<Id> all_of(std::string_view proto);
    /// What scripts have noted since the last call.
    Lines notes();
    std::int64_t jobs_in(Millis span);

    static Id id_of(View value) { return static_cast<Id>(value.as_int()); }

    /// Set it before `start`, for a test that needs the disk.
    bool stored = false;
    TempFolder folder;
    std::optional<Game> game;

private:
    World::Options options_;
};

}  // namespace strake::testing
