#include <filesystem>
#include <set>

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/api/updater.hpp>
#include <strake/client/update.hpp>
#include <strake/msgpack.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace {
using namespace online;
using client::Update;
namespace fs = std::filesystem;
using Paths = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

constexpr std::int64_t chunk = updater::chunk_size;

class Updater : public ::testing::Test {
protected:
    std::string write(std::string_view path, std::string_view bytes) {
        return game.folder().write(cat("published/", path), bytes);
    }
    void publish(const Files& files = {}) {
        for (const auto& [path, bytes] : files) write(path, bytes);
        game.world().admin("updater.publish");
    }
    std::string key() { return contents(game.folder() / "data/release.pub").substr(0, 64); }

    Update& begin() { return update.emplace(*client, options); }
    void fetch_at_least(std::int64_t bytes) {
        game.until([&] { return !update->service() || update->bytes_fetched() >= bytes; });
        ASSERT_EQ(update->stage(), Update::Stage::fetching);
    }
    /// The failure's code, or "".
    std::string finish() {
        game.until([&] { return !update->service(); });
        return update->failure() ? update->failure()->code : "";
    }
    std::string run() {
        begin();
        return finish();
    }

    static std::string contents(const std::string& path) { return read_file(path, 1U << 30U); }
    Files installed() {
        Files all;
        const fs::path root = install / "current";
        if (!fs::exists(root)) return all;
        for (const auto& entry : fs::recursive_directory_iterator{root}) {
            if (entry.is_directory()) continue;
            all[entry.path().lexically_relative(root)] = contents(entry.path());
        }
        return all;
    }
    static std::string name_of(std::string_view bytes) {
        return to_hex(release::hash_of(bytes).data);
    }
    std::string shelved(std::string_view bytes) {
        return game.folder() / cat("data/releases/", name_of(bytes));
    }
    std::string read_code(std::string_view hash, std::int64_t offset = 0) {
        return refusal_code(
            [&] { game.call(*client, "updater.read", {View::bytes(hash), offset}); });
    }
    /// Has the server offer this manifest, properly signed, as no publishing would.
    void plant(const release::Manifest& files, std::string_view platform = "") {
        const std::string manifest = pack(to_value(files));
        write_file(shelved(manifest), manifest);
        const release::Statement statement{std::string{platform}, std::int64_t{1} << 40U,
                                           release::hash_of(manifest), std::ssize(manifest)};
        const std::string path = game.folder() / "data/releases/catalogue";
        Value catalogue = unpack(contents(path));
        const std::string seed = contents(game.folder() / "data/release.key");
        catalogue.set("releases", Value::map({{"", to_value(release::sign(statement, seed))}}));
        write_file(path, pack(catalogue));
    }

    Game game;
    Client* client = &game.connect();
    strake::testing::TempFolder install;
    client::UpdateOptions options{install.path(), key()};
    std::optional<Update> update;
    const std::string big = probe::pattern((40 * updater::chunk_size) + 1);
};

