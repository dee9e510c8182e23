#include "commit.hpp"

#include <algorithm>

#include "core.hpp"

namespace strake::kernel {
namespace {

Id id_of(const Record* record) {
    return record != nullptr ? record->get_id() : 0;
}

TimerKey key_of(const Record& record, View key, View timer) {
    return {timer.at(0).as_int(), record.get_id(), Name::hash_of(key.as_text())};
}

/// Orders writes by what they wrote to.
int compare_targets(const Undo& a, const Undo& b) {
    const auto left = std::tuple{a.record->get_id(), a.name->index, a.kind};
    const auto right = std::tuple{b.record->get_id(), b.name->index, b.kind};
    if (left == right) return compare(a.key, b.key);
    return left < right ? -1 : 1;
}

}  // namespace

Commit::Touched& Commit::touch(Record& record) {
    if (record.touch == 0) {
        touched_.push_back({&record});
        record.touch = static_cast<std::uint32_t>(touched_.size());
    }
    return touched_[record.touch - 1];
}

inline void Commit::note_write(const Undo& entry) {
    const Slot& slot = core_.bindings_in_job()[*entry.name];
    if (slot.observed) observed_.push_back(&entry);
    if (core_.names.is_timers(entry.name)) timer_writes_.push_back(&entry);
    if (!entry.record->stored || !core_.journal.is_on()) return;
    const std::uint32_t storage =
        slot.property != nullptr ? slot.property->storage : std::uint32_t{STRAKE_STORAGE_DURABLE};
    if (storage == STRAKE_STORAGE_DURABLE) touch(*entry.record).durable = true;
    if (storage == STRAKE_STORAGE_LAZY) touch(*entry.record).lazy = true;
}

bool Commit::begin() {
    for (const Undo& entry : log_.entries()) {
        switch (entry.kind) {
            case Undo::Kind::value:
            case Undo::Kind::element:
                note_write(entry);
                break;
            case Undo::Kind::created:
                touch(*entry.record).created = true;
                break;
            case Undo::Kind::loaded:
                touch(*entry.record).created = touch(*entry.record).loaded = true;
                break;
            case Undo::Kind::moved:
                if (touch(*entry.record).move == nullptr) touch(*entry.record).move = &entry;
                [[fallthrough]];
            case Undo::Kind::rooted:
            case Undo::Kind::restamped:
                touch(*entry.record).durable = true;
                break;
            case Undo::Kind::destroyed:
                // An unloaded entity's row is written again only if it is behind.
                if (const Touched& gone = touch(*entry.record);
                    gone.lazy || entry.record->lazy_dirty) {
                    touch(*entry.record).durable = true;
                }
                break;
            case Undo::Kind::copied:
            case Undo::Kind::destroying:
            case Undo::Kind::unlinked:
                break;
        }
    }
    return !touched_.empty() || !observed_.empty() || !timer_writes_.empty();
}

void Commit::checkpoint(Record& record) {
    if (record.lazy_dirty) touch(record).durable = true;
}

void Commit::add_place_change(const Touched& touched) {
    const Record& record = *touched.record;
    const Record* old_holder = touched.move != nullptr ? touched.move->old_holder : record.holder;
    const Symbol* old_slot = touched.move != nullptr ? touched.move->name : record.slot;
    const auto add = [&](std::uint32_t kind, const Record* holder) {
        const View key = kind == STRAKE_CREATED ? View{} : View{old_slot->text};
        changes_.push_back({kind, 0, record.get_id(), id_of(holder), nullptr, key.raw(), {}});
    };
    if (touched.created) {
        if (!record.destroyed) add(STRAKE_CREATED, nullptr);
    } else if (record.destroyed) {
        add(STRAKE_DESTROYED, old_holder);
    } else if (touched.move != nullptr &&
               (old_holder != record.holder || touched.move->name != record.slot)) {
        add(STRAKE_MOVED, old_holder);
    }
}

void Commit::add_value_change(const Undo& first) {
    const Record& record = *first.record;
    if (record.destroyed || (record.touch != 0 && touched_[record.touch - 1].created)) return;
    View now = log_.own_or_inherited(record, *first.name);
    View before = first.old;
    const bool by_element = first.kind == Undo::Kind::element;
    if (by_element) now = Value::search(now, first.key);
    if (!by_element && before.is_nil()) before = log_.inherited(record, *first.name);
    if (now == before) return;
    changes_.push_back({by_element ? STRAKE_ELEMENT_CHANGED : STRAKE_VALUE_CHANGED,
                        core_.bindings_in_job()[*first.name].property->audience, record.get_id(), 0,
                        &first.name->name, first.key.raw(), now.raw()});
}

std::span<const strake_change> Commit::changes() {
    changes_.clear();
    for (const Touched& touched : touched_) add_place_change(touched);
    // The first write to each target knows what was there before the job.
    std::sort(observed_.begin(), observed_.end(), [](const Undo* a, const Undo* b) {
        const int order = compare_targets(*a, *b);
        return order != 0 ? order < 0 : a < b;
    });
    for (std::size_t i = 0; i < observed_.size(); ++i) {
        const bool is_first = i == 0 || compare_targets(*observed_[i - 1], *observed_[i]) != 0;
        if (is_first) add_value_change(*observed_[i]);
    }
    return changes_;
}

View Commit::row_of(const Record& record) {
    const Scratch scratch{arena_};
    auto* items = scratch.array<strake_value>(2 * record.values.size());
    std::size_t count = 0;
    for (const auto& [property, value] : record.values) {
        // One that no module declares was loaded, and is kept for that module's return.
        const PropertyDeclaration* declared = core_.bindings_in_job()[*property].property;
        if (declared != nullptr && declared->storage == STRAKE_STORAGE_NONE) continue;
        items[count++] = View{property->text}.raw();
        items[count++] = value.raw();
    }
    return scratch.map({{"holder", id_of(record.holder)},
                        {"id", record.get_id()},
                        {"proto", record.proto->text},
                        {"root", record.root},
                        {"slot", record.slot->text},
                        {"type", record.type->text},
                        {"values", View::map(items, count / 2)}});
}

std::uint64_t Commit::write_record(bool store_lazy, View notes) {
    const auto is_kept = [](const Record& record) {
        return record.stored && (!record.destroyed || record.unloaded);
    };
    const auto is_urgent = [&](const Touched& touched) {
        const Record& record = *touched.record;
        if (is_kept(record) != record.on_disk) return true;
        return record.on_disk && (touched.durable || (touched.lazy && store_lazy));
    };
    const bool writing = notes.size() > 0 || std::ranges::any_of(touched_, is_urgent);
    auto* rows = Scratch{arena_}.array<strake_value>(touched_.size());
    auto* erased = Scratch{arena_}.array<strake_value>(touched_.size());
    std::size_t row_count = 0;
    std::size_t erased_count = 0;
    for (const Touched& touched : touched_) {
        Record& record = *touched.record;
        if (!is_urgent(touched) && !(touched.lazy && is_kept(record))) continue;
        if (record.lazy_dirty == writing) core_.journal.set_dirty(record.id, !writing);
        record.lazy_dirty = !writing;
        if (!writing) continue;
        record.on_disk = is_kept(record);
        if (record.on_disk) {
            rows[row_count++] = row_of(record).raw();
        } else {
            erased[erased_count++] = View{record.get_id()}.raw();
        }
    }
    if (!writing) return 0;
    return core_.journal.append(record_memory_, View::list(rows, row_count),
                                View::list(erased, erased_count), notes);
}

void Commit::arm(Record& record, View key, View timer) {
    if (timer.is_nil()) return;
    const TimerKey place = key_of(record, key, timer);
    Symbol& operation = core_.symbols.intern(timer.at(2).as_text());
    auto job = std::make_unique<Job>(Job::Kind::timer, &operation, record.get_id(),
                                     Job::Args{&key.raw(), 1});
    job->last_seen = &record;
    job->priority = static_cast<std::uint8_t>(timer.at(1).as_int());
    job->seed = scramble(scramble(core_.chance.seed + place.subject) +
                         static_cast<std::uint64_t>(place.due)) +
                place.tag;
    core_.scheduler.submit_at(place, std::move(job));
}

void Commit::disarm(Record& record, View key, View timer) {
    if (!timer.is_nil()) core_.scheduler.timers().remove(key_of(record, key, timer));
}

/// A timer is an element of a hidden property, so undo and storage need no special case, and the
/// scheduler's queue only has to follow what was committed.
void Commit::update_timers() {
    for (const Undo* write : timer_writes_) disarm(*write->record, write->key, write->old);
    for (const Undo* write : timer_writes_) {
        Record& record = *write->record;
        if (!record.destroyed)
            arm(record, write->key, Value::search(record.own(*write->name), write->key));
    }
    for (const Touched& touched : touched_) {
        Record& record = *touched.record;
        if (!record.destroyed && !touched.loaded) continue;
        for (const Symbol* property : core_.names.timers) {
            for (const auto [key, timer] : record.own(*property).entries()) {
                (this->*(record.destroyed ? &Commit::disarm : &Commit::arm))(record, key, timer);
            }
        }
    }
}

std::uint64_t Commit::end(bool store_lazy, View notes) {
    const std::uint64_t number = core_.journal.is_on() ? write_record(store_lazy, notes) : 0;
    update_timers();
    for (const Touched& touched : touched_) {
        Record& record = *touched.record;
        if (touched.created && !record.destroyed) core_.registry.enlist(record);
        if (!touched.created && record.destroyed) core_.registry.delist(record);
        record.touch = 0;
    }
    touched_.clear();
    observed_.clear();
    timer_writes_.clear();
    return number;
}

}  // namespace strake::kernel
