#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/prefix.hpp"

namespace {
using strake::cat;
using support::succeeds;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
namespace fs = std::filesystem;

/// With no option but for the ports, and so with its world in `home`.
void expect_to_serve_the_demo(const std::string& prefix, const std::string& home) {
    const support::Launch at_home{.folder = "/", .environment = {"HOME=" + home}};
    support::Process server{
        {prefix + "/bin/strake", "run", prefix + "/share/strake/config/demo.yaml", "--any-ports"},
        at_home};
    ASSERT_TRUE(support::eventually([&] {
        return !server.running() || server.output().find("is ready") != std::string::npos;
    }));
    const auto modules =
        support::run({prefix + "/bin/strakectl", "--json", "modules.list"}, at_home);
    EXPECT_THAT(modules.output, AllOf(HasSubstr(prefix + "/lib/strake/modules/maps.so"),
                                      Not(HasSubstr(support::source_path("")))))
        << modules.errors << server.output() << server.errors();
    EXPECT_TRUE(succeeds({prefix + "/bin/strakectl", "modules.reload", "networking"}, at_home));
    EXPECT_TRUE(fs::exists(home + "/.local/share/strake/demo/world"));
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait(), 0) << server.output() << server.errors();
}

std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator{folder}) all.push_back(entry.path());
    std::ranges::sort(all);
    return all;
}

TEST(Install, AMovedPrefixServesTheDemoAndNeitherWritesToItselfNorNamesTheCheckout) {
    const strake::testing::TempFolder folder;
    const support::Prefix prefix{folder.path()};
    const std::vector<std::string> files = files_in(prefix.path());
    expect_to_serve_the_demo(prefix.path(), folder / "home");
    EXPECT_EQ(files_in(prefix.path()), files);
    EXPECT_TRUE(
        succeeds({"/usr/bin/python3", "-B", support::source_path("tests/tools/check_links.py"),
                  prefix / "share/doc/strake"}));

    for (const std::string& file : files) {
        EXPECT_FALSE(fs::is_symlink(file)) << file;
        if (fs::is_directory(file)) continue;
        const std::string bytes = strake::read_file(file, std::size_t{1} << 30U);
        // Compiled code names its sources for the debugger.
        if (bytes.starts_with("\177ELF") || bytes.starts_with("!<arch>")) continue;
        for (const std::string& place : {support::source_path("sdk"), support::build_path("lib")})
            EXPECT_EQ(bytes.find(place), std::string::npos) << file;
    }
}

TEST(Install, AnOutsideProgramBuildsAgainstAMovedPrefixAndHostsAndPlays) {
    const strake::testing::TempFolder folder;
    const support::Prefix prefix{folder.path()};
    fs::copy(prefix / "share/doc/strake/examples/solo", folder / "solo");
    ASSERT_TRUE(prefix.builds(folder / "solo"));

    const support::Outcome played = support::run(
        {folder / "solo/build/solo", prefix / "share/strake/config/demo.yaml", folder / "data"});
    EXPECT_EQ(played.exit_code, 0) << played.errors;
    EXPECT_THAT(played.output, HasSubstr("in the village with 25 coins"));
}

// The sources are tiny, since what is tested is the CMake package.
TEST(Install, TheCMakePackageIsFoundThroughALinkAndBuildsModulesAsTheTreeDoes) {
    const strake::testing::TempFolder folder;
    const support::Prefix prefix{folder.path()};
    fs::create_symlink(prefix / "lib", folder / "lib");
    folder.write("game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
        project(Game CXX)
        find_package(Strake REQUIRED)
        strake_add_module(engine batched.cpp edited.cpp)
        target_link_libraries(module_engine PRIVATE strake::duktape))");
    const std::string clashes_in_a_batch = "static int local() { return 1; }\n";
    folder.write("game/batched.cpp", clashes_in_a_batch + R"(#include <duktape.h>
        #ifndef DUK_USE_CPP_EXCEPTIONS
        #error not the bundled duktape
        #endif
        int one() { return local(); })");
    folder.write("game/edited.cpp", clashes_in_a_batch + "int two() { return local(); }");
    folder.write("game/build/edited.txt", "edited.cpp\n");
    const support::Words options{"-DStrake_DIR=" + folder / "lib/cmake/Strake",
                                 "-DCMAKE_UNITY_BUILD=ON"};
    EXPECT_TRUE(prefix.builds(folder / "game", options));

    folder.write("game/edited.cpp", "int absent(int); int two() { return absent(2); }");
    const auto unlinked = prefix.builds(folder / "game", options);
    EXPECT_FALSE(unlinked);
    EXPECT_THAT(unlinked.message(), HasSubstr("absent(int)"));
}

