// Two traders in a yard, on the real modules.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include <gmock/gmock.h>

#include <strake/files.hpp>
#include <strake/testing.hpp>

namespace market {
using namespace strake;
using namespace std::chrono_literals;
using strake::testing::failure_message;
using strake::testing::refusal_code;
using strake::testing::TempFolder;
using strake::testing::World;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

/// All that is below a folder, by relative path.
Files files_in(const fs::path& folder);
/// In order.
std::vector<std::string> names_in(const fs::path& folder, std::string_view prefix = "");
fs::path table_of(const fs::path& data);
void flip_a_byte(const fs::path& file);

/// `persistence` is that module's settings, without braces.
std::string market_config(std::string_view persistence = "");

class Market : public ::testing::Test {
protected:
    Market();

    void start(std::string_view persistence = "");
    /// Goes on with a copy of that folder as the data folder.
    void start_on_copy(const std::string& data);
    Value back_up(std::string_view name);
    Value verify(std::string_view name);
    std::int64_t coins(Id holder);
    Id make(std::string_view proto, Id holder, std::int64_t count = 1);

    TempFolder folder;
    std::optional<World> world;
    Id yard = 0;
    /// Each starts with 100 coins.
    Id ann = 0;
    Id bob = 0;
};

}  // namespace market