TEST(ReleaseSignature, IsEd25519AndFailsIfAnyBitDiffers) {
    // The first key pair of RFC 8032, section 7.1.
    const std::string seed =
        from_hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
    const std::string key = release::public_key_of(seed);
    EXPECT_EQ(to_hex(key), "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    EXPECT_EQ(to_hex(release::hash_of("abc").data),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    release::Signed good = release::sign({"linux", 7, release::hash_of("x"), 1}, seed);
    EXPECT_EQ(release::verify(good, key).serial, 7);
    for (Bytes* part : {&good.statement, &good.signature}) {
        for (char& byte : part->data) {
            byte ^= 1;
            EXPECT_EQ(refusal_code([&] { release::verify(good, key); }), "bad_signature");
            byte ^= 1;
        }
    }
}

TEST_F(Updater, IncludedFoldersArePublishedUnderTheirNames) {
    const strake::testing::TempFolder other;
    other.write("shared/maps/a.tmx", "wins");
    other.write("drawn/a.tmx", "loses");
    other.write("drawn/deep/b.tmx", "b");
    const auto config = [](std::string_view include) {
        return cat("modules:\n  networking:\n  updater: {folder: shared, include: ", include,
                   "}\n");
    };
    EXPECT_TRUE(contains(
        failure_message([&] { strake::testing::World{other, config("{../maps: drawn}")}; }),
        "no relative path"));
    EXPECT_TRUE(
        contains(failure_message([&] { strake::testing::World{other, config("{maps: .}")}; }),
                 "that would publish"));

    const strake::testing::World world{other, config("{maps: drawn}")};
    Client visitor{wire::Endpoint::read(other / "data")};
    options.key = contents(other / "data/release.pub").substr(0, 64);
    Update fetch{visitor, options};
    while (fetch.service()) client::pump(std::array{&visitor}, Millis{10});
    EXPECT_EQ(installed(), (Files{{"maps/a.tmx", "wins"}, {"maps/deep/b.tmx", "b"}}));
}

TEST_F(Updater, InstallsFilesOfAnySizeAndThenFetchesOnlyWhatIsChangedOrDamaged) {
    Files files{{"a/b/big", big},
                {"empty", ""},
                {"exact", probe::pattern(updater::chunk_size)},
                {"né e", "one"},
                {"twin", "one"}};
    publish(files);
    install.write("saves/mine", "kept");
    ASSERT_EQ(run(), "");
    EXPECT_TRUE(installed() == files);
    EXPECT_EQ(update->bytes_fetched(), std::ssize(big) + chunk + 3);
    EXPECT_EQ(update->bytes_wanted(), update->bytes_fetched());
    ASSERT_EQ(run(), "");
    EXPECT_EQ(update->changed(), Paths{});
    EXPECT_EQ(update->bytes_fetched(), 0);

    publish({{"twin", files["twin"] = "four"}});
    install.write("current/exact", "damaged");
    ASSERT_EQ(run(), "");
    EXPECT_EQ(update->changed(), (Paths{"exact", "twin"}));
    EXPECT_EQ(update->bytes_fetched(), chunk + 4);
    EXPECT_TRUE(installed() == files);
    EXPECT_EQ(contents(install / "saves/mine"), "kept");

    fs::remove(install / "current/twin");
    install.write("current/stray", "");
    ASSERT_EQ(run(), "");
    EXPECT_TRUE(installed() == files);
}

TEST_F(Updater, FollowsMovesRemovalsAndModesWithoutFetching) {
    publish({{"game", "program"}, {"gone", "old"}});
    ASSERT_EQ(run(), "");
    fs::remove(game.folder() / "published/game");
    fs::remove(game.folder() / "published/gone");
    ASSERT_EQ(::chmod(write("bin/game", "program").c_str(), 0755), 0);
    publish();
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"bin/game", "program"}}));
    EXPECT_EQ(update->bytes_fetched(), 0);
    EXPECT_EQ(::access((install / "current/bin/game").c_str(), X_OK), 0);
}

TEST_F(Updater, KeepsTheReleaseBeforeForAProgramThatHasItOpenAndNoOlderOne) {
    std::vector<fs::path> releases;
    install.write("release-notes", "mine");
    for (const char* text : {"one", "two", "three"}) {
        publish({{"note", text}});
        ASSERT_EQ(run(), "");
        releases.push_back(fs::canonical(install / "current"));
    }
    EXPECT_FALSE(fs::exists(releases[0]));
    EXPECT_EQ(contents(releases[1] / "note"), "two");
    EXPECT_TRUE(fs::is_empty(install / "downloads"));
    EXPECT_TRUE(fs::exists(install / "release-notes"));
    EXPECT_FALSE(fs::exists(shelved("one")));
    EXPECT_TRUE(fs::exists(shelved("two")));
}

