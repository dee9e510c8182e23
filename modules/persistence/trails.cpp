#include "trails.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <span>

#include <strake/msgpack.hpp>

namespace strake::persistence::trails {
namespace {

constexpr const char* extent_key = "trails";
constexpr char entry_prefix = 'h';
/// First entries that have outlived pruning.
constexpr char origin_prefix = 'o';
/// Entries of one trail that are written together share a key, up to this many.
constexpr std::size_t max_bundle = 64;

constexpr std::int64_t usual_limit = 2'000'000;
constexpr std::int64_t highest_limit = 1'000'000'000'000;
/// Reading a trail takes one seek for each.
constexpr std::uint64_t epochs_kept = 8;
/// Pruning waits for this many, and after the limit is lowered it gains this many with each write.
constexpr std::uint64_t pruning_step = 1024;

/// Which entries there are.
struct Extent {
    /// The latest entry's number.
    std::uint64_t last = 0;
    /// Entries in all, and in the newest epoch.
    std::uint64_t count = 0;
    std::uint64_t in_epoch = 0;
    std::uint64_t epoch = 0;
    /// No entry key is below it. Reads start here, and so need not step over what was deleted.
    Bytes pruned{id_key(entry_prefix, 0)};
    /// The subject whose origin is the next to be looked at.
    Id swept = 0;
    static constexpr auto fields =
        std::tuple{Field{"last", &Extent::last},         Field{"count", &Extent::count},
                   Field{"in_epoch", &Extent::in_epoch}, Field{"epoch", &Extent::epoch},
                   Field{"pruned", &Extent::pruned},     Field{"swept", &Extent::swept}};
};

Extent extent_from(const std::optional<std::string>& bytes) {
    Arena arena;
    return bytes ? decode<Extent>(unpack_stored(*bytes, arena)) : Extent{};
}

std::string big_endian(std::uint64_t number) {
    return id_key(entry_prefix, number).substr(1);
}

std::string trail_prefix(std::uint64_t epoch, Id subject) {
    return id_key(entry_prefix, epoch) + big_endian(subject);
}

Id subject_in(std::string_view entry_key) {
    return id_in_key(entry_key.substr(sizeof(Id)));
}

/// A key's value is a bundle: entries one after another, each a MessagePack list of these fields.
struct StoredEntry {
    std::uint64_t number = 0;
    bool is_first = false;
    /// Its own MessagePack, which only readers unpack.
    std::string_view bytes;