TEST(Install, ThePackageNamesItsLibrariesAndServesTheDemoWhereverItIsUnpacked) {
    if (!fs::exists("/usr/bin/dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
    const strake::testing::TempFolder folder;
    ASSERT_TRUE(succeeds({CPACK_PROGRAM, "--config", support::build_path("CPackConfig.cmake"), "-B",
                          folder.path(), "-D", "CPACK_DEBIAN_FILE_NAME=strake.deb", "-D",
                          "CPACK_DEBIAN_COMPRESSION_TYPE=zstd", "-D",
                          "CPACK_PACKAGE_CONTACT=A test <test@strake.invalid>"}));
    const std::string package = folder / "strake.deb";
    const std::string control =
        support::run({"/usr/bin/dpkg-deb", "--field", package, "Depends", "Maintainer"}).output;
    EXPECT_THAT(control, HasSubstr("Maintainer: A test <"));
    for (const char* library : {"libleveldb", "libsodium", "libzmq", "libyaml-cpp", "libenet"})
        EXPECT_THAT(control, HasSubstr(library));
    EXPECT_THAT(control, AllOf(Not(HasSubstr("-dev")), Not(HasSubstr("sdl"))));

    ASSERT_TRUE(succeeds({"/usr/bin/dpkg-deb", "--extract", package, folder / "root"}));
    for (const char* file : {"share/doc/strake/copyright", "share/doc/strake/docs/modules.md",
                             "lib/cmake/Strake/StrakeConfig.cmake", "include/strake/abi.h"})
        EXPECT_TRUE(fs::exists(cat(folder / "root/usr/", file))) << file;
    if (fs::exists("/usr/share/doc/duktape-dev/copyright")) {
        EXPECT_THAT(strake::read_file(folder / "root/usr/share/doc/strake/copyright", 1 << 20),
                    AllOf(HasSubstr("Strake authors"), HasSubstr("Duktape")));
    }
    EXPECT_TRUE(fs::exists(folder / "root/lib/systemd/system/strake.service"));
    // The link is absolute, as Debian wants it, and so leads nowhere here.
    const std::string link = folder / "root/etc/strake/demo";
    const std::string demo = folder / "root" + fs::read_symlink(link).string();
    fs::remove(link);
    fs::create_symlink(demo, link);
    EXPECT_TRUE(succeeds({folder / "root/usr/bin/strake", "check",
                          folder / "root/etc/strake/server.yaml", "--strict"}));
    expect_to_serve_the_demo(folder / "root/usr", folder / "home");
}

TEST(Install, TheGraphicalClientHasAPackageOfItsOwn) {
    const std::string config = support::build_path("CPackClientConfig.cmake");
    if (!fs::exists("/usr/bin/dpkg-shlibdeps") || !fs::exists(config)) {
        GTEST_SKIP() << "dpkg-dev or SDL is not installed";
    }
    const strake::testing::TempFolder folder;
    ASSERT_TRUE(succeeds({CPACK_PROGRAM, "--config", config, "-B", folder.path(), "-D",
                          "CPACK_DEBIAN_FILE_NAME=client.deb", "-D",
                          "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"}));
    const std::string package = folder / "client.deb";
    EXPECT_THAT(
        support::run({"/usr/bin/dpkg-deb", "--field", package, "Package", "Depends"}).output,
        AllOf(HasSubstr("Package: strake-client"), HasSubstr("libsdl2-ttf"),
              HasSubstr("fonts-dejavu-core"), Not(HasSubstr("leveldb"))));
    EXPECT_THAT(support::run({"/usr/bin/dpkg-deb", "--contents", package}).output,
                AllOf(HasSubstr("bin/strake-client\n"), HasSubstr("strake-client/copyright"),
                      Not(HasSubstr("bin/strake\n"))));
}

TEST(Install, WithoutSdlAllButTheGraphicalClientIsBuilt) {
    const strake::testing::TempFolder folder;
    ASSERT_TRUE(succeeds({"/bin/sh", "-c", R"(mkdir known && IFS=: &&
        for place in $PKG_CONFIG_PATH $(pkg-config --variable pc_path pkg-config); do
            test ! -d "$place" || find "$place" -name '*.pc' ! -iname 'sdl*' -exec ln -sft known {} +
        done)"},
                         {.folder = folder.path()}));
    const support::Launch without_sdl{
        .environment = {"PKG_CONFIG_PATH=", "PKG_CONFIG_LIBDIR=" + folder / "known"}};
    ASSERT_TRUE(succeeds({CMAKE_PROGRAM, "-G", "Ninja", "-S", support::source_path(""), "-B",
                          folder / "build", "-DSTRAKE_TESTS=OFF"},
                         without_sdl));
    const std::string commands = support::run({CMAKE_PROGRAM, "--build", folder / "build", "--",
                                               "-t", "commands", "programs"})
                                     .output;
    EXPECT_NE(commands.find("bin/strake-bot"), std::string::npos);
    EXPECT_EQ(commands.find("SDL2"), std::string::npos);
    EXPECT_EQ(commands.find("strake-client"), std::string::npos);
    // Its headers are still on this machine, and would be found by their full names.
    EXPECT_EQ(support::run({"/bin/grep", "-rlE", "--exclude-dir=sdl", "include +.SDL", "client",
                            "kernel", "modules", "sdk", "tools"},
                           {.folder = support::source_path("")})
                  .exit_code,
              1);
}

}  // namespace
