// The table through which a module's job reaches its transaction.
#include "sized.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

/// Once a job is aborted, it can do nothing more, whatever it catches.
template <auto Member, class... Args>
strake_status entry(strake_job* job, Args... args) noexcept {
    if (Transaction::of(job).is_aborted()) return STRAKE_ABORT;
    return Entry<Member>::call(job, args...);
}

strake_status call(strake_job* job, const strake_name* operation, std::uint32_t caller,
                   const strake_value* args, std::size_t count, strake_value* result) noexcept {
    try {
        return Transaction::of(job).call(operation, caller, args, count, result);
    } catch (...) {
        return detail::current_failure(job->context);
    }
}

constexpr strake_job_api job_table{
    .size = sizeof(strake_job_api),
    .now_ms = [](strake_job* job) { return Transaction::of(job).now_ms(); },
    .random = [](strake_job* job) { return Transaction::of(job).random(); },
    .schema_version = [](strake_job* job) { return Transaction::of(job).schema_version(); },
    .generation = [](strake_job* job) { return Transaction::of(job).generation(); },
    .origin = [](strake_job* job,
                 strake_origin* out) { fill_sized(out, Transaction::of(job).origin()); },
    .need = entry<&Transaction::need>,
    .exists = entry<&Transaction::exists>,
    .describe = entry<&Transaction::describe>,
    .children = entry<&Transaction::children>,
    .list = entry<&Transaction::list>,
    .create = entry<&Transaction::create>,
    .move = entry<&Transaction::move>,
    .destroy = entry<&Transaction::destroy>,
    .set_storage_root = entry<&Transaction::set_storage_root>,
    .load = entry<&Transaction::load>,
    .unload = entry<&Transaction::unload>,
    .take_id = entry<&Transaction::take_id>,
    .get = entry<&Transaction::get>,
    .set = entry<&Transaction::set>,
    .get_element = entry<&Transaction::get_element>,
    .set_element = entry<&Transaction::set_element>,
    .values = entry<&Transaction::values>,
    .get_from_prototype = entry<&Transaction::get_from_prototype>,
    .declaration = entry<&Transaction::declaration>,
    .claim = entry<&Transaction::claim>,
    .lookup = entry<&Transaction::lookup>,
    .index = entry<&Transaction::index>,
    .call = call,
    .raise = entry<&Transaction::raise>,
    .post = entry<&Transaction::post>,
    .start = entry<&Transaction::start>,
    .cancel = entry<&Transaction::cancel>,
    .wake = entry<&Transaction::wake>,
    .due = entry<&Transaction::due>,
    .emit = entry<&Transaction::emit>,
    .note = entry<&Transaction::note>,
    .add_to_gauge = entry<&Transaction::add_to_gauge>,
};

}  // namespace

const strake_job_api& job_api() {
    return job_table;
}

}  // namespace strake::kernel
