// Plays the tables in cases/, each in a world of its own. A case has some of these keys:
//
//     files     by path, the text to write, or the size of an empty file. They go with the case
//     copies    how many times to write them, for $I in their paths
//     eval      a script for `scripting.eval`; or
//     ask       an admin's operation, with the arguments in `with`; or
//     type      a line that the admin Ada types into her chat; or
//     start     settings with which to start another world; or
//     program   a command line
//     times     how often to do that
//     skip      milliseconds to let pass afterwards
//     says      a part of the refusal; or
//     gives     a part of the result's JSON; or
//     lists     how many items the result has; or
//     logs      a part of the log
//
// In any text, (*N piece*) is N pieces, in which $I counts from 0 and $J from 1. $FOLDER is the
// config's, and $LAST the result of the case before.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing/game.hpp>
#include <strake/yaml.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace limits {
namespace {

using namespace strake;
using ::testing::HasSubstr;
namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view mark, const std::string& by) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += by.size())
        text.replace(at, mark.size(), by);
    return text;
}

std::string numbered(const std::string& text, std::int64_t number) {
    if (text.find('$') == std::string::npos) return text;
    return replaced(replaced(text, "$I", cat(number)), "$J", cat(number + 1));
}

std::string repeated(std::string text) {
    for (std::size_t from = 0; (from = text.find("(*", from)) != std::string::npos;) {
        const std::size_t space = text.find(' ', from);
        const std::size_t to = text.find("*)", space);
        const std::string piece = text.substr(space + 1, to - space - 1);
        const int count = std::stoi(text.substr(from + 2, space - from));
        std::string all;
        for (int number = 0; number < count; ++number) all += numbered(piece, number);
        text.replace(from, to + 2 - from, all);
        from += all.size();
    }
    return text;
}

std::int64_t count_of(View given) {
    return given.is_nil() ? 1 : given.as_int();
}

class Stage {
public:
    void play(View step) {
        const std::vector<std::string> written = write_files(step);
        game_.clear_log();
        std::string result;
        const std::string refusal = strake::testing::failure_message([&] {
            for (std::int64_t left = count_of(step["times"]); left > 0; --left) result = act(step);
        });
        if (!step["skip"].is_nil()) game_.advance(decode<Millis>(step["skip"]));
        game_.settle();
        if (step["says"].is_nil()) {
            EXPECT_EQ(refusal, "");
        } else {
            EXPECT_THAT(refusal, HasSubstr(text_of(step["says"])));
            game_.faults();
        }
        if (!step["gives"].is_nil()) {
            EXPECT_THAT(result, HasSubstr(text_of(step["gives"])));
        }
        if (!step["lists"].is_nil()) {
            EXPECT_EQ(std::ssize(parse_yaml(result, "result").children), step["lists"].as_int());
        }
        if (!step["logs"].is_nil()) {
            EXPECT_THAT(game_.log(), HasSubstr(text_of(step["logs"])));
        }
        last_ = result;
        for (const std::string& path : written) fs::remove(path);
    }

private:
    std::string text_of(View value) const {
        const std::string text = replaced(std::string{value.as_text()}, "$FOLDER", folder_.path());
        return repeated(replaced(text, "$LAST", last_));
    }

    std::vector<std::string> write_files(View step) const {
        std::vector<std::string> written;
        if (step["files"].is_nil()) return written;
        const std::int64_t copies = count_of(step["copies"]);
        for (const auto [name, content] : step["files"].entries()) {
            const std::string path = text_of(name);
            const bool is_text = content.kind() == Kind::text;
            const std::string first =
                folder_.write(numbered(path, 0), is_text ? text_of(content) : "");
            if (!is_text) fs::resize_file(first, static_cast<std::uintmax_t>(content.as_int()));
            written.push_back(first);
            for (std::int64_t copy = 1; copy < copies && path.find('$') != std::string::npos;
                 ++copy)
                fs::create_hard_link(first, written.emplace_back(folder_ / numbered(path, copy)));
        }
        return written;
    }

    std::string act(View step) {
        if (!step["eval"].is_nil())
            return to_json(game_.admin("scripting.eval", {{"code", text_of(step["eval"])}}));
        if (!step["type"].is_nil()) {
            strake::testing::Player ada{game_, "Ada"};
            game_.admin("accounts.grant", {{"name", "Ada"}, {"role", "admin"}});
            return to_json(ada.call("chat.send", {text_of(step["type"])}));
        }
        if (!step["start"].is_nil()) {
            const strake::testing::World other{{.config = config_, .set = words_of(step["start"])}};
            return other.log();
        }
        if (!step["program"].is_nil()) return run_program(words_of(step["program"]));
        const std::string args = step["with"].is_nil() ? "{}" : text_of(step["with"]);
        return to_json(
            game_.admin_with(step["ask"].as_text(), parse_yaml(args, "with").to_value()));
    }

    support::Words words_of(View list) const {
        support::Words words;
        for (const View word : list.items()) words.push_back(text_of(word));
        return words;
    }

    static std::string run_program(support::Words words) {
        words.front() = support::build_path("bin/" + words.front());
        const support::Outcome outcome = support::run(words);
        if (outcome.exit_code != 0) refuse("failed", outcome.output, outcome.errors);
        return outcome.output;
    }

    std::string copy_of_the_game() const {
        fs::copy(support::source_path("tests/limits/game"), folder_.path(),
                 fs::copy_options::recursive);
        return folder_ / "server.yaml";
    }

    strake::testing::TempFolder folder_;
    std::string config_ = copy_of_the_game();
    strake::testing::Game game_{{.config = config_, .data = folder_ / "data", .twice = false}};
    std::string last_;
};

class Table : public ::testing::TestWithParam<std::string> {};

TEST_P(Table, EachCaseGoesPastItsLimit) {
    const YamlNode table =
        read_yaml(support::source_path(cat("tests/limits/cases/", GetParam(), ".yaml")));
    ASSERT_FALSE(table.children.empty());
    Stage stage;
    for (const YamlNode& step : table.children) {
        SCOPED_TRACE(cat(step.place, ": ", step.key));
        stage.play(step.to_value());
    }
}

std::vector<std::string> tables() {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator{support::source_path("tests/limits/cases")})
        names.push_back(entry.path().stem());
    std::ranges::sort(names);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Limits, Table, ::testing::ValuesIn(tables()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace limits