TEST_F(Updater, ACutDownloadLeavesTheOldInstallAndIsResumed) {
    publish({{"a", "old"}, {"b", "old too"}});
    ASSERT_EQ(run(), "");
    const Files old = installed();
    publish({{"a", "new"}, {"b", big}});
    begin();
    fetch_at_least(3 * chunk);
    game.stop();
    EXPECT_NE(finish(), "");
    EXPECT_EQ(installed(), old);

    const auto kept =
        static_cast<std::int64_t>(fs::file_size(install / "downloads/" + name_of(big)));
    EXPECT_GE(kept, 3 * chunk);
    game.restart();
    client = &game.connect();
    ASSERT_EQ(run(), "");
    EXPECT_EQ(update->bytes_fetched(), std::ssize(big) - kept);
    EXPECT_TRUE(installed() == (Files{{"a", "new"}, {"b", big}}));
}

TEST_F(Updater, FetchesAgainADownloadThatACrashDamaged) {
    publish({{"a", "first"}, {"b", "second"}});
    install.write("downloads/" + name_of("first"), "xx");
    install.write("downloads/" + name_of("second"), "far too long");
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"a", "first"}, {"b", "second"}}));
}

TEST_F(Updater, MendsAnInstallWhoseReleaseFolderIsGone) {
    publish({{"note", "one"}});
    ASSERT_EQ(run(), "");
    fs::remove_all(fs::canonical(install / "current"));
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"note", "one"}}));
}

TEST_F(Updater, HashingALargeInstallDoesNotUseUpTheTimeToLogIn) {
    publish({{"note", "one"}});
    ASSERT_EQ(run(), "");
    fs::resize_file(install.write("current/hole", ""), std::uintmax_t{1} << 40U);
    begin();
    game.until([&] { return !update->service() || update->stage() == Update::Stage::checking; });
    Client& idler = game.connect();
    game.call(idler, "probe.connection");

    // Without its shelf the server logs each read, by which the test sees them.
    fs::remove_all(game.folder() / "data/releases");
    game.folder().write("data/releases", "");
    game.world().advance(Millis{40'000});
    for (int reads = 0; reads < 3; ++reads) {
        const std::size_t seen = game.world().log().size();
        game.until([&] {
            return update->service() && contains(game.world().log().substr(seen), "data/releases");
        });
    }
    game.world().advance(Millis{40'000});
    EXPECT_EQ(game.cause_of_end(idler), "login_timeout");
    EXPECT_EQ(refusal_code([&] { game.call(*client, "players.guest"); }), "");
}

TEST_F(Updater, FinishesItsReleaseThroughAPublishingAndSwaps) {
    publish({{"a", big}, {"b", "one"}});
    begin();
    fetch_at_least(chunk);
    publish({{"a", "short"}, {"b", "two"}});
    game.world().reload("updater");
    game.world().reload("networking");
    ASSERT_EQ(finish(), "");
    EXPECT_TRUE(installed() == (Files{{"a", big}, {"b", "one"}}));
}

TEST_F(Updater, GoesOverToTheLatestReleaseIfItsOwnIsDropped) {
    publish({{"a", big}, {"b", "one"}});
    begin();
    fetch_at_least(chunk);
    publish({{"a", "short"}, {"b", "two"}});
    publish({{"b", "three"}});
    ASSERT_EQ(finish(), "");
    EXPECT_EQ(installed(), (Files{{"a", "short"}, {"b", "three"}}));
}

TEST_F(Updater, ServesEditsOnlyOncePublishedOrAfterARestart) {
    publish({{"note", "one"}});
    write("note", "two");
    game.world().reload("updater");
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed()["note"], "one");
    game.restart();
    client = &game.connect();
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed()["note"], "two");
}

TEST_F(Updater, AFailedPublishingKeepsTheReleaseBefore) {
    publish({{"note", "one"}});
    write("note", "two");
    fs::rename(write("bad", ""), game.folder() / "published/back\\slash");
    EXPECT_TRUE(contains(failure_message([&] { publish(); }), "back\\slash"));
    fs::remove_all(game.folder() / "published");
    EXPECT_EQ(refusal_code([&] { publish(); }), "unreadable");
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"note", "one"}}));
}

