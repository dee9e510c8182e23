#include "job.hpp"

namespace strake::kernel {

// NOLINTNEXTLINE(*-member-init): `near_` is raw memory, and clearing it would cost every job.
Job::Job(Kind of_kind, Symbol* named, Id about, Args arguments)
    : operation(named), subject(about), kind(of_kind) {
    std::size_t size = arguments.size_bytes();
    for (const strake_value& each : arguments) {
        if (each.kind >= STRAKE_TEXT) size += flat_size(each);
    }
    auto* memory = reinterpret_cast<strake_value*>(near_.data());
    if (size > near_.size()) {
        // NOLINTNEXTLINE(*-avoid-c-arrays)
        far_ = std::make_unique_for_overwrite<strake_value[]>((size / sizeof(strake_value)) + 1);
        memory = far_.get();
    }
    args = {memory, arguments.size()};
    auto* contents = reinterpret_cast<char*>(memory + arguments.size());
    for (const strake_value& each : arguments) {
        *memory = each;
        if (each.kind >= STRAKE_TEXT) contents = detail::relocate(*memory, contents);
        ++memory;
    }
}

Job::~Job() {
    if (reply) answer({STRAKE_REFUSED, "stopping", "the server is stopping"});
}

void Job::answer(const Outcome& outcome) {
    if (reply) std::exchange(reply, nullptr)(outcome);
}

}  // namespace strake::kernel