    void append_to(std::string& bundle) const {
        const std::array fields{View{number}.raw(), View{is_first}.raw(), View::bytes(bytes).raw()};
        pack(View::list(fields.data(), fields.size()), bundle);
    }
};

std::vector<StoredEntry> entries_in(std::string_view bundle) {
    std::vector<StoredEntry> entries;
    for (Arena arena; !bundle.empty(); arena.reset()) {
        const View fields = unpack_next(bundle, arena);
        entries.push_back(
            {decode<std::uint64_t>(fields.at(0)), fields.at(1).as_bool(), fields.at(2).as_bytes()});
    }
    return entries;
}

/// The first from `epoch` on that has entries, or else `last`.
std::uint64_t next_used_epoch(const Snapshot& snapshot, std::uint64_t epoch, std::uint64_t last) {
    std::uint64_t found = last;
    snapshot.scan(
        {&entry_prefix, 1},
        [&](std::string_view key, std::string_view /*value*/) {
            found = std::clamp<std::uint64_t>(id_in_key(key), epoch, last);
            return false;
        },
        id_key(entry_prefix, epoch));
    return found;
}

/// Oldest first, until `visit` says no.
void visit_entries(const Snapshot& snapshot, const Extent& extent, Id subject,
                   const Snapshot::Visit& visit) {
    const std::string& pruned = extent.pruned.data;
    bool going = true;
    for (std::uint64_t epoch = id_in_key(pruned); going && epoch <= extent.epoch; ++epoch) {
        // The time that this takes must depend on what is stored, and not on a stored number.
        if (extent.epoch - epoch > 2 * epochs_kept) {
            epoch = next_used_epoch(snapshot, epoch, extent.epoch);
        }
        const std::string prefix = trail_prefix(epoch, subject);
        if (prefix < pruned && !pruned.starts_with(prefix)) continue;
        snapshot.scan(
            prefix,
            [&](std::string_view key, std::string_view value) { return going = visit(key, value); },
            std::max(prefix, pruned));
    }
}

bool is_forgotten(const Snapshot& snapshot, const Extent& extent, Id subject) {
    if (snapshot.get(row_key(subject))) return false;
    bool has_entries = false;
    visit_entries(snapshot, extent, subject, [&](std::string_view, std::string_view) {
        has_entries = true;
        return false;
    });
    return !has_entries;
}

/// Looks at the next few origins, in a circle, and drops those of which nothing else is left.
void sweep_origins(const Snapshot& snapshot, Extent& extent, Batch& batch, std::uint64_t left) {
    const std::string from = id_key(origin_prefix, std::exchange(extent.swept, 0));
    snapshot.scan(
        {&origin_prefix, 1},
        [&](std::string_view key, std::string_view /*value*/) {
            if (left == 0) {
                extent.swept = id_in_key(key);
                return false;
            }
            --left;
            if (is_forgotten(snapshot, extent, id_in_key(key))) batch.erase(std::string{key});
            return true;
        },
        from);
}

void prune(const Snapshot& snapshot, Extent& extent, Batch& batch, std::uint64_t left) {
    // The snapshot lacks the batch's entries, so only the epochs that it has seen end are whole.
    const std::uint64_t open_epoch = extent_from(snapshot.get(extent_key)).epoch;
    const std::string from = extent.pruned.data;
    std::uint64_t kept = 0;
    snapshot.scan(
        {&entry_prefix, 1},
        [&](std::string_view key, std::string_view value) {
            if (id_in_key(key) >= open_epoch) return false;
            const std::vector<StoredEntry> entries = entries_in(value);
            if (entries.size() > left) return false;
            for (const StoredEntry& entry : entries) {
                if (!entry.is_first || !snapshot.get(row_key(subject_in(key)))) continue;
                std::string origin;
                entry.append_to(origin);
                batch.put(id_key(origin_prefix, subject_in(key)), std::move(origin));
                ++kept;
            }
            batch.erase(std::string{key});
            extent.pruned.data = cat(key, '\0');
            extent.count -= std::min<std::uint64_t>(extent.count, entries.size());
            left -= entries.size();
            return left > 0;
        },
        from);
    // Faster than they are added, so that origins are never mostly those of the dead.
    sweep_origins(snapshot, extent, batch, 2 * (kept + 1));
}

/// The entries that one write adds.
class Additions {
public:
    void add(View note, std::uint64_t limit, Extent& extent) {
        // Other modules may note other things.
        const View subjects = note.kind() == Kind::map ? note["trails"] : View{};
        if (subjects.kind() != Kind::list) return;
        if (extent.in_epoch * epochs_kept >= limit) {
            ++extent.epoch;
            extent.in_epoch = 0;
        }
        ++extent.last;
        const std::size_t start = packed_.size();
        pack(note["entry"], packed_);
        const View begun = note["begins"];
        for (const View subject : subjects.items()) {
            if (subject.kind() != Kind::integer) continue;
            all_.push_back({{extent.epoch, static_cast<Id>(subject.as_int())},
                            extent.last,
                            subject == begun,
                            start,
                            packed_.size() - start});
            ++extent.count;
            ++extent.in_epoch;
        }
    }

