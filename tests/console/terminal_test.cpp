// The interactive console, in a pseudo-terminal.
#include <csignal>
#include <filesystem>

#include "echo_server.hpp"
#include "pseudo_terminal.hpp"

namespace console_tests {
namespace {
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* ctrl_c = "\x03";
constexpr const char* ctrl_d = "\x04";
constexpr const char* up_and_enter = "\x1b[A\r";

class Interactive : public EchoServer {
protected:
    PseudoTerminal terminal{server.command("strakectl", {}), folder / "state"};
};

TEST_F(Interactive, GoesOnAfterMistakesAndEndsAtCtrlD) {
    ASSERT_TRUE(terminal.shows("is ready. You are local (admin)"));
    ASSERT_TRUE(terminal.answers("echo.bakc\r", "did you mean 'echo.back'?"));
    ASSERT_TRUE(terminal.answers("shutdown", "shutdown"));
    terminal.type(ctrl_c);
    ASSERT_TRUE(terminal.answers("echo.measure Zoëx\x7f\r", "4 bytes"));
    ASSERT_TRUE(terminal.answers("help\r", " back count hold"));
    ASSERT_TRUE(terminal.answers(ctrl_d, "\n"));
    EXPECT_EQ(terminal.process().wait(), 0);
    EXPECT_TRUE(terminal.echoes());
    EXPECT_EQ(server.admin({"status"})["state"], "ready");
}

TEST_F(Interactive, CompletesFromTheDeclarationsOfTheMoment) {
    ASSERT_TRUE(terminal.answers("ec\tb\t/a w\t3\r", "weight  3"));
    ASSERT_TRUE(terminal.answers("echo.l\t", "echo.linger  echo.login"));
    terminal.type("\x15modules.conf\t\t{extra: true}\r");
    ASSERT_TRUE(terminal.shows("generation"));
    ASSERT_TRUE(terminal.answers("echo.pr\t\t", "admin  moderator  viewer"));
    terminal.type("m\t\r");
    ASSERT_TRUE(terminal.shows("rank 1"));
    const std::string file = folder.write("some where/a.so", "");
    ASSERT_TRUE(terminal.answers("echo.back " + folder / "so\t\t\r", "path  " + file));
}

TEST_F(Interactive, AsksForAPasswordWithoutEchoingIt) {
    ASSERT_TRUE(terminal.answers("echo.login ada\r", "password: "));
    terminal.type("hunter2\r");
    ASSERT_TRUE(terminal.shows("welcome, ada"));
    ASSERT_TRUE(terminal.answers("echo.login bob\r", "password: "));
    terminal.type(ctrl_c);
    ASSERT_TRUE(terminal.shows("nothing was sent"));
    ASSERT_TRUE(terminal.answers("quit\r", "\n"));
    EXPECT_EQ(terminal.process().wait(), 0);
    EXPECT_TRUE(terminal.echoes());
    EXPECT_THAT(terminal.transcript(), Not(HasSubstr("hunter2")));
}

TEST_F(Interactive, RemembersCommandsButNoSecrets) {
    ASSERT_TRUE(terminal.answers("echo.login ada -\r", "password: "));
    terminal.type("hunter2\r");
    ASSERT_TRUE(terminal.answers("echo.count\r", "\n1\r"));
    for (const char* line : {"echo.login ada hunter2\r", "echo.login ada hunter2 oops\r",
                             "modules.configure echo {token: hunter2}\r", " echo.say hunter2\r"})
        ASSERT_TRUE(terminal.answers(line, "\n"));
    ASSERT_TRUE(terminal.answers(up_and_enter, "\n2\r"));
    ASSERT_TRUE(terminal.answers("echo.lgoin ada hunter2\r", "did you mean"));
    ASSERT_TRUE(terminal.answers("echo.measure f('hunter2')\r", "12 bytes"));
    ASSERT_TRUE(terminal.answers(up_and_enter, "12 bytes"));

    const std::string history = folder / "state/strake/history";
    EXPECT_EQ(strake::read_file(history, 1000), "echo.login ada -\necho.count\necho.count\n");
    EXPECT_EQ(std::filesystem::status(history).permissions(), std::filesystem::perms{0600});
    PseudoTerminal next{server.command("strakectl", {}), folder / "state"};
    EXPECT_TRUE(next.answers(up_and_enter, "\n3\r"));
}

TEST_F(Interactive, RemembersOnlyTheLatestCommandsAndNoLongOne) {
    std::string latest;
    for (int i = 0; i < 1000; ++i) latest += strake::cat("echo.measure ", i, "\n");
    const std::string older(1000, '\n');
    const std::string history = folder.write("used/strake/history", older + latest);
    PseudoTerminal used{server.command("strakectl", {}), folder / "used"};
    ASSERT_TRUE(used.answers("echo.measure ", "echo.measure"));
    // In pieces, since a terminal holds only 4 KiB.
    for (const char* end : {"a", "b", "c", "d"}) {
        used.type(std::string(1020, 'x') + end);
        ASSERT_TRUE(used.shows(end));
    }
    used.type("\r");
    ASSERT_TRUE(used.shows("4084 bytes"));
    ASSERT_TRUE(used.answers("echo.count\r", "\n1\r"));
    EXPECT_EQ(strake::read_file(history, 100'000), latest + "echo.count\n");
}

TEST_F(Interactive, ShowsProgressAndCancelsAtCtrlC) {
    ASSERT_TRUE(terminal.answers("echo.linger\r", "[############............] 50%"));
    terminal.type(ctrl_c);
    ASSERT_TRUE(terminal.shows("it was stopped halfway [cancelled]"));

    ASSERT_TRUE(terminal.answers("echo.persist " + folder / "go\r", "running"));
    terminal.type(ctrl_c);
    ASSERT_TRUE(terminal.shows("cancelling"));
    terminal.type(ctrl_c);
    EXPECT_TRUE(terminal.shows("is under way and may still finish"));
    folder.write("go", "");
    EXPECT_TRUE(terminal.answers("echo.count\r", "\n1\r"));
}

TEST_F(Interactive, TopAndTheConsoleOutliveTheServer) {
    ASSERT_TRUE(terminal.answers("top 0.05\r", "\x1b[?1049h"));
    server.admin({"echo.count"});
    ASSERT_TRUE(terminal.shows("echo.count"));
    terminal.resize(20, 3);
    ASSERT_TRUE(terminal.shows("q quit  sort by: b …"));
    server.kill();
    ASSERT_TRUE(terminal.shows("NOT LIVE: "));
    terminal.resize(100, 40);
    terminal.type("q");
    ASSERT_TRUE(terminal.shows("\x1b[?1049l"));
    ASSERT_TRUE(terminal.answers("status\r", "no server is running"));

    const support::ServerProcess again{folder / "server.yaml", server.data()};
    ASSERT_TRUE(terminal.answers("top\r", "records wait for the disk"));
    terminal.process().signal(SIGTERM);
    ASSERT_TRUE(terminal.shows("\x1b[?1049l"));
    EXPECT_EQ(terminal.process().wait(), 0);
    EXPECT_TRUE(terminal.echoes());
}

}  // namespace
}  // namespace console_tests
