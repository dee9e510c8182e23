// The ledger game on the real storage module.
#pragma once

#include <filesystem>
#include <limits>
#include <map>

#include <gtest/gtest.h>

#include <strake/files.hpp>
#include <strake/testing.hpp>

#include "ledger.hpp"
#include "support/paths.hpp"

namespace ledger {
using strake::testing::failure_message;
using strake::testing::refusal_code;
using strake::testing::TempFolder;
using strake::testing::World;
namespace fs = std::filesystem;

inline constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();

class Persistence : public ::testing::Test {
protected:
    Persistence() { start(); }

    static std::string test_module(std::string_view name) {
        return support::build_path(cat("tests/modules/persistence/", name, ".so"));
    }
    /// Shuts any running world down first.
    void start(std::string_view persistence = "{}", std::string_view prototype = "gem") {
        world.reset();
        world.emplace(folder, cat("modules:\n  persistence: ", persistence, "\n  ledger: {file: '",
                                  test_module("ledger"), "', prototype: ", prototype, "}\n"));
    }
    std::string start_failure() {
        return failure_message([&] { start(); });
    }

    Id make_stored(const EntityType& type = box, const Name& proto = {}) {
        return world->run([&](Job& job) { return job.create(type, proto, job.world()).id(); });
    }
    /// Returns once it is on disk.
    void ring_durably(Id id) { world->admin("ledger.ring", {{"entity", id}}); }
    template <class T>
    T get(Id id, const Property<T>& property) {
        return world->run([&](Job& job) { return job.entity(id).get(property); });
    }
    bool exists(Id id) {
        return world->run([&](Job& job) { return job.entity(id).exists(); });
    }
    Id holder_of(Id id) {
        return world->run([&](Job& job) { return job.entity(id).describe().holder; });
    }

    std::map<std::string, std::string> stored_files() const {
        std::map<std::string, std::string> files;
        for (const auto& file : fs::directory_iterator{folder / "data/world"}) {
            files[file.path()] = read_file(file.path(), any_size);
        }
        return files;
    }

    TempFolder folder;
    std::optional<World> world;
};

}  // namespace ledger
