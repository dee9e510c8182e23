#include "document.hpp"

#include <algorithm>
#include <unordered_set>

#include <strake/api/storage.hpp>
#include <strake/files.hpp>
#include <strake/text_file.hpp>

#include "exact_json.hpp"
#include "transfer.hpp"

namespace strake::persistence::transfer {
namespace {

/// The kernel's limits.
constexpr std::int64_t lowest_id = 100;
constexpr std::int64_t highest_id = (std::int64_t{1} << 43U) - 1;
constexpr std::int64_t latest_time = (std::int64_t{1} << 42U) - 1;
constexpr std::size_t longest_key = 256;

constexpr std::size_t longest_world_id = 64;

constexpr std::string_view header_shape =
    "{strake_export:int,world:text,top:int?,clock:int,next_id:int,random:list<int>?,"
    "migrations:list<text>?,entities:list<int>,resources:map<text,bytes>}";
constexpr std::string_view row_shape =
    "{id:int,type:text,proto:text,holder:int,slot:text,root:bool,values:map<text,int>}";

/// A type that cannot be parsed is one that nothing is known of.
ValueType type_or_any(std::string_view text) {
    try {
        return parse_type(text);
    } catch (const Refusal&) {
        return {};
    }
}

void check_range(View number, std::int64_t low, std::int64_t high, std::string_view what) {
    if (number.as_int() >= low && number.as_int() <= high) return;
    refuse("bad_export", what, " must be from ", low, " to ", high, ", not ", number.as_int());
}

/// Checks a struct but for what its one large field holds, which may be nested deeper.
void check_shape(const ValueType& shape, View value, std::string_view large,
                 std::string_view what) {
    Value outline = Value::map();
    for (const auto [key, item] : value.entries()) {
        View shown = item;
        if (key == large && item.kind() == Kind::list) shown = View::list(nullptr, 0);
        if (key == large && item.kind() == Kind::map) shown = View::map(nullptr, 0);
        outline.set(key, shown);
    }
    check_type(shape, outline, what);
}

class RowChecker {
public:
    RowChecker(const Declared& declared, const Document& document)
        : declared_(&declared), document_(&document) {}

    void check(View row) {
        check_shape(shape_, row, "values", "entity");
        const bool is_whole = !document_->top();
        if (!is_whole || row["id"] != STRAKE_WORLD_ID) {
            check_range(row["id"], lowest_id, (*document_)["next_id"].as_int() - 1, "its id");
        }
        check_range(row["holder"], 0, highest_id, "its holder");
        if (!ids_.insert(row["id"].as_int()).second) refuse("bad_export", "it is there twice");
        const std::string_view type = row["type"].as_text();
        // A world keeps an absent module's entities, but none could be asked about a copy.
        if (!is_whole && !declared_->entity_types.contains(type)) {
            refuse("bad_export", "no module defines the type '", printable(type), "'");
        }
        check_prototype(type, row["proto"].as_text());
        for (const auto [name, value] : row["values"].entries()) check_own(name.as_text(), value);
    }

private:
    void check_prototype(std::string_view type, std::string_view proto) const {
        if (proto.empty()) return;
        const auto found = declared_->prototypes.find(proto);
        if (found != declared_->prototypes.end() && found->second == type) return;
        refuse("bad_export", "there is no ", printable(type), " prototype '", printable(proto),
               "'");
    }

    void check_own(std::string_view name, View value) {
        if (name == keys_name) {
            for (const auto [key, present] : value.entries()) check_key(key.as_text());
        } else if (is_timers(name)) {
            for (const auto [key, timer] : value.entries()) check_timer(key.as_text(), timer);
        } else if (name.empty() || name.starts_with("kernel.") || value.is_nil()) {
            refuse("bad_export", "'", printable(name), "' cannot be stored with that value");
        } else if (const auto type = declared_->properties.find(name);
                   type != declared_->properties.end()) {
            const Kind kind = declared_->kinds.find(name)->second;
            if (kind != Kind::nil && kind != value.kind()) {
                refuse("bad_export", "'", name, "' takes ", name_of(kind), ", not ",
                       name_of(value.kind()));
            }
            if (type->second.form != ValueType::Form::any) check_type(type->second, value, name);
        }
    }

    void check_key(std::string_view key) {
        if (key.size() > longest_key) refuse("bad_export", "a unique key is too long");
        if (!keys_.insert(key).second) {
            refuse("bad_export", "another entity has the key '", printable(key), "' too");
        }
    }

    static void check_timer(std::string_view key, View timer) {
        const std::string what = cat("the timer '", printable(key), "'");
        if (timer.kind() != Kind::list || timer.size() < timer_header ||
            timer.at(2).kind() != Kind::text) {
            refuse("bad_export", what, " is not [due, priority, operation, arguments...]");
        }
        check_range(timer.at(0), 0, latest_time, cat("the time of ", what));
        check_range(timer.at(1), 0, STRAKE_PRIORITY_LOW, cat("the priority of ", what));
    }

