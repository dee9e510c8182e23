// A stored world whose game changes, or whose records are spoilt, between two starts.
#pragma once

#include <functional>
#include <map>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "modules/persistence/ledger.hpp"
#include "support/server_process.hpp"

namespace ledger {
using strake::testing::failure_message;
using strake::testing::refusal_code;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class OldWorld : public ::testing::Test {
protected:
    /// Prototypes of `thing`, and the entries of `content.properties`.
    void define(const support::Words& prototypes, std::string_view properties = "");
    void write_rules(std::string_view rules) const { folder.write("rules.yaml", rules); }

    /// In this process; shuts any running world down first.
    void start();
    std::string start_failure();
    /// Runs the real program until it is ready, kills it, and starts again. Returns its log.
    std::string kill_and_restart();
    /// Stops the world, runs the real program, and kills it once `body` has returned.
    std::string run_and_kill(const std::function<void(support::ServerProcess&)>& body);
    support::Outcome run_program(const std::string& command, const support::Words& options = {});

    /// Without a holder, in the world.
    Id make(const Name& proto, Id holder = STRAKE_WORLD_ID);
    Id make_root(const Name& proto, Id holder);
    void set(Id id, std::string_view property, std::string_view yaml);
    /// As JSON.
    std::string get(Id id, std::string_view property);
    Value describe(Id id) { return world->admin("entities.get", {{"id", id}}); }
    std::string proto_of(Id id) { return std::string{describe(id)["proto"].as_text()}; }
    std::string where(Id id);
    void unload(Id id) { world->admin("storage.unload", {{"entity", id}}); }
    void load(Id id) { world->admin("storage.load", {{"id", id}}); }

    /// These stop the world. `edit` gets a row's bytes, and deletes it by leaving none.
    std::map<std::string, std::string> stored_keys();
    void edit_bytes(Id id, const std::function<void(std::string&)>& edit);
    void edit_row(Id id, std::string_view field, View value);

    static std::string test_module(std::string_view name);

    strake::testing::TempFolder folder;
    /// More settings of `persistence`, each after a comma.
    std::string settings;
    /// More lines under `modules`.
    std::string modules;
    std::optional<strake::testing::World> world;

private:
    std::string config() const;
};

}  // namespace ledger
