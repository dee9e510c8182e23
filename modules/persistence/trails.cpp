#include "trails.hpp"

#include <algorithm>
#include <deque>

#include <strake/msgpack.hpp>

namespace strake::persistence::trails {
namespace {

constexpr const char* extent_key = "trails";
constexpr char entry_prefix = 'h';
/// First entries that have outlived pruning.
constexpr char origin_prefix = 'o';
/// An entry's value starts with one of these.
constexpr char first_mark = '1';
constexpr char later_mark = '0';

constexpr std::int64_t usual_limit = 2'000'000;
constexpr std::int64_t highest_limit = 1'000'000'000'000;
/// Reading a trail takes one seek for each.
constexpr std::uint64_t epochs_kept = 8;
/// Pruning waits for this many, and after the limit is lowered it gains this many with each record.
constexpr std::uint64_t pruning_step = 1024;

/// Which entries there are.
struct Extent {
    /// The latest entry's number.
    std::uint64_t last = 0;
    /// Entry keys in all, and in the newest epoch.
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
    return bytes ? decode<Extent>(unpack_trusted(*bytes, arena)) : Extent{};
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

std::uint64_t number_in(std::string_view entry_key) {
    return id_in_key(entry_key.substr(2 * sizeof(Id)));
}

/// Oldest first, until `visit` says no.
void visit_entries(const Snapshot& snapshot, const Extent& extent, Id subject,
                   const Snapshot::Visit& visit) {
    const std::string& pruned = extent.pruned.data;
    bool going = true;
    for (std::uint64_t epoch = id_in_key(pruned); going && epoch <= extent.epoch; ++epoch) {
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
            if (value.starts_with(first_mark) && snapshot.get(row_key(subject_in(key)))) {
                batch.put(id_key(origin_prefix, subject_in(key)),
                          cat(first_mark, big_endian(number_in(key)), value.substr(1)));
                ++kept;
            }
            batch.erase(std::string{key});
            extent.pruned.data = cat(key, '\0');
            extent.count -= std::min<std::uint64_t>(extent.count, 1);
            return --left > 0;
        },
        from);
    // Faster than they are added, so that origins are never mostly those of the dead.
    sweep_origins(snapshot, extent, batch, 2 * (kept + 1));
}

/// Other modules may note other things.
bool is_for_trails(View note) {
    return note.kind() == Kind::map && note["trails"].kind() == Kind::list;
}

void add_entry(View note, std::uint64_t limit, Extent& extent, Batch& batch) {
    if (extent.in_epoch * epochs_kept >= limit) {
        ++extent.epoch;
        extent.in_epoch = 0;
    }
    const std::string number = big_endian(++extent.last);
    std::string value{later_mark};
    pack(note["entry"], value);
    for (const View subject : note["trails"].items()) {
        if (subject.kind() != Kind::integer) continue;
        value.front() = subject == note["begins"] ? first_mark : later_mark;
        batch.put(trail_prefix(extent.epoch, static_cast<Id>(subject.as_int())) + number, value);
        ++extent.count;
        ++extent.in_epoch;
    }
}

void write_trails(const Store& store, std::uint64_t limit, View record, Batch& batch) {
    if (record["notes"].size() == 0) return;
    Extent extent = extent_from(batch.get(extent_key));
    const std::uint64_t count_before = extent.count;
    for (const View note : record["notes"].items()) {
        if (is_for_trails(note)) add_entry(note, limit, extent, batch);
    }
    if (extent.count > limit + std::min(limit / epochs_kept, pruning_step)) {
        const std::uint64_t most = extent.count - count_before + pruning_step;
        try {
            prune(store.snapshot(), extent, batch, std::min(extent.count - limit, most));
        } catch (const Refusal&) {
            // Old history that cannot be read must not stop the world, nor slow every record.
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
    const auto add = [&](std::uint64_t number, std::string_view entry) {
        if (before && std::cmp_greater_equal(number, *before)) return false;
        found.emplace_back(static_cast<std::int64_t>(number), entry);
        if (found.size() > storage::max_trail_entries + 1) {
            found.erase(found.begin() + 1);
            trail.cut = true;
        }
        return true;
    };
    if (const auto origin = snapshot.get(id_key(origin_prefix, subject))) {
        add(id_in_key(*origin), std::string_view{*origin}.substr(1 + sizeof(Id)));
    }
    visit_entries(snapshot, extent_from(snapshot.get(extent_key)), subject,
                  [&](std::string_view key, std::string_view value) {
                      return add(number_in(key), value.substr(1));
                  });
    trail.entries.reserve(found.size());
    Arena arena;
    for (const auto& [number, entry] : found) {
        trail.entries.push_back({number, unpack_trusted(entry, arena)});
    }
    return trail;
}

void provide_trails(Module& module, Store& store) {
    const auto limit =
        static_cast<std::uint64_t>(module.setting("history", usual_limit, 0, highest_limit));
    if (limit > 0) {
        store.add([&store, limit](View record, Batch& batch) {
            write_trails(store, limit, record, batch);
        });
    }
    provide_reading(module, storage::trail,
                    [&store](Task& /*task*/, Id id, std::optional<std::int64_t> before) {
                        return read_trail(store.snapshot(), id, before);
                    });
}

}  // namespace strake::persistence::trails