TEST_F(Updater, LaysAPlatformsFilesOverTheSharedOnes) {
    game.folder().write("linux/game", "elf");
    game.folder().write("windows/game.exe", "pe");
    const Value platforms = Value::map({{"linux", "linux"}, {"windows", "windows"}});
    game.world().admin("modules.configure",
                       {{"name", "updater"}, {"settings", Value::map({{"platforms", platforms}})}});
    publish({{"game", "none"}, {"map", "shared"}});
    for (const auto& [platform, files] : std::map<std::string, Files>{
             {"", {{"game", "none"}, {"map", "shared"}}},
             {"linux", {{"game", "elf"}, {"map", "shared"}}},
             {"windows", {{"game", "none"}, {"game.exe", "pe"}, {"map", "shared"}}}}) {
        options.platform = platform;
        ASSERT_EQ(run(), "");
        EXPECT_EQ(installed(), files);
    }
    options.platform = "amiga";
    EXPECT_EQ(run(), "unknown_platform");

    game.folder().write("linux/map/inner", "");
    EXPECT_EQ(refusal_code([&] { publish(); }), "bad_manifest");
}

TEST_F(Updater, RefusesAnotherKeyAnotherPlatformAnOlderReleaseAndOtherBytes) {
    publish({{"note", "one"}});
    const std::string catalogue = game.folder() / "data/releases/catalogue";
    const std::string first = contents(catalogue);
    publish({{"note", "two"}});
    ASSERT_EQ(run(), "");
    const std::string second = contents(catalogue);
    write_file(catalogue, first);
    EXPECT_EQ(run(), "older_release");
    write_file(catalogue, second);

    publish({{"note", "three"}});
    options.key = to_hex(release::public_key_of(release::make_seed()));
    EXPECT_EQ(run(), "bad_signature");
    options.key = "abcd";
    EXPECT_EQ(run(), "bad_key");
    options.key = key();
    for (const char* forged : {"THREE", "3"}) {
        write_file(shelved("three"), forged);
        EXPECT_EQ(run(), "bad_hash");
    }
    plant({}, "windows");
    EXPECT_EQ(run(), "wrong_platform");
    EXPECT_EQ(installed(), (Files{{"note", "two"}}));
}

TEST_F(Updater, PublishingMendsADamagedCopyOnTheServer) {
    publish({{"note", "one"}});
    write_file(shelved("one"), "ONE");
    publish();
    EXPECT_EQ(run(), "");
}

TEST_F(Updater, KeepsItsOwnKeySecretAndTheSameThroughRestarts) {
    const std::string path = game.folder() / "data/release.key";
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_NE(contents(path), contents(game.folder() / "data/server.key"));
    EXPECT_FALSE(contains(game.world().log(), to_hex(contents(path))));
    game.restart();
    EXPECT_EQ(game.world().admin("updater.publish")["key"].as_text(), options.key);
    write_file(path, "short");
    EXPECT_TRUE(contains(failure_message([&] { game.restart(); }), "not a usable release key"));
}

TEST_F(Updater, RefusesToPublishItsKeyOrTheDataFolder) {
    const auto configure = [&](const char* key, View value) {
        return failure_message([&] {
            game.world().admin("modules.configure",
                               {{"name", "updater"}, {"settings", Value::map({{key, value}})}});
        });
    };
    fs::create_directory_symlink("published", game.folder() / "alias");
    EXPECT_TRUE(contains(configure("key_file", "published/keys/seed"), "would publish"));
    EXPECT_TRUE(contains(configure("key_file", "alias/seed"), "would publish"));
    EXPECT_TRUE(contains(configure("folder", "."), "would publish"));
    EXPECT_TRUE(contains(configure("platforms", Value::map({{"a", "data"}})), "would publish"));
    EXPECT_EQ(configure("key_file", "published/.seed"), "");
}

