#include "job.hpp"

namespace strake::kernel {

// NOLINTNEXTLINE(*-member-init): `near_` is raw memory, and clearing it would cost every job.
Job::Job(Kind of_kind, Symbol* named, Id about, Args arguments)
    : operation(named), subject(about), kind(of_kind) {
    const View list = View::list(arguments.data(), arguments.size());
    const std::size_t size = flat_size(list);
    void* memory = near_.data();
    if (size > near_.size()) {
        far_.resize((size / sizeof(strake_value)) + 1);
        memory = far_.data();
    }
    args = {flatten(list, memory).raw().as.items, arguments.size()};
}

Job::~Job() {
    if (reply) answer({STRAKE_REFUSED, "stopping", "the server is stopping"});
}

void Job::answer(const Outcome& outcome) {
    if (reply) std::exchange(reply, nullptr)(outcome);
}

}  // namespace strake::kernel