    void put(Batch& batch) {
        std::ranges::stable_sort(all_, {}, &Addition::trail);
        std::string bundle;
        for (std::span rest{all_}; !rest.empty(); bundle.clear()) {
            const Addition& first = rest.front();
            std::size_t count = 0;
            for (; count < std::min(rest.size(), max_bundle) && rest[count].trail == first.trail;
                 ++count) {
                const Addition& next = rest[count];
                const auto bytes = std::string_view{packed_}.substr(next.start, next.size);
                StoredEntry{next.number, next.is_first, bytes}.append_to(bundle);
            }
            batch.put(
                trail_prefix(first.trail.first, first.trail.second) + big_endian(first.number),
                bundle);
            rest = rest.subspan(count);
        }
    }

private:
    struct Addition {
        /// The epoch and the subject.
        std::pair<std::uint64_t, Id> trail;
        std::uint64_t number = 0;
        bool is_first = false;
        /// Within `packed_`.
        std::size_t start = 0;
        std::size_t size = 0;
    };

    std::vector<Addition> all_;
    std::string packed_;
};

void write_trails(const Store& store, std::uint64_t limit, const Run& run, Batch& batch) {
    if (run.notes.empty()) return;
    Extent extent = extent_from(batch.get(extent_key));
    const std::uint64_t count_before = extent.count;
    Additions additions;
    for (const View note : run.notes) additions.add(note, limit, extent);
    additions.put(batch);
    if (extent.count > limit + std::min(limit / epochs_kept, pruning_step)) {
        const std::uint64_t most = extent.count - count_before + pruning_step;
        try {
            prune(store.snapshot(), extent, batch, std::min(extent.count - limit, most));
        } catch (const Refusal&) {
            // Old history that cannot be read must not stop the world, nor slow every write.
            extent.count = limit;
        }
    }
    Arena arena;
    batch.put(extent_key, pack(Codec<Extent>::encode(extent, arena)));
}

}  // namespace

storage::Trail read_trail(const Snapshot& snapshot, Id subject,
                          std::optional<std::int64_t> before) {
    storage::Trail trail{.exists = snapshot.get(row_key(subject)).has_value()};
    std::deque<std::pair<std::int64_t, std::string>> found;
    const auto add = [&](std::string_view /*key*/, std::string_view bundle) {
        for (const StoredEntry& entry : entries_in(bundle)) {
            if (before && std::cmp_greater_equal(entry.number, *before)) return false;
            // A note may name a subject twice.
            if (!found.empty() && std::cmp_equal(found.back().first, entry.number)) continue;
            found.emplace_back(static_cast<std::int64_t>(entry.number), entry.bytes);
            if (found.size() > storage::max_trail_entries + 1) {
                found.erase(found.begin() + 1);
                trail.cut = true;
            }
        }
        return true;
    };
    if (const auto origin = snapshot.get(id_key(origin_prefix, subject))) add({}, *origin);
    visit_entries(snapshot, extent_from(snapshot.get(extent_key)), subject, add);
    trail.entries.reserve(found.size());
    Arena arena;
    for (const auto& [number, entry] : found) {
        trail.entries.push_back({number, unpack_stored(entry, arena)});
    }
    return trail;
}

void check_extent(const Snapshot& snapshot) {
    constexpr std::uint64_t highest = std::uint64_t{1} << 62U;
    try {
        const Extent extent = extent_from(snapshot.get(extent_key));
        if (std::max({extent.last, extent.count, extent.in_epoch, extent.epoch}) > highest ||
            !extent.pruned.data.starts_with(entry_prefix)) {
            refuse("malformed", "a field is out of range");
        }
    } catch (const Refusal& cause) {
        refuse("damaged_world", "the stored extent of the trails is damaged: ", cause.what(),
               "; restore a backup");
    }
}

void provide_trails(Module& module, Store& store) {
    const auto limit =
        static_cast<std::uint64_t>(module.setting("history", usual_limit, 0, highest_limit));
    if (limit > 0) {
        store.add([&store, limit](const Run& run, Batch& batch) {
            write_trails(store, limit, run, batch);
        });
    }
    provide_reading(module, storage::trail,
                    [&store](Task& /*task*/, Id id, std::optional<std::int64_t> before) {
                        return read_trail(store.snapshot(), id, before);
                    });
}

}  // namespace strake::persistence::trails
