#include "server_process.hpp"

#include <csignal>
#include <iostream>

#include <gtest/gtest.h>

#include <strake/failure.hpp>
#include <strake/yaml.hpp>

#include "paths.hpp"

namespace support {
namespace {

constexpr std::size_t shown_log_bytes = 8000;

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

Words program(const std::string& name, const Words& arguments) {
    return joined({build_path("bin/" + name)}, arguments);
}

strake::Value parse_json(std::string_view text) {
    return strake::parse_yaml(text, "JSON").to_value();
}

ServerProcess::ServerProcess(const std::string& config, std::string data, const Words& options)
    : data_(std::move(data)),
      // A slow machine must not make the server turn a test's players away.
      process_(joined(program("strake", {"run", config, "--data", data_, "--any-ports", "--set",
                                         "job_wait_ms=600000"}),
                      options)) {
    const auto is_ready = [this] {
        const Outcome status = strakectl({"--json", "status"});
        return status.exit_code == 0 && parse_json(status.output)["state"] == "ready";
    };
    if (!eventually([&] { return !process_.running() || is_ready(); }) || !process_.running()) {
        throw std::runtime_error("the server did not start:\n" + log());
    }
}

ServerProcess::~ServerProcess() {
    if (!ended_) {
        process_.signal(SIGTERM);
        EXPECT_NO_THROW(EXPECT_EQ(process_.wait(), 0) << "the server did not exit cleanly");
    }
    if (::testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
        const std::string text = log();
        std::cerr << "The server's log ends:\n"
                  << text.substr(text.size() - std::min(text.size(), shown_log_bytes));
    }
}

Words ServerProcess::command(const std::string& name, const Words& arguments) const {
    Words words = program(name, {"--data", data_});
    // Under a sanitizer, a sound server may take longer to answer than an operator would wait.
    if (name == "strakectl") words.emplace_back("--timeout=90");
    return joined(words, arguments);
}

Outcome ServerProcess::strakectl(const Words& arguments, Launch launch) const {
    return run(command("strakectl", arguments), std::move(launch));
}

strake::Value ServerProcess::admin(Words arguments) const {
    arguments.insert(arguments.begin(), "--json");
    const Outcome outcome = strakectl(arguments);
    if (outcome.output.empty()) throw std::runtime_error("strakectl failed: " + outcome.errors);
    strake::Value answer = parse_json(outcome.output);
    if (outcome.exit_code == 0) return answer;
    strake::refuse(answer["code"].as_text(), answer["message"].as_text());
}

int ServerProcess::await_exit() {
    ended_ = true;
    return process_.wait();
}

void ServerProcess::kill() {
    ended_ = true;
    process_.signal(SIGKILL);
    EXPECT_EQ(process_.wait(), 128 + SIGKILL) << "the server had ended by itself";
}

}  // namespace support
