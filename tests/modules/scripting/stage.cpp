#include "stage.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "support/paths.hpp"

namespace stage {

using namespace strake;

std::string forge_file() {
    return support::build_path("tests/modules/scripting/forge.so");
}

Stage::Stage(Files files, const Options& options)
    : config_(cat(options.top, "modules: {scripting: {folder: scripts", options.settings, "}",
                  options.with_forge ? cat(", forge: {file: '", forge_file(), "'}") : "",
                  options.modules, "}\n")) {
    std::filesystem::create_directory(folder / "scripts");
    for (const auto& [name, text] : files) write(name, text);
    restart();
}

std::string Stage::write(std::string_view name, std::string_view text) const {
    return folder.write(cat("scripts/", name), text);
}

void Stage::restart() {
    world.reset();
    world.emplace(folder, config_);
}

std::string Stage::outcome(const std::function<Value()>& body) const {
    std::string text;
    try {
        return to_json(body());
    } catch (const Refusal& refusal) {
        text = cat(refusal.code(), ": ", refusal.what());
    } catch (const Fault& fault) {
        text = cat("fault: ", fault.what());
    }
    const std::string prefix = folder / "scripts/";
    for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
        text.erase(at, prefix.size());
    }
    return text;
}

std::string Stage::eval(std::string_view code) {
    return outcome([&] { return world->admin("scripting.eval", {{"code", code}}); });
}

std::string Stage::call(std::string_view operation) {
    return outcome([&] { return world->admin(operation); });
}

std::string Stage::reload() {
    const std::string result = outcome([&] {
        world->reload("scripting");
        return Value{};
    });
    return result == "null" ? "" : result;
}

void Stage::expect_results(Cases cases) {
    for (const auto& [code, result] : cases) EXPECT_EQ(eval(code), result) << code;
}

void Stage::expect_failures(Cases cases) {
    for (const auto& [code, part] : cases) {
        EXPECT_THAT(eval(code), ::testing::HasSubstr(std::string{part})) << code;
    }
}

std::size_t Stage::faults(std::string_view module) const {
    return times_logged(cat("[", module, "] fault "));
}

std::size_t Stage::times_logged(std::string_view text) const {
    const std::string log = world->log();
    std::size_t count = 0;
    for (auto at = log.find(text); at != std::string::npos; at = log.find(text, at + 1)) ++count;
    return count;
}

}  // namespace stage