TEST_F(Updater, LeavesOutWhatFileManagersAndEditorsLeaveBehind) {
    publish({{"a.png", "a"},
             {"._a.png", "x"},
             {"Thumbs.db", "x"},
             {"sub/Desktop.ini", "x"},
             {"Icon\r", "x"},
             {"__MACOSX/a.png", "x"},
             {"a.js~", "x"},
             {"a.js.bak", "x"},
             {"#a.js#", "x"},
             {"a.png:Zone.Identifier", "x"}});
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"a.png", "a"}}));
}

TEST_F(Updater, ServesNothingFromOutsideItsFolder) {
    const std::string secret = game.folder().write("private/secret", "secret");
    fs::create_symlink(secret, game.folder() / "published/file_link");
    fs::create_symlink("../private", game.folder() / "published/folder_link");
    ASSERT_EQ(::mkfifo((game.folder() / "published/pipe").c_str(), 0600), 0);
    publish({{"sub/note", "note"}, {".hidden", "hidden"}});
    EXPECT_TRUE(contains(game.world().log(), "file_link is no regular file"));
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), (Files{{"sub/note", "note"}}));

    for (const std::string& hash :
         Paths{release::hash_of("secret").data, release::hash_of("hidden").data, "",
               "../release.key", "./././././././././../release.key"}) {
        EXPECT_EQ(read_code(hash), "unknown_file");
    }
    const std::string note = release::hash_of("note").data;
    EXPECT_EQ(read_code(note), "");
    EXPECT_EQ(read_code(note, -1), "out_of_range");
    EXPECT_EQ(read_code(note, std::numeric_limits<std::int64_t>::max()), "out_of_range");
}

TEST_F(Updater, InstallsNoPathThatLeavesTheFolderEvenIfItIsSigned) {
    publish({{"note", "note"}});
    for (const std::string& path :
         Paths{"../escaped", "sub/../../escaped", install / "escaped", "", ".", ".hidden", "sub/",
               "sub//note", "sub\\note", std::string{"a\0x", 3}, std::string(600, 'x')}) {
        plant({{path, 4, release::hash_of("note")}});
        EXPECT_EQ(run(), "bad_manifest") << path;
    }
    EXPECT_FALSE(fs::exists(install / "escaped"));
    EXPECT_EQ(installed(), Files{});
}

TEST_F(Updater, WritesThroughNoLinkInTheInstall) {
    const std::string outside = game.folder().write("outside/note", "untouched");
    publish({{"note", "one"}, {"sub/note", "one"}});
    fs::create_symlink(game.folder() / "outside", install / "downloads");
    ASSERT_EQ(run(), "");
    fs::remove(install / "current/note");
    fs::remove_all(install / "current/sub");
    fs::create_symlink(outside, install / "current/note");
    fs::create_symlink(game.folder() / "outside", install / "current/sub");
    fs::create_symlink(outside, install / "downloads/" + name_of("two"));
    const Files files{{"note", "two"}, {"sub/note", "two"}};
    publish(files);
    ASSERT_EQ(run(), "");
    EXPECT_EQ(installed(), files);
    publish({{"note", "three"}});
    ASSERT_EQ(run(), "");
    EXPECT_EQ(contents(outside), "untouched");
    EXPECT_EQ(std::distance(fs::directory_iterator{game.folder() / "outside"}, {}), 1);
}

TEST_F(Updater, ChunksGoAsBulkWhichGameplayOvertakes) {
    publish({{"big", big}});
    game.world().reload("networking");
    RawPeer peer{game.endpoint()};
    peer.greet();
    peer.call(1, "updater.read", Value::list({View::bytes(release::hash_of(big).data), 0}));
    ASSERT_FALSE(peer.next(wire::Tag::bulk).is_nil());
    peer.call(2, "players.guest");
    EXPECT_EQ(peer.next(wire::Tag::reply).at(1), 2);
    EXPECT_LT(peer.transcript().size(), updater::chunk_size);
}

TEST_F(Updater, OneUpdateOfAFolderRunsAtATimeAndCanBeGivenUp) {
    publish({{"big", big}});
    begin();
    fetch_at_least(chunk);
    EXPECT_EQ(Update(*client, options).failure()->code, "busy");
    EXPECT_EQ(run(), "");
}

}  // namespace
