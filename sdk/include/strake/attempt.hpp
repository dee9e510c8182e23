// Going on after a failure, for timers and consequences that have no caller to refuse. Only a
// `job.call` is undone when it fails, so a step should be one call or one check.
#pragma once

#include <optional>
#include <tuple>

#include <strake/failure.hpp>
#include <strake/job.hpp>

namespace strake {

/// False if `step()` was refused or faulted.
template <class Step>
bool attempt(const Step& step) {
    try {
        step();
        return true;
    } catch (const Refusal&) {
        return false;
    } catch (const Fault&) {
        return false;
    }
}

/// Absent if `step()` returns. A fault is not caught.
template <class Step>
std::optional<Refusal> refusal_of(const Step& step) {
    try {
        step();
        return std::nullopt;
    } catch (const Refusal& cause) {
        return cause;
    }
}

/// Raises a check that adjusts its last argument. Absent after a veto. After a fault the argument
/// is as it was given, so that a broken script leaves the rule as content has it.
template <class R, class... Params, class... Given>
std::optional<R> consult(const Job& job, const Check<R(Params...)>& check, const Given&... given) {
    try {
        return job.raise(check, given...);
    } catch (const Refusal&) {
        return std::nullopt;
    } catch (const Fault&) {
        return std::get<sizeof...(Given) - 1>(std::tie(given...));
    }
}

}  // namespace strake
