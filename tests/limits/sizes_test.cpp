// Limits that neither a script nor an operator can reach.
#include <gmock/gmock.h>
#include <sys/mman.h>

#include <strake/release.hpp>

#include "kernel/kernel_world.hpp"
#include "support/paths.hpp"

namespace limits {
namespace {

using namespace strake;
using strake::testing::failure_message;

TEST(KernelLimits, TasksNestOnlySoDeep) {
    static constexpr TaskOperation<void()> dive{"m.dive"};
    support::KernelWorld world;
    world.install(
        "m", [](Module& module) { module.provide(dive, [](Task& task) { task.call(dive); }); });
    EXPECT_EQ(world.submit("m.dive").get(), "fault");
    EXPECT_THAT(world.log(), ::testing::HasSubstr("tasks are nested too deep"));
}

TEST(KernelLimits, AMessageHasAGibibyteAtMost) {
    static constexpr Channel letters{"m.letters"};
    constexpr std::size_t size = (std::size_t{1} << 30U) + 1;
    support::KernelWorld world;
    world.install("m", [](Module& module) { module.declare(letters); });
    // Pages that are never read take no memory.
    void* zeros = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(zeros, MAP_FAILED);
    const std::string_view message{static_cast<const char*>(zeros), size};
    EXPECT_THAT(failure_message([&] { world.run([&](Job& job) { job.emit(letters, message); }); }),
                ::testing::HasSubstr("at most 1 GiB"));
    ::munmap(zeros, size);
}

TEST(KernelLimits, ATrialLoadThatHangsIsEnded) {
    const strake::testing::TempFolder folder;
    strake::testing::World world{folder, "trial_deadline_ms: 50\nmodules:"};
    const std::string path = support::build_path("tests/kernel/hanging_initialiser.so");
    EXPECT_THAT(
        failure_message([&] { world.admin("modules.load", {{"name", "m"}, {"path", path}}); }),
        ::testing::HasSubstr("hung for 50 ms in a trial load (trial_deadline_ms)"));
    EXPECT_EQ(world.admin("modules.list").size(), 0U);
}

TEST(ReleaseLimits, RefuseTooManyFilesALongPathAndALargeManifest) {
    const auto packing = [](const release::Manifest& manifest) {
        return failure_message([&] { release::pack_manifest(manifest); });
    };
    const auto file = [](std::size_t length) {
        return release::File{std::string(length, 'a'), 0, release::hash_of("")};
    };
    EXPECT_EQ(packing({file(release::max_path_size)}), "");
    EXPECT_THAT(packing({file(release::max_path_size + 1)}), ::testing::HasSubstr("path"));
    EXPECT_THAT(packing(release::Manifest(release::max_files + 1)),
                ::testing::HasSubstr("over 100000 files"));

    const std::string seed = release::make_seed();
    const release::Signed large =
        release::sign({"", 1, release::hash_of(""), release::max_manifest_size + 1}, seed);
    EXPECT_THAT(failure_message([&] { release::verify(large, release::public_key_of(seed)); }),
                ::testing::HasSubstr("a bad size"));
}

}  // namespace
}  // namespace limits
