#include "journal.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <strake/failure.hpp>

namespace strake::kernel {

Journal::Journal(const Clock& clock, const Registry& registry, const Chance& chance,
                 std::size_t high_water, Pressure pressure)
    : clock_(clock),
      registry_(registry),
      chance_(chance),
      high_water_(high_water),
      pressure_(std::move(pressure)) {}

void Journal::resume(std::uint64_t last_record) {
    const std::lock_guard lock{mutex_};
    acknowledged_ = last_record;
    on_ = true;
}

void Journal::abandon() {
    const std::lock_guard lock{mutex_};
    on_ = false;
    entries_.clear();
}

std::uint64_t Journal::append(View rows, View erased, View resources, View notes) {
    const auto as_signed = [](std::uint64_t bits) {
        return View{std::bit_cast<std::int64_t>(bits)}.raw();
    };
    const std::array random{as_signed(chance_.seed), as_signed(chance_.jobs)};
    // In key order, like the map of a Value. The numbers are filled in under the mutex.
    const std::array<View, 16> fields{
        "clock",     0,         "erased", erased,
        "next_id",   0,         "notes",  notes,
        "number",    0,         "random", View::list(random.data(), random.size()),
        "resources", resources, "rows",   rows};
    std::array<strake_value, fields.size()> raw{};
    std::ranges::transform(fields, raw.begin(), &View::raw);
    const View draft = View::map(raw.data(), raw.size() / 2);
    Entry entry;
    entry.memory.resize((flat_size(draft) / sizeof(strake_value)) + 1);
    entry.record = flatten(draft, entry.memory.data());

    std::unique_lock lock{mutex_};
    const std::uint64_t number = acknowledged_ + entries_.size() + 1;
    ids_reserved_ = entry.id_boundary = registry_.next_id() + id_block;
    entry.memory[1] = View{clock_.now_ms()}.raw();
    entry.memory[5] = View{entry.id_boundary}.raw();
    entry.memory[9] = View{number}.raw();
    const bool was_full = bytes_ >= high_water_;
    bytes_ += entry.memory.size() * sizeof(strake_value);
    if (!was_full && bytes_ >= high_water_) pressure_(true);
    entries_.push_back(std::move(entry));
    const bool must_signal = !std::exchange(signalled_, true);
    lock.unlock();
    if (must_signal) signal_.raise();
    return number;
}

std::uint64_t Journal::append_mark() {
    return append(View::list(nullptr, 0), View::list(nullptr, 0), View::map(nullptr, 0));
}

void Journal::admit_id(Id id) {
    if (!is_on()) return;
    if (id + (id_block / 2) > ids_reserved_) append_mark();
    if (id >= ids_on_disk_) refuse("stalled", "storage is too far behind to make more entities");
}

std::size_t Journal::read(std::uint64_t after, std::span<strake_value> out) {
    signal_.clear();
    const std::lock_guard lock{mutex_};
    signalled_ = false;
    std::size_t count = 0;
    for (std::uint64_t at = std::max(after, acknowledged_) - acknowledged_;
         at < entries_.size() && count < out.size(); ++at) {
        out[count++] = entries_[at].record.raw();
    }
    return count;
}

void Journal::acknowledge(std::uint64_t number) {
    std::vector<std::function<void()>> due;
    std::unique_lock lock{mutex_};
    const bool was_full = bytes_ >= high_water_;
    for (; acknowledged_ < number && !entries_.empty(); ++acknowledged_) {
        bytes_ -= entries_.front().memory.size() * sizeof(strake_value);
        ids_on_disk_ = entries_.front().id_boundary;
        entries_.pop_front();
    }
    if (was_full && bytes_ < high_water_) pressure_(false);
    while (!waiting_.empty() && waiting_.begin()->first <= acknowledged_) {
        due.push_back(std::move(waiting_.extract(waiting_.begin()).mapped()));
    }
    advanced_.notify_all();
    lock.unlock();
    for (const auto& then : due) then();
}

void Journal::after(std::uint64_t number, std::function<void()> then) {
    std::unique_lock lock{mutex_};
    if (number > acknowledged_) {
        waiting_.emplace(number, std::move(then));
        return;
    }
    lock.unlock();
    then();
}

bool Journal::flush(std::chrono::milliseconds deadline) {
    std::unique_lock lock{mutex_};
    const std::uint64_t last = acknowledged_ + entries_.size();
    return advanced_.wait_for(lock, deadline, [&] { return acknowledged_ >= last; });
}

std::size_t Journal::lag() const {
    const std::lock_guard lock{mutex_};
    return entries_.size();
}

void Journal::set_dirty(Id id, bool dirty) {
    const std::lock_guard lock{mutex_};
    if (dirty) {
        dirty_.insert(id);
    } else {
        dirty_.erase(id);
    }
}

std::vector<Id> Journal::dirty() const {
    const std::lock_guard lock{mutex_};
    return {dirty_.begin(), dirty_.end()};
}

}  // namespace strake::kernel
