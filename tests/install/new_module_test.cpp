#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/prefix.hpp"
#include "support/server_process.hpp"

namespace {
using ::testing::HasSubstr;

void replace_in_file(const std::string& path, const std::string& old, const std::string& fresh) {
    std::string text = strake::read_file(path, 1 << 20);
    const std::size_t at = text.find(old);
    ASSERT_NE(at, std::string::npos) << old;
    strake::write_file(path, text.replace(at, old.size(), fresh));
}

TEST(NewModule, BuildsPassesItsTestsRunsAndIsSwappedAtEachSave) {
    const strake::testing::TempFolder folder;
    const support::Prefix prefix{folder.path()};
    const std::string project = folder / "Toll Gate";
    ASSERT_TRUE(support::succeeds({prefix / "bin/strakectl", "new", "module", project}));
    ASSERT_TRUE(prefix.builds(project));
    EXPECT_TRUE(support::Prefix::passes_tests(project));

    support::Process server{{project + "/build/run", "--any-ports"}};
    const auto greets = [&](const std::string& greeting) {
        return support::eventually([&] {
                   const auto said = support::run(
                       {prefix / "bin/strakectl", "--data", project + "/data", "toll_gate.hello"});
                   return !server.running() || said.output.find(greeting) != std::string::npos;
               }) &&
               server.running();
    };
    ASSERT_TRUE(greets("Hello from toll_gate")) << server.output() << server.errors();

    const std::string source = project + "/toll_gate.cpp";
    replace_in_file(source, "#include <strake/api/critters", "#include <strake/api/critter_");
    ASSERT_TRUE(support::eventually(
        [&] { return server.errors().find("the build failed") != std::string::npos; }));
    EXPECT_TRUE(greets("Hello from toll_gate"));
    replace_in_file(source, "Hello from", "Goodbye from");
    replace_in_file(source, "critter_", "critters");
    EXPECT_TRUE(greets("Goodbye from toll_gate")) << server.output() << server.errors();

    server.signal(SIGTERM);
    EXPECT_EQ(server.wait(), 0);
}

TEST(NewModule, RefusesBadNamesAndOccupiedPlacesAndThenWritesNothing) {
    const strake::testing::TempFolder folder;
    folder.write("used/notes.txt", "mine");
    folder.write("file", "mine");
    const std::vector<std::pair<support::Words, std::string>> cases{
        {{"used"}, "used is not empty"},
        {{"file"}, "is no folder"},
        {{"file/below"}, "cannot write"},
        {{"deep/9lives"}, "'9lives' is no name"},
        {{"a.b"}, "name=NAME"},
        {{"items"}, "Strake itself uses the name 'items'"},
        {{"fine", "name=kernel"}, "Strake itself uses"},
        {{"fine", "name=../x"}, "is no name"},
        {{std::string(41, 'a')}, "at most 40"}};
    const auto make = [&](support::Words words) {
        words.insert(words.begin(), {"new", "module"});
        return support::run(support::program("strakectl", words), {.folder = folder.path()});
    };
    for (const auto& [words, message] : cases) {
        const support::Outcome outcome = make(words);
        EXPECT_EQ(outcome.exit_code, 1) << words[0];
        EXPECT_THAT(outcome.errors, HasSubstr(message));
    }
    const std::filesystem::recursive_directory_iterator all{folder.path()};
    EXPECT_EQ(std::distance(begin(all), end(all)), 3);

    folder.write("9lives/.git/HEAD", "");
    EXPECT_THAT(make({"9lives/", "name=lives"}).output, HasSubstr("cd 9lives/\n"));
    EXPECT_THAT(strake::read_file(folder / "9lives/lives.cpp", 1 << 20),
                HasSubstr("STRAKE_MODULE(lives, module)"));
}

}  // namespace