    const Declared* declared_;
    const Document* document_;
    ValueType shape_ = parse_type(row_shape);
    std::unordered_set<std::int64_t> ids_;
    std::unordered_set<std::string_view> keys_;
};

void check_rows(const Declared& declared, const Document& document) {
    RowChecker checker{declared, document};
    std::size_t place = 0;
    for (const View row : document["entities"].items()) {
        ++place;
        try {
            checker.check(row);
        } catch (const Refusal& cause) {
            if (row.kind() == Kind::map && row["id"].kind() == Kind::integer) {
                refuse("bad_export", "entity ", row["id"].as_int(), ": ", cause.what());
            }
            refuse("bad_export", "row ", place, " of the entities: ", cause.what());
        }
    }
}

Kind kind_named(std::string_view name) {
    for (auto kind = Kind::map; kind != Kind::nil; kind = Kind(static_cast<int>(kind) - 1)) {
        if (name_of(kind) == name) return kind;
    }
    return Kind::nil;
}

}  // namespace

Declared::Declared(const Task& task) {
    const Value schema = task.call(describe_schema);
    for (const View type : schema["types"].items()) {
        entity_types.emplace(type["name"].as_text());
    }
    entity_types.erase("world");
    for (const View each : schema["prototypes"].items()) {
        prototypes.emplace(each["name"].as_text(), each["type"].as_text());
    }
    for (const View each : schema["properties"].items()) {
        properties.emplace(each["name"].as_text(), type_or_any(each["type"].as_text()));
        kinds.emplace(each["name"].as_text(), kind_named(each["kind"].as_text()));
    }
    for (const View each : schema["operations"].items()) {
        std::vector<ValueType>& params = operations[std::string{each["name"].as_text()}];
        for (const View param : each["params"].items()) {
            params.push_back(type_or_any(param["type"].as_text()));
        }
    }
}

Document::Document(const Task& task, const Declared& declared, const std::string& path,
                   std::size_t max_bytes) {
    const std::string text = decode_text(read_file(path, max_bytes), path, "bad_export");
    try {
        whole_ = read_json(text);
        check_header();
        check_rows(declared, *this);
        order_rows();
        for (const auto [hash, bytes] : whole_["resources"].entries()) {
            if (hash == to_hex(task.host().put_resource(bytes.as_bytes(), false).hash)) continue;
            refuse("bad_export", "a resource does not match its hash");
        }
    } catch (const Refusal& cause) {
        refuse(cause.code() == "newer_format" ? cause.code() : "bad_export", "cannot import ",
               printable(path), ": ", cause.what(), ". Nothing was changed");
    }
}

void Document::check_header() {
    if (whole_.kind() != Kind::map || whole_[version_key].kind() != Kind::integer) {
        refuse("bad_export", "it is not a file that persistence.export wrote");
    }
    if (whole_[version_key].as_int() > export_version) {
        refuse("newer_format", "it has format ", whole_[version_key].as_int(),
               ", and this version reads up to ", export_version);
    }
    check_shape(parse_type(header_shape), whole_, "entities", "file");
    check_range(whole_["clock"], 0, latest_time, "its clock");
    check_range(whole_["next_id"], 0, highest_id, "its next_id");
    check_range(whole_["world"].size(), 0, longest_world_id, "the length of its world's id");
    top_ = decode<std::optional<Id>>(whole_["top"]);
}

void Document::order_rows() {
    std::unordered_set<Id> ids;
    for (const View row : whole_["entities"].items()) ids.insert(decode<Id>(row["id"]));
    if (top_ && !ids.contains(*top_)) refuse("bad_export", "its top, ", *top_, ", is missing");
    std::multimap<Id, View> held;
    for (const View row : whole_["entities"].items()) {
        const auto holder = decode<Id>(row["holder"]);
        if (top_ ? row["id"] == *top_ : !ids.contains(holder)) {
            const bool needs_holder = !top_ && holder > STRAKE_WORLD_ID && row["root"] == false &&
                                      row["values"][storage::on_demand.name.view()] != true;
            if (needs_holder) {
                refuse("bad_export", "the holder of entity ", row["id"].as_int(), " is missing");
            }
            rows_.push_back(row);
        } else {
            held.emplace(holder, row);
        }
    }
    for (std::size_t next = 0; next < rows_.size(); ++next) {
        const auto [first, last] = held.equal_range(decode<Id>(rows_[next]["id"]));
        for (auto at = first; at != last; ++at) rows_.push_back(at->second);
        held.erase(first, last);
    }
    if (held.empty()) return;
    refuse("bad_export", "entity ", held.begin()->second["id"].as_int(),
           top_ ? " is not within its top entity" : " is among entities that hold one another");
}

}  // namespace strake::persistence::transfer
