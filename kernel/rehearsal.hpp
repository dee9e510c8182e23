// For tests: each job is run, undone and run again, and the two runs are compared.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include <strake/value.hpp>

namespace strake::kernel {

/// What one run did, as text by place: "entity 70 'level'" -> "3".
using Trace = std::map<std::string, std::string>;

/// Belongs to a worker, which must be the only one: between two runs nothing else may happen.
class Rehearsal {
public:
    /// Told of each job whose runs differ, on the worker's thread.
    using Report = std::function<void(const std::string&)>;

    explicit Rehearsal(Report report) : report_(std::move(report)) {}

    void begin_first_run() {
        is_first_run_ = true;
        outside_.clear();
    }
    void end_first_run() { is_first_run_ = false; }
    bool is_first_run() const { return is_first_run_; }

    /// In the second run, gives back in order what the first one passed.
    Value from_outside(View value);
    void compare(std::string_view operation, Id subject, const Trace& first,
                 const Trace& second) const;

private:
    Report report_;
    bool is_first_run_ = false;
    std::deque<Value> outside_;
};

}  // namespace strake::kernel
