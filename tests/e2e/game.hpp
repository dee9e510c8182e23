// The demo game as real processes, and a player that a test steers.
#pragma once

#include <optional>
#include <string>

#include <gtest/gtest.h>

#include <strake/client/client.hpp>
#include <strake/testing.hpp>

#include "support/server_process.hpp"

namespace e2e {
using namespace strake;

/// Logged in as a guest on construction.
class Player {
public:
    /// With the `token` of an earlier guest, comes back as that one.
    explicit Player(const std::string& data, View token = {});

    Id critter() const { return static_cast<Id>(login_["critter"].as_int()); }
    View token() const { return login_["token"]; }
    const client::Client& client() const { return client_; }

    /// Waits for the reply. Throws a refusal or the end of the connection as a Refusal.
    Value call(const Name& operation, std::initializer_list<View> args = {});
    /// How the mirror differs from the server's view, as JSON: `[]` if it does not.
    std::string differences();

private:
    Value await(const std::function<void(client::Client::OnReply)>& send);

    client::Client client_;
    Value login_;
};

/// The parameter names the map that is played on.
class Demo : public ::testing::TestWithParam<std::string> {
public:
    /// The demo's village, and another game's map, loaded by path from the public test files.
    static auto maps() { return ::testing::Values("village", "port"); }
    static std::string name_of(const ::testing::TestParamInfo<std::string>& info) {
        return info.param;
    }

protected:
    Demo();
    void SetUp() override;

    /// Also after a kill, on the same data.
    void start();
    /// Through the admin socket, which is far quicker than starting `strakectl`.
    Value ask(std::string_view operation,
              std::initializer_list<std::pair<View, View>> args = {}) const;
    Value entity(Id id) const { return ask("entities.get", {{"id", id}}); }
    /// It is loaded if need be.
    std::int64_t coins_of(Id holder) const;
    Id create_critter(std::string_view proto) const;
    /// Its entry in `modules.list`.
    Value module_named(std::string_view name) const;

    strake::testing::TempFolder folder;
    std::optional<support::ServerProcess> server;
    Id map = 0;
};

inline Id id_of(View value) {
    return static_cast<Id>(value.as_int());
}

}  // namespace e2e
