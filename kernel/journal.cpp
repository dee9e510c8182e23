#include "journal.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <strake/failure.hpp>

namespace strake::kernel {
namespace {

constexpr std::size_t record_fields = 8;

View values_of(View row) {
    return row.raw().as.items[(2 * row.size()) - 1];
}

std::size_t size_of_rows(View rows) {
    std::size_t slots = rows.size();
    std::size_t bytes = 0;
    for (const View row : rows.items()) {
        slots += 2 * (row.size() + values_of(row).size());
        for (const auto [name, value] : values_of(row).entries()) bytes += flat_size(value);
    }
    return (slots * sizeof(strake_value)) + bytes;
}

/// Moves values' contents to memory that is known to have room.
class Mover {
public:
    explicit Mover(strake_value* memory) : next_(reinterpret_cast<char*>(memory)) {}

    void move_whole(strake_value& value) {
        if (value.kind >= STRAKE_TEXT) next_ = detail::relocate(value, next_);
    }

    void move_rows(strake_value& rows) {
        for (strake_value& row : move_items(rows)) {
            const std::span values = move_items(move_items(row).back());
            for (std::size_t at = 1; at < values.size(); at += 2) move_whole(values[at]);
        }
    }

private:
    /// Leaves what the items point to where it is.
    std::span<strake_value> move_items(strake_value& container) {
        const std::span items{reinterpret_cast<strake_value*>(next_),
                              std::size_t{container.size} * (container.kind == STRAKE_MAP ? 2 : 1)};
        std::copy_n(container.as.items, items.size(), items.data());
        container.as.items = items.data();
        next_ += items.size_bytes();
        return items;
    }

    char* next_;
};

}  // namespace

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

std::uint64_t Journal::append(RecordMemory& memory, View rows, View erased, View notes,
                              View resources) {
    const auto as_signed = [](std::uint64_t bits) {
        return View{std::bit_cast<std::int64_t>(bits)}.raw();
    };
    const std::array random{as_signed(chance_.seed), as_signed(chance_.jobs)};
    // In key order, like the map of a Value. The numbers are filled in under the mutex.
    const std::array<View, 2 * record_fields> draft{
        "clock",     0,         "erased", erased,
        "next_id",   0,         "notes",  notes,
        "number",    0,         "random", View::list(random.data(), random.size()),
        "resources", resources, "rows",   rows};
    Entry entry;
    entry.bytes = sizeof draft + sizeof random + flat_size(erased) + flat_size(notes) +
                  flat_size(resources) + size_of_rows(rows);
    entry.fields = memory.take((entry.bytes / sizeof(strake_value)) + 1);
    strake_value* const fields = entry.fields.get();
    Mover mover{std::ranges::transform(draft, fields, &View::raw).out};
    for (std::size_t at = 1; at < draft.size() - 1; at += 2) mover.move_whole(fields[at]);
    mover.move_rows(fields[draft.size() - 1]);

    std::unique_lock lock{mutex_};
    const std::uint64_t number = acknowledged_ + entries_.size() + 1;
    ids_reserved_ = entry.id_boundary = registry_.next_id() + id_block;
    fields[1] = View{clock_.now_ms()}.raw();
    fields[5] = View{entry.id_boundary}.raw();
    fields[9] = View{number}.raw();
    const bool was_full = bytes_ >= high_water_;
    bytes_ += entry.bytes;
    if (!was_full && bytes_ >= high_water_) pressure_(true);
    entries_.push_back(std::move(entry));
    const bool must_signal = !std::exchange(signalled_, true);
    lock.unlock();
    if (must_signal) signal_.raise();
    return number;
}

std::uint64_t Journal::append_resources(View resources) {
    constexpr View none = View::list(nullptr, 0);
    RecordMemory memory;
    return append(memory, none, none, none, resources);
}

std::uint64_t Journal::append_mark() {
    return append_resources(View::map(nullptr, 0));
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
        out[count++] = View::map(entries_[at].fields.get(), record_fields).raw();
    }
    return count;
}

void Journal::acknowledge(std::uint64_t number) {
    std::vector<std::function<void()>> due;
    // Freed once commits can have the mutex again.
    std::vector<std::shared_ptr<strake_value>> stored;
    std::unique_lock lock{mutex_};
    const bool was_full = bytes_ >= high_water_;
    for (; acknowledged_ < number && !entries_.empty(); ++acknowledged_) {
        bytes_ -= entries_.front().bytes;
        ids_on_disk_ = entries_.front().id_boundary;
        stored.push_back(std::move(entries_.front().fields));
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
