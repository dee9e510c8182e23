#include "game.hpp"

#include "fuzzing.hpp"
#include "support/paths.hpp"

namespace strake::fuzz {

testing::World::Options game_with(std::string_view name, std::string_view more) {
    // libFuzzer would go on reading the counters of a module that has been unmapped.
    const std::string config =
        cat("keep_mapped: true\nmodules: {content: {paths: [",
            to_json(support::source_path("tests/fuzz/game")),
            "]}, maps: {generate: [yard]}, critters: {}, items: {}, ", more, "}\n");
    return {.config = put_file(cat(name, "/server.yaml"), config),
            .data = cat(scratch_folder(), "/", name, "/data"),
            .twice = false,
            .fake_network = false};
}

void expect_no_fault(testing::World& world) {
    world.advance(Millis{200});
    for (const std::string& fault : world.faults()) fail(fault);
    world.clear_log();
}

}  // namespace strake::fuzz
