// What a module needs that learns names and types only at run time.
#include <future>

#include <gtest/gtest.h>

#include "kernel_world.hpp"

namespace {
using namespace strake;
using support::KernelWorld;
using support::refusal_code;

Value entry_named(View entries, std::string_view name) {
    for (const View entry : entries.items()) {
        if (entry["name"] == View{name}) return entry;
    }
    return {};
}

void declare_shop(Module& module) {
    module.declare(EventKind::check, {"shop.pricing", {{"price", "int"}}, "int", "Adjust a price"});
    module.on("shop.pricing", [](Job&, auto args) { return View{View{args[0]}.as_int() * 2}; });
    module.provide(
        {"shop.quote", {{"price", "int"}}, "int", "Ask a price", Callers::viewers},
        [](Job& job, auto args) { return job.raise(EventKind::check, "shop.pricing", 0, args); });
}

TEST(Generic, ProvidesRaisesAndSubscribesWithoutTypes) {
    KernelWorld world;
    world.install("shop", declare_shop);
    EXPECT_EQ(world.admin("shop.quote", {{"price", 21}}).as_int(), 42);
}

TEST(Generic, AJobSeesWhatASwapHasDeclared) {
    KernelWorld world;
    const auto generation = [&] { return world.run([](Job& job) { return job.generation(); }); };
    const std::int64_t before = generation();
    EXPECT_EQ(generation(), before);
    world.install("shop", declare_shop);
    EXPECT_GT(generation(), before);

    const Value schema = world.run([](Job& job) { return job.call(describe_schema_in_job); });
    const Value quote = entry_named(schema["operations"], "shop.quote");
    EXPECT_EQ(quote["module"].as_text(), "shop");
    EXPECT_EQ(quote["callers"].as_int(), static_cast<std::int64_t>(Callers::viewers));
    EXPECT_EQ(entry_named(schema["events"], "shop.pricing")["kind"].as_text(), "check");
    EXPECT_EQ(entry_named(schema["tasks"], "modules.reload")["params"].size(), 3U);
}

TEST(Generic, AJobStartsATaskOnlyIfItCommits) {
    constexpr TaskOperation<void(std::string)> mail{"post.mail"};
    std::promise<std::string> mailed;
    KernelWorld world;
    world.install("post", [&](Module& module) {
        module.provide(mail, [&](Task&, const std::string& text) { mailed.set_value(text); });
    });
    const auto regret = [&](Job& job) {
        job.start(mail, "undone");
        refuse("regret", "no");
    };
    EXPECT_EQ(refusal_code([&] { world.run(regret); }), "regret");
    EXPECT_EQ(refusal_code([&] { world.run([](Job& job) { job.start("post.male", {}); }); }),
              "unknown_operation");
    world.run([&](Job& job) { job.start(mail, "sent"); });
    EXPECT_EQ(mailed.get_future().get(), "sent");
}

}  // namespace
