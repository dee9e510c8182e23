// A world with scripts in a folder of its own.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <strake/testing.hpp>

namespace stage {

using Files = std::initializer_list<std::pair<std::string_view, std::string_view>>;
/// Code, and what it is to give.
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

struct Options {
    /// Entries of `modules.scripting` besides its folder, each after a comma.
    std::string settings{};
    /// Lines of the config's top level.
    std::string top = "workers: 2\n";
    /// Entries of `modules`, each after a comma.
    std::string modules{};
    bool with_forge = true;
};

std::string forge_file();

class Stage {
public:
    explicit Stage(Files files, const Options& options = {});

    /// Within the scripts' folder.
    std::string write(std::string_view name, std::string_view text) const;
    void restart();

    /// The result as JSON, or a failure's `code: message` with the folder's path left out.
    std::string eval(std::string_view code);
    /// Likewise for an operation without arguments.
    std::string call(std::string_view operation);
    /// Why a reload fails, or "".
    std::string reload();
    /// Each code's result must be just so; for `expect_failures` it must contain the text.
    void expect_results(Cases cases);
    void expect_failures(Cases cases);

    std::size_t faults(std::string_view module = "scripting") const;
    std::size_t times_logged(std::string_view text) const;

    strake::testing::TempFolder folder;
    std::optional<strake::testing::World> world;

private:
    std::string outcome(const std::function<strake::Value()>& body) const;

    std::string config_;
};

}  // namespace stage
