// Structs that cross the boundary with another size than the kernel's.
#include <cstring>

#include "boxes.hpp"
#include "kernel/sized.hpp"

namespace {

/// As a later version of the ABI might have it.
struct GrownPost {
    std::size_t size;
    std::uint64_t first;
    std::uint64_t added;
};

}  // namespace

template <>
inline constexpr std::size_t strake::kernel::first_size<GrownPost> = offsetof(GrownPost, added);

namespace {
using namespace support;
using Abi = Boxes;

TEST(Sized, AnEarlierVersionsStructHasZeroForWhatItLacks) {
    GrownPost given{offsetof(GrownPost, added), 7, 99};
    EXPECT_EQ(kernel::Sized { &given } -> first, 7U);
    EXPECT_EQ(kernel::Sized { &given } -> added, 0U);
    given.size = sizeof given;
    EXPECT_EQ(kernel::Sized { &given } -> added, 99U);
    given.size = offsetof(GrownPost, first);
    EXPECT_EQ(refusal_code([&] { const kernel::Sized too_short{&given}; }), "bad_struct");
}

/// Whether `fill(Raw*)` writes the first `room` bytes as it does for a whole struct, and no more.
template <class Raw, class Fill>
bool keeps_within(std::size_t room, const Fill& fill) {
    const auto bytes_of = [&](std::size_t claimed) {
        Raw raw;
        std::memset(&raw, '#', sizeof raw);
        raw.size = claimed;
        fill(&raw);
        EXPECT_EQ(raw.size, claimed);
        return std::string{reinterpret_cast<const char*>(&raw), sizeof raw}.substr(sizeof raw.size);
    };
    const std::string whole = bytes_of(sizeof(Raw));
    const std::string wanted =
        whole.substr(0, room - sizeof(std::size_t)) + std::string(sizeof(Raw) - room, '#');
    return wanted != whole && bytes_of(room) == wanted;
}

TEST_F(Abi, TheKernelFillsNoMoreOfAStructThanItsSize) {
    const Id id = make(box);
    world.run([&](Job& job) {
        strake_job* raw = job.raw();
        strake_host* host = job.host().raw();
        EXPECT_TRUE(keeps_within<strake_entity>(
            offsetof(strake_entity, slot), [&](auto* out) { raw->api->describe(raw, id, out); }));
        EXPECT_TRUE(keeps_within<strake_origin>(offsetof(strake_origin, caller),
                                                [&](auto* out) { raw->api->origin(raw, out); }));
        EXPECT_TRUE(keeps_within<strake_property>(
            offsetof(strake_property, fallback),
            [&](auto* out) { raw->api->declaration(raw, &note.name, out); }));
        EXPECT_TRUE(keeps_within<strake_usage>(offsetof(strake_usage, faults), [&](auto* out) {
            host->api->usage(host, &note.name, out);
        }));
    });
}

TEST_F(Abi, AStructWhoseSizeWasNotSetIsRefusedUnread) {
    world.run([](Job& job) {
        const strake_post post{};
        EXPECT_EQ(job.raw()->api->post(job.raw(), &post), STRAKE_REFUSED);
        EXPECT_EQ(view_of(job.raw()->context.error_code), "bad_struct");
    });
    const auto declare = [](Module& module) {
        const strake_request request{};
        module.host().raw()->api->submit(module.host().raw(), &request);
        const strake_property property{};
        detail::check(module.raw()->context, module.raw()->api->property(module.raw(), &property));
    };
    EXPECT_EQ(refusal_code([&] { world.install("careless", declare); }), "bad_struct");
    EXPECT_TRUE(has(world.log(), "set its `size`")) << world.log();
}

}  // namespace
