// Remote consoles, and the Python example, which was written from docs/admin_protocol.md.
#include <filesystem>

#include "echo_server.hpp"
#include "support/paths.hpp"

namespace console_tests {
namespace {
using namespace strake;
using namespace support;
using ::testing::HasSubstr;

class Remote : public ::testing::Test {
protected:
    Outcome keygen(const std::string& name, const std::string& role) const {
        return run(program("strakectl", {"keygen", folder / (name + ".key"), role}));
    }

    std::string config_with_keys() const {
        folder.write("keys.yaml",
                     keygen("alice", "admin").output + keygen("wall", "viewer").output);
        keygen("stranger", "admin");
        return write_echo_config(folder, "admin_listen: 127.0.0.1:7401\nadmin_keys: keys.yaml\n");
    }

    Outcome as(const std::string& name, Words client, const Words& words) const {
        client.insert(client.end(), {patiently, "--server", address, "--key", server_key,
                                     "--identity", folder / (name + ".key")});
        client.insert(client.end(), words.begin(), words.end());
        return run(client);
    }

    strake::testing::TempFolder folder;
    ServerProcess server{config_with_keys(), folder / (std::string(120, 'd') + "/data")};
    std::string address{server.admin({"access.list"})["listen"].as_text()};
    std::string server_key = server.data() + "/admin.pub";
    Words ctl = program("strakectl");
    Words python{"/usr/bin/python3", source_path("examples/python/admin.py")};
};

TEST_F(Remote, AKeyWorksWithinItsRole) {
    EXPECT_EQ(as("alice", ctl, {"echo.back", "a.so"}).output, "path  a.so\n");
    server_key = server.admin({"access.list"})["server_key"].as_text();
    EXPECT_THAT(as("wall", ctl, {"top", "0.05"}).output, HasSubstr("echo.back"));
    const Outcome weak = as("wall", ctl, {"echo.back", "/a"});
    EXPECT_EQ(weak.exit_code, 1);
    EXPECT_THAT(weak.errors, HasSubstr("[forbidden]"));
    EXPECT_EQ(server.admin({"status"})["echo_calls"], 1);
    EXPECT_THAT(read_file(server.data() + "/audit.log", 1 << 20), HasSubstr("forbidden"));

    const std::string secret = read_file(folder / "alice.key", 100);
    EXPECT_EQ(std::filesystem::status(folder / "alice.key").permissions(),
              std::filesystem::perms{0600});
    EXPECT_EQ(keygen("alice", "admin").exit_code, 1);
    EXPECT_EQ(read_file(folder / "alice.key", 100), secret);
}

TEST_F(Remote, AKeyMayBeSavedAsPowerShellDoes) {
    std::string wide = "\xff\xfe";
    for (const char letter : read_file(folder / "alice.key", 100).substr(0, 64) + "\r\n") {
        wide += {letter, '\0'};
    }
    folder.write("wide.key", wide);
    EXPECT_THAT(as("wide", ctl, {"hello"}).output, HasSubstr("alice"));
}

TEST_F(Remote, EachWrongKeyHasItsOwnMessage) {
    const Outcome stranger = as("stranger", ctl, {"status"});
    EXPECT_EQ(stranger.exit_code, 1);
    EXPECT_THAT(stranger.errors,
                HasSubstr("does not allow your key; its admin_keys file must list " +
                          read_file(folder / "stranger.key.pub", 100).substr(0, 64)));
    folder.write("torn.key", "5b1c");
    EXPECT_THAT(as("torn", ctl, {"status"}).errors, HasSubstr("holds no key"));
    EXPECT_EQ(as("absent", ctl, {"status"}).exit_code, 2);
    server_key = folder / "stranger.key.pub";
    const Outcome impostor = as("alice", ctl, {"status"});
    EXPECT_EQ(impostor.exit_code, 3);
    EXPECT_THAT(impostor.errors, HasSubstr("--key is not the key"));
}

TEST_F(Remote, AnIndependentPythonClientNeedsOnlyTheProtocol) {
    Words local = python;
    local.insert(local.end(), {patiently, "--data", server.data(), "echo.back",
                               R"({"path": "/a", "at": [1, 2]})"});
    const Outcome outcome = run(local);
    EXPECT_EQ(outcome.output, "{\"at\": [1, 2], \"path\": \"/a\"}\n") << outcome.errors;
    EXPECT_EQ(as("alice", python, {"echo.count"}).output, "1\n");
    EXPECT_EQ(parse_json(as("wall", python, {"echo.count"}).output)["code"], "forbidden");
    EXPECT_EQ(parse_json(as("stranger", python, {"status"}).output)["code"], "wrong_key");
}

}  // namespace
}  // namespace console_tests
