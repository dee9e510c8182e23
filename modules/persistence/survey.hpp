// What a start is to do with each stored row. Making a survey changes nothing, so it is also the
// dry run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "migration.hpp"
#include "store.hpp"

namespace strake::persistence {

/// Holds the texts of the rules that have been applied.
inline constexpr const char* migrations_key = "migrations";

struct StoredRow {
    enum class Fate : std::uint8_t { kept, rewritten, dropped, damaged, held_by_damaged };

    Id id = 0;
    Id holder = 0;
    /// Null if that has no row.
    StoredRow* holder_row = nullptr;
    /// The first row that it holds, and the next of its holder's, in id order.
    StoredRow* first_held = nullptr;
    StoredRow* next_held = nullptr;
    /// It fits the game, and no rule is pending.
    bool is_current = false;
    bool on_demand = false;
    bool stands_alone = false;
    Fate fate = Fate::kept;
    std::string bytes;
    /// Why it is set aside.
    std::string reason;

    bool stays() const { return fate == Fate::kept || fate == Fate::rewritten; }
    bool is_set_aside() const { return fate == Fate::damaged || fate == Fate::held_by_damaged; }
};

class Survey {
public:
    Survey(const Task& task, const Snapshot& stored, std::span<const Rule> rules);
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;

    /// Holders first and depth first, so that one job's rows share few locks.
    const std::vector<StoredRow*>& rows() const { return ordered_; }

    /// Makes a row share its holder's fate, unless it stands alone.
    void follow_holder(StoredRow& row);

    /// What stops the start, then the remedies. Empty if nothing does.
    std::vector<std::string> problems(std::size_t max_damaged) const;
    std::vector<std::string> changes() const;
    /// `{rules, changes, problems}`, each a list of sentences.
    Value report(std::size_t max_damaged) const;

    /// All that must be written, at once.
    void fill(Batch& batch) const;

private:
    void read_row(Id id, std::string_view bytes, const Migration& migration, Arena& arena);
    void link_rows();
    void break_cycles();
    void order_rows();
    void migrate(Migration& migration);

    std::vector<StoredRow> rows_;
    std::vector<StoredRow*> ordered_;
    std::vector<std::string> applied_;
    std::vector<Rule> pending_;
    Verdict verdict_;
};

}  // namespace strake::persistence
