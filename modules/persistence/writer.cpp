#include "writer.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <poll.h>

#include "placeholders.hpp"

namespace strake::persistence {
namespace {

constexpr std::size_t max_records_per_write = 4096;
/// The pause after a failure doubles from the first to the longest.
constexpr int first_pause_ms = 20;
constexpr int longest_pause_ms = 2000;
constexpr unsigned max_doublings = 10;
/// So that a rush of logins holds up no sync for long.
constexpr std::size_t max_rows_per_turn = 4096;
constexpr int no_limit = -1;
constexpr int no_descriptor = -1;

/// May return early.
void wait_for_any(int first, int second, int third, int limit_ms) {
    std::array<pollfd, 3> watched{{{first, POLLIN, 0}, {second, POLLIN, 0}, {third, POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), limit_ms);
}

/// A failed read fails one load. Trying again would hold up every write for as long as it fails.
Value answer_for(const Database& database, std::string_view ids) {
    try {
        Value rows = Value::list();
        for (const Id id : unpack_ids(ids)) {
            const auto row = database.read_row(id);
            rows.push(row ? View::bytes(*row) : View{});
        }
        return rows;
    } catch (const Refusal& cause) {
        return Value::map({{"code", cause.code()}, {"message", printable(cause.what())}});
    }
}

}  // namespace

Writer::Writer(Host host, std::unique_ptr<Database> database, Open reopen, Requests requests)
    : host_(host),
      database_(std::move(database)),
      reopen_(std::move(reopen)),
      requests_(std::move(requests)),
      records_(max_records_per_write),
      thread_([this] { run(); }) {}

bool Writer::stop() {
    stopping_ = true;
    wake_.raise();
    if (thread_.joinable()) thread_.join();
    const bool working = database_ != nullptr && failures_ == 0;
    database_.reset();
    return working;
}

void Writer::run() {
    while (!stopping_) {
        try {
            take_requests();
            const std::size_t written = write_next_run();
            // Only then is all that preceded the requests on disk.
            if (written < records_.size()) answer_requests();
            if (written > 0 || !requests_.empty()) continue;
            wait_for_any(wake_.descriptor(), host_.journal_descriptor(),
                         host_.descriptor(row_requests), no_limit);
        } catch (const std::exception& failure) {
            recover_from(failure.what());
        }
    }
}

void Writer::take_requests() {
    host_.take(row_requests, [this](std::string_view request) {
        const Id placeholder = unpack_ids(request.substr(0, sizeof(Id))).at(0);
        requests_[placeholder].data = request.substr(sizeof(Id));
    });
}

void Writer::answer_requests() {
    for (std::size_t count = 0; count < max_rows_per_turn && !requests_.empty();) {
        const auto& [placeholder, ids] = *requests_.begin();
        const Value rows = answer_for(*database_, ids.data);
        host_.submit({}, rows_read, Entity{placeholder}, rows);
        count += rows.size();
        requests_.erase(requests_.begin());
    }
}

std::size_t Writer::write_next_run() {
    if (database_ == nullptr) database_ = reopen_();
    const auto records = host_.read_journal(database_->position().record, records_);
    if (!records.empty()) database_->write(records);
    if (std::exchange(failures_, 0) != 0) {
        host_.info("the disk works again, and nothing was lost");
    }
    host_.set(storage_failures, 0);
    host_.set_journal_failing(false);
    // Also with no new records: a write that was reported as failed may have arrived after all,
    // and opening has synced whatever it found.
    host_.acknowledge_journal(database_->position().record);
    return records.size();
}

void Writer::recover_from(std::string_view failure) {
    database_.reset();
    const int pause_ms = first_pause_ms << std::min(failures_, max_doublings);
    host_.set_journal_failing(true);
    host_.set(storage_failures, ++failures_);
    // Each attempt fails on a file of a new name, so messages cannot be compared to skip repeats.
    if (std::has_single_bit(failures_)) {
        host_.error(failure, ". Changes wait in memory, unacknowledged; trying again (attempt ",
                    failures_, ")");
    }
    wait_for_any(wake_.descriptor(), no_descriptor, no_descriptor,
                 std::min(pause_ms, longest_pause_ms));
}

}  // namespace strake::persistence
