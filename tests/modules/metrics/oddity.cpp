// A module with awkward names, and a job that gets stuck.
#include <poll.h>
#include <unistd.h>

#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr Gauge awkward{"odd \"Gauge\"\\ms_count"};
constexpr Gauge growing{"oddity.kills_total"};
constexpr Property<int> stored{"oddity.stored", Audience::server, Storage::durable};

void work(Job& job) {
    job.add(awkward, 7);
    job.add(growing, 2);
    job.world().set(stored, job.world().get(stored) + 1);
}

void hang(Job& /*job*/, const std::string& while_file) {
    while (::access(while_file.c_str(), F_OK) == 0) ::poll(nullptr, 0, 2);
}

}  // namespace

STRAKE_MODULE(oddity, module) {
    module.declare(awkward);
    module.declare(growing);
    module.declare(stored);
    module.provide("oddity.work", work, {});
    module.provide("oddity.hang", hang, {{"while_file"}});
}
