#include <cstdio>

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <strake/api/updater.hpp>
#include <strake/client/update.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace {
using namespace online;
using Paths = std::vector<std::string>;

class Updater : public ::testing::Test {
protected:
    void publish(std::string_view path, std::string_view bytes) {
        game.folder().write(cat("published/", path), bytes);
    }
    /// `meanwhile` runs after the manifest has come and before any file is asked for.
    client::UpdateResult update(const std::function<void()>& meanwhile = [] {}) {
        std::optional<client::UpdateResult> result;
        client::update_folder(client, install.path(), [&](const auto& done) { result = done; });
        const std::string draft = install / cat(".update-", ::gettid());
        game.until([&] { return result || ::access(draft.c_str(), F_OK) == 0; });
        meanwhile();
        game.until([&] { return result.has_value(); });
        EXPECT_NE(::access(draft.c_str(), F_OK), 0);
        return *result;
    }
    std::string installed(std::string_view path) { return read_file(install / path, 1U << 30U); }
    std::string read_code(std::string_view path, std::int64_t offset = 0) {
        return refusal_code([&] { game.call(client, "updater.read", {path, offset}); });
    }
    static void link(const std::string& target, const std::string& path) {
        ASSERT_EQ(::symlink(target.c_str(), path.c_str()), 0);
    }

    Game game;
    Client& client = game.connect();
    strake::testing::TempFolder install;
};

TEST_F(Updater, ListsFilesWithTheirSha256) {
    publish("sub/abc.txt", "abc");
    EXPECT_EQ(to_json(game.call(client, "updater.manifest")),
              R"([{"hash":"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",)"
              R"("path":"sub/abc.txt","size":3}])");
}

TEST_F(Updater, InstallsFilesOfAnySizeAndThenOnlyWhatDiffers) {
    const std::string big = probe::pattern((9 * updater::chunk_size) + 1);
    const std::string exact = probe::pattern(updater::chunk_size);
    publish("a/b/big", big);
    publish("empty", "");
    publish("exact", exact);
    publish("note", "one");
    install.write("saves/mine", "kept");
    EXPECT_EQ(update().installed, (Paths{"a/b/big", "empty", "exact", "note"}));
    EXPECT_TRUE(installed("a/b/big") == big);
    EXPECT_EQ(update().installed, Paths{});

    publish("note", "two");
    install.write("exact", "damaged");
    EXPECT_EQ(update().installed, (Paths{"exact", "note"}));
    EXPECT_EQ(installed("note"), "two");
    EXPECT_TRUE(installed("exact") == exact);
    EXPECT_EQ(installed("saves/mine"), "kept");
}

TEST_F(Updater, LeavesTheOldFileIfTheNewOneChangesOnTheWay) {
    install.write("note", "old");
    publish("note", "one");
    const client::UpdateResult result = update([&] { publish("note", "two"); });
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->code, "bad_hash");
    EXPECT_EQ(installed("note"), "old");
}

TEST_F(Updater, LeavesTheOldFileIfTheConnectionEnds) {
    install.write("note", "old");
    publish("note", "new");
    EXPECT_TRUE(update([&] { game.stop(); }).failure);
    EXPECT_EQ(installed("note"), "old");
}

TEST_F(Updater, PublishesAFolderThatReplacesTheOldOne) {
    const std::string folder = game.folder() / "published";
    ASSERT_EQ(std::rename(folder.c_str(), (folder + ".old").c_str()), 0);
    EXPECT_EQ(read_code("note"), "unavailable");
    game.folder().write("second/note", "second");
    link("second", folder);
    EXPECT_EQ(update().installed, Paths{"note"});
}

TEST_F(Updater, ServesNothingFromOutsideItsFolder) {
    const std::string secret = game.folder().write("private/secret", "secret");
    publish("sub/note", "note");
    publish(".hidden", "hidden");
    link(secret, game.folder() / "published/file_link");
    link("../private", game.folder() / "published/folder_link");
    ASSERT_EQ(::mkfifo((game.folder() / "published/pipe").c_str(), 0600), 0);

    for (const std::string& path :
         Paths{"../private/secret", "sub/../../private/secret", secret, "", ".", ".hidden", "sub/",
               "sub//note", "sub\\note", std::string{"sub/note\0x", 10}, std::string(600, 'x')}) {
        EXPECT_EQ(read_code(path), "bad_path") << path;
    }
    for (const char* path : {"file_link", "folder_link/secret", "pipe", "sub", "absent"}) {
        EXPECT_EQ(read_code(path), "unknown_file") << path;
    }
    EXPECT_EQ(read_code("sub/note", -1), "out_of_range");
    EXPECT_EQ(read_code("sub/note", std::numeric_limits<std::int64_t>::max()), "out_of_range");
    EXPECT_EQ(update().installed, Paths{"sub/note"});
}

TEST_F(Updater, InstallsNothingOutsideTheClientsFolder) {
    const std::string outside = game.folder().write("outside/note", "untouched");
    publish("note", "new");
    publish("sub/note", "new");
    link(outside, install / "note");
    link(game.folder() / "outside", install / "sub");
    const client::UpdateResult result = update();
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->code, "unwritable");
    EXPECT_EQ(installed("note"), "new");
    EXPECT_EQ(read_file(outside, 100), "untouched");
}

}  // namespace
