// Follows docs/tutorial.md with an installed Strake. What a block of the page means:
//
//     sh              installing, for which support::Prefix stands in
//     console         commands after "$ ", each with what it prints, in which ... is anything
//     text            a line that the server's terminal shows
//     diff            an edit of the file that the first line names
//     anything else   a new file that the first line names
#include <chrono>
#include <csignal>
#include <deque>
#include <filesystem>
#include <sstream>
#include <utility>

#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/prefix.hpp"

namespace {
using strake::cat;
using strake::join;
using strake::read_file;
using strake::write_file;

constexpr std::size_t max_page_size = 1U << 20U;
constexpr std::chrono::milliseconds time_between_tries{500};

struct Block {
    std::string language;
    std::vector<std::string> lines{};
};

std::vector<Block> blocks_of(const std::string& page) {
    std::vector<Block> blocks;
    std::istringstream lines{page};
    bool inside = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            inside = !inside;
            if (inside) blocks.push_back({line.substr(3)});
        } else if (inside) {
            blocks.back().lines.push_back(line);
        }
    }
    return blocks;
}

bool shows(const std::string& output, const std::string& expected) {
    std::size_t at = 0;
    for (std::size_t start = 0; start < expected.size() && at != std::string::npos;) {
        const std::size_t end = std::min(expected.find("...", start), expected.size());
        at = output.find(expected.substr(start, end - start), at);
        start = end + 3;
    }
    return at != std::string::npos;
}

class Reader {
public:
    ::testing::AssertionResult follows(const Block& block) {
        if (block.language == "sh") return ::testing::AssertionSuccess();
        if (block.language == "console") return types(block.lines);
        if (block.language == "text") {
            return ::testing::AssertionResult{
                support::eventually([&] { return shows(server_terminal(), block.lines.at(0)); })};
        }
        const std::string& heading = block.lines.at(0);
        const std::filesystem::path file = place_ / heading.substr(heading.find(' ') + 1);
        if (block.language == "diff") return edits(file, std::span{block.lines}.subspan(1));
        std::filesystem::create_directories(file.parent_path());
        write_file(file, join(block.lines, "\n") + "\n");
        return ::testing::AssertionSuccess();
    }

    /// In the order in which they were started.
    std::deque<support::Process>& terminals() { return terminals_; }
    std::string server_terminal() const {
        return terminals_.empty() ? "" : terminals_.front().output();
    }

    /// As a person would, it tries again until the answer is the page's: when the server has said
    /// more, and otherwise seldom, since the compiler needs the processor.
    ::testing::AssertionResult sees(const std::string& command, const std::string& expected) const {
        support::Outcome outcome;
        std::size_t said = 0;
        std::chrono::steady_clock::time_point next_try;
        const bool seen = support::eventually([&] {
            const auto now = std::chrono::steady_clock::now();
            const std::size_t size = server_terminal().size();
            if (std::exchange(said, size) == size && now < next_try) return false;
            next_try = now + time_between_tries;
            outcome = support::run(in_shell(command), launch());
            return shows(outcome.output, expected);
        });
        return ::testing::AssertionResult{seen && (!expected.empty() || outcome.exit_code == 0)}
               << command << " gave:\n"
               << outcome.output;
    }

private:
    support::Words in_shell(const std::string& command) const {
        return {"/bin/bash", "-c",
                cat("exec 2>&1; PATH='", prefix_ / "bin", "':$PATH\n", assignments_, command)};
    }
    support::Launch launch() const {
        return {.folder = place_,
                .environment = {"npm_config_prefer_offline=true", "npm_config_audit=false"}};
    }

    ::testing::AssertionResult types(const std::vector<std::string>& lines) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const std::string command = lines[i].substr(2);
            const bool prints = i + 1 < lines.size() && !lines[i + 1].starts_with("$ ");
            if (command.starts_with("cd ")) {
                place_ /= command.substr(3);
            } else if (command.find("=$(") != std::string::npos) {
                assignments_ += command + "\n";
            } else if (command.ends_with("# leave it running")) {
                if (!starts(command.substr(0, command.find("  "))))
                    return ::testing::AssertionFailure();
            } else if (auto seen = sees(command, prints ? lines[++i] : ""); !seen) {
                return seen;
            }
        }
        return ::testing::AssertionSuccess();
    }

    bool starts(const std::string& command) {
        const bool is_server = terminals_.empty();
        terminals_.emplace_back(in_shell(cat("exec ", command, is_server ? " -- --any-ports" : "")),
                                launch());
        const auto is_ready = [&] { return shows(server_terminal(), "the world is ready"); };
        return support::eventually([&] { return is_ready() || !terminals_.front().running(); }) &&
               is_ready();
    }

    static ::testing::AssertionResult edits(const std::string& file,
                                            std::span<const std::string> diff) {
        std::vector<std::string> before;
        std::vector<std::string> after;
        for (const std::string& line : diff) {
            if (!line.starts_with('+')) before.push_back(line.substr(1));
            if (!line.starts_with('-')) after.push_back(line.substr(1));
        }
        std::string text = read_file(file, max_page_size);
        const std::string old = join(before, "\n");
        const std::size_t at = text.find(old);
        if (at == std::string::npos || at != text.rfind(old))
            return ::testing::AssertionFailure() << file << " does not have just one " << old;
        write_file(file, text.replace(at, old.size(), join(after, "\n")));
        return ::testing::AssertionSuccess();
    }

    strake::testing::TempFolder folder_;
    support::Prefix prefix_{folder_.path()};
    std::filesystem::path place_ = folder_.path();
    std::string assignments_;
    std::deque<support::Process> terminals_;
};

void follow_tutorial(Reader& reader) {
    const std::string page = read_file(support::source_path("docs/tutorial.md"), max_page_size);
    for (const Block& block : blocks_of(page)) {
        ASSERT_TRUE(reader.follows(block)) << "\nin the block:\n"
                                           << join(block.lines, "\n") << "\nThe server said:\n"
                                           << reader.server_terminal();
    }
    ASSERT_EQ(reader.terminals().size(), 2);
    support::Process& bot = reader.terminals().back();
    ASSERT_TRUE(bot.running()) << bot.output();
    EXPECT_TRUE(reader.sees("strakectl scripting.eval \"strake.entity($ME).points\"", "10"));
    EXPECT_TRUE(reader.follows({"diff", {"# scripts/quest.ts", "-new|asked", "+new|met|asked"}}));
    EXPECT_TRUE(reader.follows({"text", {"built, but the old scripts keep running"}}))
        << reader.server_terminal();
    // The bot fails if it was ever disconnected or saw a wrong view.
    bot.signal(SIGINT);
    EXPECT_EQ(bot.wait(), 0) << bot.output();
}

TEST(Tutorial, WorksAsWrittenUnderAConnectedPlayer) {
    Reader reader;
    follow_tutorial(reader);
    // Whatever has happened, since killing npm would leave the server running.
    if (reader.terminals().empty() || !reader.terminals().front().running()) return;
    EXPECT_TRUE(reader.sees("strakectl shutdown", ""));
    EXPECT_EQ(reader.terminals().front().wait(), 0) << reader.server_terminal();
}

}  // namespace
