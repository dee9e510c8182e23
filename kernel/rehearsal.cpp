#include "rehearsal.hpp"

#include <set>

#include "transaction.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_places_reported = 4;
constexpr std::size_t max_reported_size = 200;

std::string seen_at(const Trace& trace, const std::string& place) {
    const auto found = trace.find(place);
    if (found == trace.end()) return "nothing";
    const std::string& text = found->second;
    return printable(text.substr(0, max_reported_size)) +
           (text.size() > max_reported_size ? "..." : "");
}

void trace_write(const Undo& entry, Trace& trace) {
    const Record& record = *entry.record;
    const std::string entity = cat("entity ", record.get_id());
    if (entry.kind == Undo::Kind::value) {
        trace[cat(entity, " '", entry.name->text, "'")] = to_json(record.own(*entry.name));
    } else if (entry.kind == Undo::Kind::element) {
        trace[cat(entity, " '", entry.name->text, "'[", to_json(entry.key), "]")] =
            to_json(Value::search(record.own(*entry.name), entry.key));
    } else if (record.destroyed) {
        trace[entity] = "destroyed";
    } else if (entry.kind != Undo::Kind::copied) {
        trace[entity] = cat(record.type->text, " '", record.proto->text, "' in entity ",
                            record.holder != nullptr ? record.holder->get_id() : 0, " slot '",
                            record.slot->text, record.root ? "', a storage root" : "'");
    }
}

}  // namespace

Value Rehearsal::from_outside(View value) {
    if (is_first_run_) return outside_.emplace_back(value);
    if (outside_.empty()) return value;
    Value earlier = std::move(outside_.front());
    outside_.pop_front();
    return earlier;
}

void Rehearsal::compare(std::string_view operation, Id subject, const Trace& first,
                        const Trace& second) const {
    if (first == second) return;
    std::set<std::string> places;
    for (const auto& [one, other] : {std::pair{&first, &second}, std::pair{&second, &first}}) {
        for (const auto& [place, text] : *one) {
            const auto found = other->find(place);
            if (found == other->end() || found->second != text) places.insert(place);
        }
    }
    std::vector<std::string> lines;
    for (const std::string& place : places) {
        if (lines.size() == max_places_reported) {
            lines.push_back(cat("and ", places.size() - lines.size(), " more"));
            break;
        }
        lines.push_back(cat(place, ": ", seen_at(first, place), ", then ", seen_at(second, place)));
    }
    report_(cat("'", operation, "'", subject != 0 ? cat(" on entity ", subject) : "",
                " ran differently the second time: ", join(lines, "; ")));
}

Value Transaction::from_outside(View value) {
    return rehearsal_ ? rehearsal_->from_outside(value) : Value{value};
}

Trace Transaction::trace(strake_status status, View result) const {
    Trace out;
    out["its result"] =
        status == STRAKE_OK ? to_json(result) : cat(error_code(), " (", error_message(), ")");
    for (const Undo& entry : log_.entries()) trace_write(entry, out);
    std::size_t count = 0;
    for (const Effect& effect : effects_) {
        std::string& text = out[cat("effect ", ++count)];
        if (const Job* job = effect.job.get()) {
            text =
                cat(job->operation->text, to_json(View::list(job->args.data(), job->args.size())),
                    effect.number != 0 ? cat(" at ", effect.number, " ms") : "",
                    job->lane != 0 ? cat(" in lane ", job->lane) : "");
        } else if (effect.note != nullptr) {
            text = cat("the note ", to_json(*effect.note));
        } else if (effect.number != 0) {
            text = cat(effect.number, " added to '", effect.target->text, "'");
        } else {
            text = cat("a message on '", effect.target->text, "': ", effect.message);
        }
    }
    return out;
}

}  // namespace strake::kernel
