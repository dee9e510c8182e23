#include "lock_loads.hpp"

#include <algorithm>

namespace strake::kernel {
namespace {

constexpr std::chrono::milliseconds between_samples{5};
constexpr std::chrono::minutes sampling_lease{2};
constexpr std::uint32_t ticks_per_window = 500;
constexpr std::size_t max_owners_of_a_job = 8;
constexpr std::size_t max_owners_shown = 20;

}  // namespace

void LockLoads::sample() {
    for (Worker& worker : scheduler_.workers()) {
        if (worker.activity.since != 0) ++worker.activity.samples;
    }
    const std::lock_guard lock{mutex_};
    if (++current_.ticks == ticks_per_window) previous_ = std::exchange(current_, {});
}

void LockLoads::add(std::span<Record* const> owners, std::uint32_t samples) {
    const std::lock_guard lock{mutex_};
    for (const Record* record : owners.first(std::min(owners.size(), max_owners_of_a_job))) {
        // A job may be granted the lock of an entity that has gone meanwhile.
        if (record->id == 0 || record->owner != record) continue;
        // The tables of unique keys are no entities that an operator could look at.
        if (record->id != STRAKE_WORLD_ID && record->id < Registry::first_id) continue;
        Owner& owner = current_.owners[record->get_id()];
        owner = {record->type, record->proto, owner.samples + samples};
    }
}

Value LockLoads::report() {
    {
        const std::lock_guard lock{sampling_mutex_};
        wanted_until_ = Steady::now() + sampling_lease;
        if (!sampling_) sampling_.emplace(between_samples, [this] { sample(); });
    }
    std::unique_lock lock{mutex_};
    Window both = previous_;
    both.ticks += current_.ticks;
    for (const auto& [id, owner] : current_.owners) {
        Owner& sum = both.owners[id];
        sum = {owner.type, owner.proto, sum.samples + owner.samples};
    }
    lock.unlock();
    std::vector<std::pair<Id, Owner>> rows{both.owners.begin(), both.owners.end()};
    std::ranges::sort(rows, std::greater{}, [](const auto& row) { return row.second.samples; });
    rows.resize(std::min(rows.size(), max_owners_shown));
    Value all = Value::list();
    for (const auto& [id, owner] : rows) {
        const double load =
            static_cast<double>(owner.samples) / std::max(both.ticks, owner.samples);
        all.push(
            Value::map({{"id", id},
                        {"type", owner.type->text},
                        {"proto", owner.proto->text.empty() ? View{} : View{owner.proto->text}},
                        {"load", load}}));
    }
    return all;
}

void LockLoads::tend() {
    const std::lock_guard sampling_lock{sampling_mutex_};
    if (!sampling_ || Steady::now() < wanted_until_) return;
    sampling_.reset();
    const std::lock_guard lock{mutex_};
    previous_ = current_ = {};
}

}  // namespace strake::kernel
