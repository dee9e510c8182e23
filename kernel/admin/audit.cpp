#include "audit.hpp"

#include "../requests.hpp"
#include "arguments.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t audit_file_size = std::size_t{64} << 20U;
constexpr std::size_t old_audit_files = 15;
constexpr std::size_t max_audited_message = 500;

}  // namespace

Audit::Audit(Core& core)
    : core_(core),
      writer_({core.config.data + "/audit.log", audit_file_size, old_audit_files, true}) {}

bool Audit::admit(Entry& entry) {
    if (entry.asker->role == Role::admin) return true;
    std::unique_lock lock{mutex_};
    if (Steady::now() >= minute_end_) {
        minute_end_ = Steady::now() + std::chrono::minutes{1};
        this_minute_.clear();
    }
    const std::size_t count = ++this_minute_[entry.asker->identity()];
    lock.unlock();
    if (count == max_per_minute + 1) end(entry, {STRAKE_REFUSED, "busy"});
    return count <= max_per_minute;
}

std::string Audit::line_for(Entry& entry, std::string_view outcome, std::string_view message) {
    if (entry.number == 0) entry.number = ++last_number_;
    Arena arena;
    return to_json(Scratch{arena}.map({{"time", Timestamp{}.text()},
                                       {"request", entry.number},
                                       {"name", entry.asker->name},
                                       {"role", name_of_role(entry.asker->role)},
                                       {"from", entry.asker->from},
                                       {"op", entry.operation},
                                       {"args", entry.args},
                                       {"outcome", outcome},
                                       {"message", message.empty() ? View{} : message}}));
}

void Audit::begin(Entry& entry) {
    const std::string line = line_for(entry, "begun", "");
    if (!writer_.push(line) || !writer_.flush()) core_.log.write(STRAKE_LOG_ERROR, "audit", line);
}

void Audit::end(Entry& entry, const Outcome& outcome) {
    auto [code, message] = error_for(STRAKE_CALLER_ADMIN, outcome);
    if (outcome.status == STRAKE_OK) code = "ok";
    // A message may quote any argument.
    const bool is_safe = outcome.status != STRAKE_OK && !entry.args.is_nil() &&
                         to_json(entry.args).find(hidden_value) == std::string::npos;
    const std::string line =
        line_for(entry, code, is_safe ? message.substr(0, max_audited_message) : "");
    if (!writer_.push(line) || !trouble().empty()) core_.log.write(STRAKE_LOG_ERROR, "audit", line);
    core_.announce("console.request", Value::map({{"name", entry.asker->name},
                                                  {"role", name_of_role(entry.asker->role)},
                                                  {"op", entry.operation},
                                                  {"outcome", code}}));
}

}  // namespace strake::kernel
