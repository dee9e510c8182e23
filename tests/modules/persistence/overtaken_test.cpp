// A load that ends while another job is looking for the entity.
#include <functional>
#include <future>
#include <semaphore>
#include <utility>

#include <strake/api/storage.hpp>

#include "kernel/server.hpp"
#include "stored_world.hpp"

namespace ledger {
namespace {

class Overtaken : public Persistence {
protected:
    Overtaken() {
        world.reset();
        world.emplace(folder, cat("workers: 2\nmodules:\n  persistence:\n  ledger: {file: '",
                                  test_module("ledger"), "', prototype: gem}\n"));
    }

    /// Runs `look` as a job that has not found `sought` live, and stands still at its next lock
    /// until that has been loaded.
    void during_a_load(const std::function<void(Job&)>& look) {
        static thread_local bool is_to_stand = false;
        world->admin("storage.unload", {{"entity", sought}});
        world->settle();
        detail::server_of(*world).core().interleave = [this] {
            if (!std::exchange(is_to_stand, false)) return;
            stands_.release();
            may_go_on_.acquire();
        };
        auto looking = std::async(std::launch::async, [&] {
            bool is_first_try = true;
            world->run([&](Job& job) {
                is_to_stand = std::exchange(is_first_try, false);
                look(job);
            });
        });
        stands_.acquire();
        EXPECT_NO_THROW(world->admin("storage.load", {{"id", sought}}));
        may_go_on_.release();
        looking.get();
    }

    Id sought = make_stored();

private:
    std::binary_semaphore stands_{0};
    std::binary_semaphore may_go_on_{0};
};

TEST_F(Overtaken, AQuestionOfResidenceFindsItLive) {
    storage::Residence found{};
    during_a_load([&](Job& job) { found = job.call(storage::where, sought); });
    EXPECT_EQ(found, storage::Residence::live);
}

TEST_F(Overtaken, ASecondLoadSucceeds) {
    during_a_load(
        [&](Job& job) { job.call(storage::load, sought, "ledger.arrived", View{"login"}); });
    EXPECT_EQ(get(STRAKE_WORLD_ID, arrivals), "login live;");
}

TEST_F(Overtaken, AnErasureStillErases) {
    during_a_load([&](Job& job) { job.call(storage::erase, sought); });
    EXPECT_FALSE(exists(sought));
}

}  // namespace
}  // namespace ledger
