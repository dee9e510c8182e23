// The scripts run in a copy of tools/, against stand-ins for the programs that they call.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {
using namespace support;
using strake::cat;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
namespace fs = std::filesystem;

class Scripts : public ::testing::Test {
protected:
    Scripts() {
        fs::create_directories(checkout + "/tools");
        for (const char* name :
             {"setup.sh", "bench", "build", "fuzz", "package", "run", "soak", "test"}) {
            fs::copy_file(source_path(cat("tools/", name)), cat(checkout, "/tools/", name));
        }
        folder.write("my checkout/config/demo.yaml", "");
        for (const char* name : {"bin/apt-get", "bin/sudo", "bin/cmake", "bin/ctest",
                                 "my checkout/build/bin/strake"}) {
            stand_in(name, R"(printf '<%s>' "${0##*/}" "$@" >>"$CALLS"; echo >>"$CALLS")");
        }
        stand_in("bin/dpkg-query",
                 R"(case " $MISSING " in *" $4 "*) exit 1;; esac; echo 'installed ')");
        stand_in("bin/id", "echo $USER_ID");
    }

    void stand_in(std::string_view name, std::string_view script) const {
        fs::permissions(folder.write(name, cat("#!/bin/sh\n", script, "\n")), fs::perms::owner_all);
    }

    /// A line for each call of a stand-in, followed by what the script said.
    std::string calls_of(Words command, const std::string& missing, int user_id = 0,
                         int exit_code = 0) const {
        command[0] = cat(checkout, "/tools/", command[0]);
        const std::string calls = folder.write("calls", "");
        const Outcome outcome =
            run(command,
                {.folder = folder.path(),
                 .environment = {cat("PATH=", folder / "bin", ":/usr/bin:/bin"), "CALLS=" + calls,
                                 "MISSING=" + missing, cat("USER_ID=", user_id)}});
        EXPECT_EQ(outcome.exit_code, exit_code) << outcome.errors;
        return strake::read_file(calls, 10'000) + outcome.output + outcome.errors;
    }

    strake::testing::TempFolder folder;
    std::string checkout = folder / "my checkout";
};

TEST_F(Scripts, RunBuildsOnlyTheServerAndPassesItsArgumentsOn) {
    EXPECT_THAT(calls_of({"run", "--data", "my data"}, "libgtest-dev libsdl2-dev"),
                AllOf(Not(HasSubstr("apt-get")), HasSubstr("<-DSTRAKE_TESTS=OFF>\n"),
                      HasSubstr("<--target><server>\n"),
                      HasSubstr("<strake><run><my checkout/config/demo.yaml><--data><my data>\n")));
}

TEST_F(Scripts, RunInWatchModeBuildsAgainWhenASourceChanges) {
    fs::create_directories(checkout + "/sdk/cmake");
    fs::copy_file(source_path("sdk/cmake/watch.sh"), checkout + "/sdk/cmake/watch.sh");
    folder.write("my checkout/modules/build/inn.cpp", "");
    const std::string edited = folder.write("my checkout/build/edited.txt", "");
    stand_in("bin/cmake", R"(test "$1" != --build || ls "my checkout/modules/build" >>"$CALLS")");
    stand_in("my checkout/build/bin/strake", R"(echo "serving $3" >>"$CALLS"
        mv "my checkout/modules/build/inn.cpp" "my checkout/modules/build/mill.cpp"
        until grep -q mill "$CALLS"; do sleep 0.05; done)");
    EXPECT_THAT(calls_of({"run", "--watch"}, ""),
                HasSubstr("inn.cpp\nserving --watch\nmill.cpp\n"));
    EXPECT_EQ(strake::read_file(edited, 10'000), "modules/build/mill.cpp\n");
}

TEST_F(Scripts, RunWithPlayStartsTheClientOnceTheServerIsReadyAndThenStopsTheServer) {
    stand_in("my checkout/build/bin/strake", R"(trap 'echo stopped >>"$CALLS"; exit' TERM
        echo "serving $3 $4 $5" >>"$CALLS"
        while :; do sleep 0.05; done)");
    stand_in("my checkout/build/bin/strakectl",
             R"(grep -q serving "$CALLS" && echo '{"state": "ready"}')");
    stand_in("my checkout/build/bin/strake-client", R"(echo "playing $*" >>"$CALLS")");
    EXPECT_THAT(calls_of({"run", "--play", "--data", "here", "--", "--guest"}, "libsdl2-dev"),
                AllOf(HasSubstr("<libsdl2-dev>\n"), HasSubstr("<server><strake-client>\n"),
                      HasSubstr("serving --data here \nplaying --data here --guest\nstopped\n")));
}

TEST_F(Scripts, InstallOnlyWhatIsMissingAndSaySo) {
    EXPECT_THAT(
        calls_of({"test"}, "libleveldb-dev libgtest-dev"),
        AllOf(HasSubstr("<apt-get><update>"), HasSubstr("><libleveldb-dev><libgtest-dev>\n"),
              HasSubstr("installing libleveldb-dev libgtest-dev\n"), Not(HasSubstr("<sudo>")),
              HasSubstr("<-DSTRAKE_TESTS=ON>\n"), HasSubstr("<ctest>")));
}

TEST_F(Scripts, GiveHelpWithoutInstallingOrBuilding) {
    EXPECT_EQ(calls_of({"build", "-h"}, "cmake"),
              "Installs what is missing and builds every program and module, optimised, into "
              "build/.\n");
    for (const char* name : {"bench", "fuzz", "package", "run", "soak", "test"}) {
        EXPECT_THAT(calls_of({name, "--help"}, "cmake"),
                    AllOf(HasSubstr(cat("tools/", name)), Not(HasSubstr("<apt-get>")),
                          Not(HasSubstr("<cmake>")), Not(HasSubstr("#"))));
    }
}

TEST_F(Scripts, BuildRefusesArgumentsThatItWouldIgnore) {
    EXPECT_THAT(calls_of({"build", "module_ai"}, "", 0, 2),
                AllOf(HasSubstr("takes no arguments"), Not(HasSubstr("<cmake>"))));
}

TEST_F(Scripts, InstallThroughSudoUnlessRoot) {
    EXPECT_THAT(calls_of({"build"}, "cmake", 1000), HasSubstr("<sudo><apt-get><update>"));
}

TEST_F(Scripts, LeaveAConfiguredBuildAloneUnlessItIsAnotherCheckouts) {
    folder.write("my checkout/build/build.ninja", "");
    const auto configured_for = [&](const std::string& source) {
        folder.write("my checkout/build/CMakeCache.txt",
                     cat("STRAKE_TESTS:BOOL=ON\nCMAKE_HOME_DIRECTORY:INTERNAL=", source, "\n"));
    };
    configured_for(checkout);
    EXPECT_THAT(calls_of({"build"}, ""), Not(HasSubstr("<--preset>")));
    stand_in("bin/pkg-config", "true");
    configured_for(checkout + "\nsdl_FOUND:INTERNAL=");
    EXPECT_THAT(calls_of({"build"}, ""), HasSubstr("<--preset><release><-Usdl_FOUND>\n"));
    configured_for(folder.path());
    EXPECT_THAT(calls_of({"build"}, ""), HasSubstr("<--fresh>"));
}

}  // namespace
