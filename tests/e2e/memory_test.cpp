// What the server gives back to the system. Sanitizers have allocators of their own.
#include <fstream>
#include <stdexcept>

#include "game.hpp"
#include "support/paths.hpp"

namespace e2e {
namespace {

std::int64_t anonymous_bytes(const support::Process& process) {
    std::ifstream status{cat("/proc/", process.id(), "/status")};
    std::int64_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "RssAnon:" && status >> kibibytes) return kibibytes * 1024;
    }
    throw std::runtime_error("the system does not say how much memory the server has");
}

TEST(Memory, ThatAThreadNeededForAMomentIsGivenBack) {
    constexpr std::int64_t size = 24'000'000;
    const strake::testing::TempFolder folder;
    support::ServerProcess server{support::source_path("config/demo.yaml"), folder / "data"};
    const std::int64_t before = anonymous_bytes(server.process());
    // Left to itself, the allocator gives back the first such block and keeps later ones.
    for (int i = 0; i < 3; ++i) {
        const std::string code = cat("code=new Uint8Array(", size, ").length");
        ASSERT_EQ(to_json(server.admin({"scripting.eval", code})), cat(size));
    }
    EXPECT_LT(anonymous_bytes(server.process()) - before, size / 2);
}

}  // namespace
}  // namespace e2e
