// For the rare job that needs what the world cannot give it: a secret, or the time of day.
#pragma once

#include <strake/job.hpp>

namespace strake {

namespace detail {
inline constexpr Operation<View(View)> take_from_outside{
    "jobs.from_outside", {{"value"}, "Declare that a value is not repeatable", Callers::modules}};
}  // namespace detail

/// Returns `value`, and declares that it may differ each time that the job is run. A test that runs
/// every job twice then gives the second run what the first one had, and so can compare the rest.
template <class T>
T from_outside(const Job& job, const T& value) {
    return decode<T>(job.call(detail::take_from_outside, Codec<T>::encode(value, job.scratch())));
}

}  // namespace strake
