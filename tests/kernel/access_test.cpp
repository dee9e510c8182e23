// Who may do what, and the record of it.
#include <filesystem>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/internal/tcp.hpp>
#include <strake/msgpack.hpp>

#include "desk.hpp"
#include "kernel/admin/backlogs.hpp"
#include "kernel/server.hpp"
#include "support/process.hpp"

namespace support {
namespace {

using namespace strake;

std::string key_line(std::string_view name, std::string_view role, const CurveKeys& keys) {
    return cat(name, ": {role: ", role, ", key: '", keys.public_key, "'}\n");
}

class Remote : public ::testing::Test {
protected:
    TempFolder outside;
    const CurveKeys alice;
    const CurveKeys mo;
    const CurveKeys vic;
    const std::string keys = outside.write("keys.yaml", key_line("alice", "admin", alice) +
                                                            key_line("mo", "moderator", mo) +
                                                            key_line("vic", "viewer", vic));
    Desk desk{cat("workers: 2\nadmin_listen: 0\nadmin_keys: '", keys, "'")};
    const Value door = desk.console.call("access.list");
};

TEST_F(Remote, AWrongKeyOrNoneIsRefusedAtTheHandshake) {
    const CurveKeys unknown;
    for (const CurveKeys* offered : {&unknown, static_cast<const CurveKeys*>(nullptr)}) {
        AdminClient stranger{door, offered};
        EXPECT_FALSE(stranger.await_handshake());
    }
    EXPECT_EQ(columns(desk.audit(3), {"name", "op", "outcome"}),
              "local access.list begun; local access.list ok; (unknown key)  forbidden");
    EXPECT_TRUE(has(desk.log(), "refused a console at 127.0.0.1"));

    AdminClient known{door, &alice};
    EXPECT_TRUE(known.await_handshake());
    EXPECT_EQ(to_json(known.call("desk.who")),
              R"({"from":"tcp 127.0.0.1","name":"alice","role":"admin"})");
    EXPECT_EQ(read_file(desk.data() + "/admin.pub", 100), cat(door["server_key"].as_text(), "\n"));
    for (const char* name : {"/admin.key", "/admin.sock", "/audit.log"}) {
        EXPECT_EQ(std::filesystem::status(desk.data() + name).permissions(),
                  std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    }
}

TEST_F(Remote, ATooWeakRoleIsRefusedAndIsNotShownWhatItMayNotUse) {
    const auto verdicts = [&](const CurveKeys& holder) {
        AdminClient client{door, &holder};
        const std::string listed = columns(client.call("help"), {"name", "role"});
        std::string all;
        for (const char* name : {"desk.read", "desk.add", "desk.add_later", "world.resume",
                                 "desk.relay", "console.run", "console.start"}) {
            const std::string code = refusal_code([&] { client.call(name); });
            EXPECT_EQ(has(listed, cat(name, " ")), code.empty()) << name;
            all += code == "forbidden" ? "-" : code + "+";
        }
        const std::string fault = failure_message([&] { client.call("desk.break"); });
        const std::string typo = failure_message([&] { client.call("shutdwon"); });
        return cat(all, has(fault, "planted") ? " detail" : "",
                   has(typo, "shutdown") ? " hint" : "");
    };
    EXPECT_EQ(verdicts(vic), "+------");
    EXPECT_EQ(desk.settled_tally(), 0);
    EXPECT_EQ(verdicts(mo), "+++----");
    EXPECT_EQ(verdicts(alice), "++++--- detail hint");
    EXPECT_EQ(desk.settled_tally(), 4);
}

TEST_F(Remote, AnEditOfTheKeysHoldsForOpenConnectionsAndAMistakeAllowsNobody) {
    AdminClient client{door, &mo};
    client.call("desk.add");
    outside.write("keys.yaml", key_line("mo", "viewer", mo));
    EXPECT_EQ(failure_message([&] { client.call("desk.add"); }),
              "'desk.add' takes the role moderator, and yours is viewer");
    outside.write("keys.yaml", key_line("alice", "admin", alice));
    EXPECT_EQ(refusal_code([&] { client.call("status"); }), "forbidden");

    outside.write("keys.yaml", key_line("mo", "admin", mo) + "bob: {role: boss}");
    EXPECT_EQ(refusal_code([&] { client.call("status"); }), "forbidden");
    EXPECT_TRUE(has(to_json(desk.console.call("status")["warnings"]), "no key is allowed"));
    outside.write("keys.yaml", key_line("mo", "admin", mo));
    EXPECT_EQ(client.call("status")["warnings"].size(), 0U);
    EXPECT_EQ(desk.settled_tally(), 1);
}

TEST_F(Remote, WhatARevokedOrDemotedKeyHasQueuedNeverRuns) {
    AdminClient revoked{door, &mo};
    AdminClient demoted{door, &alice};
    AdminClient promoted{door, &vic};
    desk.hold();
    revoked.send("job", "desk.add");
    demoted.send("task", "desk.add_later");
    promoted.send("read", "desk.read");
    ASSERT_TRUE(eventually([&] { return desk.jobs("parked") == 3; }));
    write_file(keys, key_line("alice", "viewer", alice) + key_line("vic", "moderator", vic));
    EXPECT_EQ(revoked.outcome("job"), "cancelled");
    EXPECT_EQ(demoted.outcome("task"), "cancelled");
    desk.release();
    EXPECT_EQ(promoted.outcome("read"), "ok");
    EXPECT_EQ(desk.settled_tally(), 0);
}

TEST_F(Remote, UnreadRepliesEndTheirConnectionAndNoOther) {
    desk.install("bulky", [](Module& module) {
        module.provide("bulky.get", [](Job&) { return std::string(1 << 20, 'x'); },
                       {.callers = Callers::viewers});
    });
    AdminClient bystander{door, &mo};
    bystander.call("hello");
    AdminClient deaf{door, &vic, 1};
    for (int i = 0; i < 1000 && !has(desk.log(), "held too much memory"); ++i) {
        deaf.send("", "bulky.get");
        bystander.call("hello");
        desk.settle();
    }
    EXPECT_TRUE(eventually([&] { return has(desk.log(), "held too much memory"); }));
    EXPECT_EQ(bystander.call("status")["state"].as_text(), "ready");
}

TEST_F(Remote, ARequestOfEndlessFramesEndsItsConnection) {
    AdminClient client{door, &vic};
    ASSERT_TRUE(client.await_handshake());
    client.send_copies(std::string(1 << 20, 'x'), 2048);
    ASSERT_TRUE(eventually([&] { return has(desk.log(), "held too much memory"); }));
    EXPECT_EQ(AdminClient(door, &vic).call("status")["state"].as_text(), "ready");
}

TEST_F(Remote, AFrameOfOverFourMebibytesEndsItsConnection) {
    AdminClient client{door, &vic};
    ASSERT_TRUE(client.await_handshake());
    client.send_frames({std::string((4 << 20) + 1, 'x')});
    EXPECT_FALSE(client.await_handshake()) << "its next event is the disconnection";
}

TEST_F(Remote, TooManySilentConnectionsAreThinnedOutAndAnOperatorKeepsHers) {
    AdminClient client{door, &alice};
    client.call("hello");
    std::vector<Descriptor> silent;
    while (silent.size() <= kernel::Backlogs::max_bytes / kernel::Backlogs::newcomer_bytes) {
        silent.push_back(tcp::connect(tcp::Address::parse(door["listen"].as_text())));
        // Keeps pace with the listener, whose queue is short.
        client.call("hello");
    }
    EXPECT_TRUE(eventually([&] { return has(desk.log(), "held too much memory"); }));
    EXPECT_EQ(client.call("status")["state"].as_text(), "ready");
}

TEST_F(Remote, AFloodIsRefusedAndLeavesOthersAlone) {
    AdminClient client{door, &vic};
    desk.hold();
    for (std::size_t i = 0; i <= kernel::Console::max_of_others; ++i)
        client.send(cat(i), "desk.read");
    EXPECT_EQ(client.outcome(cat(kernel::Console::max_of_others)), "busy");
    EXPECT_EQ(client.call("status")["state"].as_text(), "ready");
    EXPECT_TRUE(desk.console.call("requests.cancel", Value::list({"0"})).is_nil());
    desk.release();
    EXPECT_EQ(client.outcome("0"), "ok");

    std::size_t tries = 0;
    while (refusal_code([&] { client.call("shutdown"); }) == "forbidden") ++tries;
    EXPECT_GE(tries, kernel::Audit::max_per_minute);
    EXPECT_EQ(refusal_code([&] { desk.console.call("desk.add"); }), "");
}

TEST(RemoteConfig, IsRefusedWithoutUsableKeys) {
    const CurveKeys some;
    const std::vector<std::array<std::string, 3>> cases{
        {"admin_listen: 0", "", "no key is allowed"},
        {"admin_listen: 0\nadmin_keys: keys.yaml", "# nobody yet", "no key is allowed"},
        {"admin_listen: 0\nadmin_keys: absent.yaml", "", "absent.yaml"},
        {"admin_listen: 0\nadmin_keys: keys.yaml", "a: {role: admin, key: abc}",
         "keys.yaml:1:1: 'a': a key is"},
        {"admin_listen: 0\nadmin_keys: keys.yaml", key_line("a", "admn", some),
         "not one of viewer, moderator, admin"},
        {"admin_listen: 0\nadmin_keys: keys.yaml", key_line("local", "admin", some),
         "local console"},
        {"admin_listen: 0\nadmin_keys: keys.yaml",
         key_line("a", "viewer", some) + key_line("b", "admin", some), "'a' has the same key"},
        {"admin_listen: 127.0.0.1", "", "expected a port"},
    };
    for (const auto& [config, keys, cause] : cases) {
        const TempFolder folder;
        folder.write("keys.yaml", keys);
        const std::string message =
            failure_message([&, text = config] { strake::testing::World{folder, text}.settle(); });
        EXPECT_TRUE(has(message, cause)) << message;
    }
}

TEST(AdminSocket, OversizedAndMalformedRequestsGetAnErrorAndHarmNothing) {
    Desk desk;
    const auto with = [](std::string_view key, View value) {
        return pack(Value::map({{"op", "desk.add"}, {key, value}}));
    };
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{with("args", std::string(2 << 20, 'x'))}, "too_large"},
        {std::vector(40, std::string(100'000, 'x')), "too_large"},
        {{with("args", {}), with("args", {})}, "bad_request"},
        {{with("id", std::string(65, 'x'))}, "bad_request"},
        {{with("expires", "soon")}, "bad_request"},
        {{with("role", "admin")}, "bad_request"},
        {{with("expires", std::numeric_limits<std::int64_t>::min())}, "expired"},
        {{with("expires", std::numeric_limits<std::int64_t>::max())}, "expired"},
        {{"\xc1"}, "malformed"},
    };
    for (const auto& [frames, code] : cases) {
        desk.console.send_frames(frames);
        EXPECT_EQ(desk.console.outcome(""), code);
    }
    EXPECT_EQ(desk.settled_tally(), 0);
    EXPECT_EQ(desk.audit(cases.size()).size(), cases.size());
}

TEST(AdminSocket, AFrameOfOver64MebibytesEndsItsConnection) {
    Desk desk;
    AdminClient client{desk.data()};
    ASSERT_TRUE(client.await_handshake());
    client.send_frames({std::string((64 << 20) + 1, 'x')});
    EXPECT_FALSE(client.await_handshake()) << "its next event is the disconnection";
    EXPECT_EQ(desk.console.call("status")["state"].as_text(), "ready");
}

TEST(AdminSocket, AnAdminHasOnlySoManyRequestsUnderWay) {
    Desk desk;
    desk.hold();
    for (std::size_t i = 1; i <= kernel::Console::max_of_an_admin; ++i)
        desk.console.send(cat(i), "desk.read");
    EXPECT_EQ(desk.console.outcome(cat(kernel::Console::max_of_an_admin)), "busy");
    desk.release();
    EXPECT_EQ(desk.console.outcome("1"), "ok");
}

TEST(AdminSocket, AClientThatNeverReadsIsNamedInTheLogAndHoldsUpNeitherOthersNorShutdown) {
    Desk desk;
    AdminClient deaf{desk.data()};
    for (int round = 0; round < 100 && !has(desk.log(), "does not read its replies"); ++round) {
        for (int i = 0; i < 500; ++i) deaf.send(std::string(64, 'x'), "hello");
    }
    EXPECT_TRUE(has(desk.log(), "does not read its replies"));
    EXPECT_EQ(desk.console.call("status")["state"].as_text(), "ready");
    EXPECT_TRUE(desk.server().stop());
}

TEST(AdminSocket, WorksInAFolderDeeperThanASocketsPath) {
    const std::string deep(150, 'd');
    const KernelWorld world{"data: " + deep};
    EXPECT_EQ(AdminClient{world.folder() / deep}.call("hello")["name"].as_text(), "local");
    EXPECT_EQ(std::filesystem::status(world.folder() / deep).permissions(),
              std::filesystem::perms::owner_all);
}

TEST(ModulesRequests, RunUnderTheSamePermissionsAndAudit) {
    Desk desk;
    EXPECT_EQ(refusal_code([&] { desk.relay("viewer", "desk.add", Value::list({5})); }),
              "forbidden");
    desk.relay("moderator", "desk.add", Value::map({{"amount", 2}}));
    EXPECT_EQ(desk.relay("viewer", "desk.read").as_int(), 2);
    EXPECT_EQ(columns(desk.audit(3), {"request", "name", "role", "from", "args", "outcome"}),
              R"(1 ada viewer module desk {"amount":5} forbidden; )"
              R"(2 ada moderator module desk {"amount":2} begun; )"
              R"(2 ada moderator module desk {"amount":2} ok)");
    EXPECT_EQ(desk.relay("moderator", "desk.who_later")["role"].as_text(), "moderator");
    EXPECT_EQ(refusal_code([&] { desk.relay("viewer", "desk.break"); }), "fault");
    EXPECT_TRUE(desk.run([](Job& job) { return job.call(console::asker).is_nil(); }));
}

TEST(ModulesRequests, AreNotThoseOfAConsoleOfTheSameName) {
    Desk desk;
    desk.console.send("task", "desk.wait");
    const Value id = Value::list({"task"});
    ASSERT_FALSE(desk.console.call("requests.get", id).is_nil());
    EXPECT_TRUE(desk.relay("admin", "requests.cancel", id, "local").is_nil());
}

TEST(AuditLog, QuotesNoMessageAboutAnArgumentThatWasTooLargeToSearch) {
    Desk desk;
    desk.install("picky", [](Module& module) {
        module.provide("picky.set", [](Job&, View all) { refuse("bad", to_json(all)); }, {{"all"}});
    });
    const Value all = Value::map({{"password", "hunter2"}, {"rest", std::string(3000, 'x')}});
    EXPECT_EQ(refusal_code([&] { desk.console.call("picky.set", Value::list({all})); }), "bad");
    EXPECT_FALSE(has(to_json(desk.audit(2)), "hunter2"));
}

TEST(AuditLog, SaysWhoAskedAndHoldsNoSecretAndNoForgedLine) {
    Desk desk;
    const Value options =
        Value::map({{"Api_Token", "hunter2"},
                    {"edit", Value::map({{"property", "password"}, {"value", "hunter2"}})}});
    for (const Value& args :
         {Value::list({"a\n{}\x1b[2J\xe2\x80\xae", "hunter2", "login('hunter2')", options}),
          Value::map({{"name", "a"}, {"pasword", "hunter2"}}), Value::map({{"hunter2", 1}})}) {
        EXPECT_NE(refusal_code([&] { desk.console.call("desk.login", args); }), "");
    }
    EXPECT_NE(refusal_code([&] { desk.console.call("desk.logni", Value::list({"a", "hunter2"})); }),
              "");
    EXPECT_NE(refusal_code([&] { desk.console.call("desk.add", Value::list({-1})); }), "");
    const Value lines = desk.audit(7);
    EXPECT_EQ(columns(lines, {"outcome", "message"}),
              "begun null; wrong null; bad_argument null; bad_argument null; "
              "unknown_operation null; begun null; negative only upwards");
    EXPECT_EQ(lines.at(0)["from"].as_text(), cat("socket, uid ", ::getuid(), ", pid ", ::getpid()));
    const std::string text = read_file(desk.data() + "/audit.log", 100'000);
    EXPECT_TRUE(has(text, R"("name":"a\u000a{}\u001b[2J\u202e","options")")) << text;
    EXPECT_FALSE(has(text + desk.log() + to_json(desk.admin("events.read")), "hunter2"));
}

TEST(AuditLog, AFullOrBlockedDiskStopsNoOperatorAndLosesNoEntry) {
    for (const bool full : {true, false}) {
        Desk desk;
        const std::string path = desk.data() + "/audit.log";
        ASSERT_EQ(full ? ::symlink("/dev/full", path.c_str()) : ::mkfifo(path.c_str(), 0600), 0);
        desk.console.call("desk.add");
        EXPECT_EQ(desk.settled_tally(), 1);
        EXPECT_TRUE(has(desk.log(), R"("op":"desk.add","args":{},"outcome":"begun")"))
            << desk.log();
        EXPECT_TRUE(eventually([&] {
            return has(to_json(desk.admin("status")["warnings"]), full ? "No space" : "blocked");
        }));

        if (full) {
            std::filesystem::remove(path);
            EXPECT_EQ(columns(desk.audit(2), {"outcome"}), "begun; ok");
        } else {
            const Descriptor reader{::open(path.c_str(), O_RDWR | O_CLOEXEC)};
            std::filesystem::remove(path);
            EXPECT_TRUE(eventually([&] { return desk.admin("status")["warnings"].size() == 0; }));
        }
    }
}

}  // namespace
}  // namespace support
