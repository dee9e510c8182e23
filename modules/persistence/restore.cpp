#include "restore.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include <strake/api/storage.hpp>
#include <strake/msgpack.hpp>

#include "damage.hpp"
#include "placeholders.hpp"
#include "survey.hpp"
#include "trails.hpp"

namespace strake::persistence {
namespace {

constexpr std::size_t rows_per_job = 512;

/// For each row that stays on disk, the on-demand entity that it stays with.
using Tops = std::unordered_map<Id, Id>;

void load_row(const Job& job, StoredRow& row, Tops& tops) {
    if (row.on_demand) {
        tops[row.id] = row.id;
    } else if (row.holder_row != nullptr && tops.contains(row.holder)) {
        tops[row.id] = tops.at(row.holder);
    }
    try {
        job.load(unpack_trusted(row.bytes, job.scratch()),
                 tops.contains(row.id) ? Job::LoadMode::keys_only : Job::LoadMode::stored);
    } catch (const Refusal& cause) {
        // The survey has ruled out what a change to the game could cause.
        row.fate = StoredRow::Fate::damaged;
        row.reason = printable(cause.what());
    }
}

Restored divide(const Survey& survey, const Tops& tops) {
    Restored parts;
    std::unordered_map<Id, std::size_t> subtree_of;
    for (const StoredRow* row : survey.rows()) {
        if (!row->stays()) continue;
        const auto top = tops.find(row->id);
        if (top == tops.end()) {
            parts.live.push_back(row->id);
            continue;
        }
        const auto [subtree, is_new] = subtree_of.emplace(top->second, parts.on_disk.size());
        if (is_new) parts.on_disk.emplace_back();
        parts.on_disk[subtree->second].push_back(row->id);
    }
    return parts;
}

template <class Element, class Body>
void in_jobs(const Task& task, const std::vector<Element>& all, Body body) {
    for (std::span rest{all}; !rest.empty();) {
        const auto batch = rest.first(std::min(rest.size(), rows_per_job));
        task.run([&](Job& job) {
            for (const Element& each : batch) body(job, each);
        });
        rest = rest.subspan(batch.size());
    }
}

void stop_for_problems(const Survey& survey, const Database& database, const Repairs& repairs) {
    const std::vector<std::string> problems = survey.problems(repairs.max_damaged);
    if (problems.empty()) return;
    refuse("unfit_world", "cannot load the world in ", database.folder(),
           ", and nothing was changed:\n  ", join(problems, "\n  "));
}

[[noreturn]] void end_dry_run(Host host, View report) {
    for (const View rule : report["rules"].items()) host.info("would apply ", rule.as_text());
    for (const View change : report["changes"].items()) host.info(change.as_text());
    for (const View problem : report["problems"].items()) host.error(problem.as_text());
    refuse("dry_run", "this was a dry run, and nothing was changed; a real start would ",
           report["problems"].size() == 0 ? "go ahead" : "be refused");
}

void store_repairs(Host host, const Survey& survey, Database& database) {
    Batch batch{database};
    survey.fill(batch);
    if (!batch.changes().empty()) database.amend(batch);
    for (const std::string& change : survey.changes()) host.warn(change);
    std::int64_t count = 0;
    Snapshot{database.shared()}.scan({&set_aside_prefix, 1},
                                     [&](std::string_view /*key*/, std::string_view /*value*/) {
                                         ++count;
                                         return true;
                                     });
    host.set(damaged_records, count);
    if (count > 0) host.error("records set aside: ", count, "; `storage.damaged` lists them");
}

}  // namespace

Restored restore(const Task& task, Database& database, const Repairs& repairs) {
    const Host host = task.host();
    trails::check_extent(Snapshot{database.shared()});
    Survey survey{task, Snapshot{database.shared()}, repairs.rules};
    if (repairs.dry_run) end_dry_run(host, survey.report(repairs.max_damaged));
    stop_for_problems(survey, database, repairs);

    database.read_resources([&](std::string_view bytes) { host.put_resource(bytes, false); });
    const Position& position = database.position();
    host.resume_journal(position.record, Millis{position.clock_ms}, position.next_id,
                        position.random);
    Tops tops;
    // Each step gives the same result if its job is run again.
    in_jobs(task, survey.rows(), [&](Job& job, StoredRow* row) {
        survey.follow_holder(*row);
        if (row->stays()) load_row(job, *row, tops);
    });
    stop_for_problems(survey, database, repairs);
    store_repairs(host, survey, database);

    Restored restored = divide(survey, tops);
    if (position.record == 0) {
        host.info("storing a new world in ", database.folder());
    } else {
        host.info("restored ", restored.live.size(), " entities from ", database.folder(), "; ",
                  tops.size(), " more stay there until they are needed");
    }
    return restored;
}

void announce(const Task& task, const Restored& restored) {
    // This reserves the first block of ids.
    task.call(flush_journal);
    in_jobs(task, restored.on_disk, make_placeholder);
    for (const Hook<Entity>* hook : {&storage::pre_load, &storage::restored}) {
        in_jobs(task, restored.live, [hook](Job& job, Id id) {
            try {
                if (const auto entity = job.find(id)) job.raise(*hook, *entity);
            } catch (const std::runtime_error& cause) {
                refuse("pre_load_failed", "cannot load entity ", id,
                       ", whose record is kept: ", cause.what());
            }
        });
    }
}

}  // namespace strake::persistence
