#include "store.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include "open_store.hpp"

namespace strake::persistence {
namespace {

/// One read of a scan, and so the longest that closing waits.
constexpr std::size_t max_keys_per_read = 512;
constexpr std::size_t max_bytes_per_read = std::size_t{1} << 20U;

constexpr Millis interruption_pause{10};
constexpr int max_interruptions = 500;

[[noreturn]] void refuse_interrupted() {
    refuse("interrupted", "the database is closed, for a swap or after a failed write; try again");
}

leveldb::ReadOptions reading_at(const leveldb::Snapshot* snapshot) {
    leveldb::ReadOptions options;
    options.verify_checksums = true;
    options.fill_cache = false;
    options.snapshot = snapshot;
    return options;
}

}  // namespace

Snapshot::Snapshot(std::shared_ptr<OpenStore> open) : open_(std::move(open)) {
    const auto lock = hold();
    snapshot_ = *open_->snapshots.insert(open_->db->GetSnapshot()).first;
}

Snapshot::~Snapshot() {
    const std::lock_guard lock{open_->mutex};
    if (open_->snapshots.erase(snapshot_) > 0) open_->db->ReleaseSnapshot(snapshot_);
}

std::unique_lock<std::mutex> Snapshot::hold() const {
    if (open_ == nullptr) refuse_interrupted();
    std::unique_lock lock{open_->mutex};
    if (open_->closed) refuse_interrupted();
    return lock;
}

Position Snapshot::position() const {
    return unpack_position(get(position_key), open_->folder);
}

std::string Snapshot::world_id() const {
    return get(world_id_key).value_or("");
}

std::optional<std::string> Snapshot::get(std::string_view key) const {
    const auto lock = hold();
    std::string value;
    const auto status = open_->db->Get(reading_at(snapshot_), {key.data(), key.size()}, &value);
    if (status.IsNotFound()) return std::nullopt;
    check_status(status, open_->folder);
    return value;
}

void Snapshot::scan(std::string_view prefix, const Visit& visit, std::string_view from) const {
    std::string next{std::max(prefix, from)};
    // Keys and values, one after another.
    std::string bytes;
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    for (bool more = true; more; bytes.clear(), sizes.clear()) {
        {
            const auto lock = hold();
            const std::unique_ptr<leveldb::Iterator> at{
                open_->db->NewIterator(reading_at(snapshot_))};
            for (at->Seek(next);; at->Next()) {
                more = at->Valid() && at->key().starts_with({prefix.data(), prefix.size()});
                if (!more || sizes.size() == max_keys_per_read || bytes.size() > max_bytes_per_read)
                    break;
                const leveldb::Slice key = at->key();
                const leveldb::Slice value = at->value();
                bytes.append(key.data(), key.size()).append(value.data(), value.size());
                sizes.emplace_back(key.size(), value.size());
            }
            check_status(at->status(), open_->folder);
            if (more) next = at->key().ToString();
        }
        std::string_view rest = bytes;
        for (const auto& [key_size, value_size] : sizes) {
            if (!visit(rest.substr(0, key_size), rest.substr(key_size, value_size))) return;
            rest.remove_prefix(key_size + value_size);
        }
    }
}

double Snapshot::share_before(std::string_view key) const {
    const auto lock = hold();
    const std::array<leveldb::Range, 2> ranges{{{"", {key.data(), key.size()}}, {"", "\xff"}}};
    std::array<std::uint64_t, 2> sizes{};
    open_->db->GetApproximateSizes(ranges.data(), ranges.size(), sizes.data());
    return sizes[1] == 0 ? 0 : static_cast<double>(sizes[0]) / static_cast<double>(sizes[1]);
}

void Store::attach(Database& database) {
    database.set_scribes(scribes_);
    const std::lock_guard lock{mutex_};
    open_ = database.shared();
}

Snapshot Store::snapshot(const Task& task) const {
    task.call(flush_journal);
    return snapshot();
}

Snapshot Store::snapshot() const {
    const std::lock_guard lock{mutex_};
    return Snapshot{open_};
}

void outlast_interruptions(const Task& task, const std::function<void()>& attempt) {
    for (int tried = 0; tried < max_interruptions; ++tried) {
        try {
            attempt();
            return;
        } catch (const Refusal& cause) {
            if (cause.code() != "interrupted") throw;
        }
        if (task.cancelled()) refuse("cancelled", "the task was cancelled");
        std::this_thread::sleep_for(interruption_pause);
    }
    refuse("busy", "the database keeps being closed, by swaps or failed writes; see `status`");
}

}  // namespace strake::persistence
