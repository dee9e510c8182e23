#include "schema.hpp"

#include <algorithm>

#include <strake/api/content.hpp>
#include <strake/internal/duktape/values.hpp>
#include <strake/task.hpp>

namespace strake::scripting {
namespace {

using duktape::Mistake;

/// A module may spell a type in a way that only it understands.
ValueType parse_or_any(std::string_view text) {
    try {
        return parse_type(text);
    } catch (const Refusal&) {
        return {};
    }
}

Schema::Signatures signatures_in(View described) {
    Schema::Signatures all;
    for (const View each : described.items()) {
        SignatureInfo info{.name = decode<std::string>(each["name"]),
                           .result = decode<std::string>(each["result"])};
        for (const View param : each["params"].items()) {
            const auto name = decode<std::string>(param["name"]);
            info.params.push_back({name.empty() ? cat("argument", info.params.size() + 1) : name,
                                   decode<std::string>(param["type"])});
        }
        Signature& signature = all.emplace(info.name, info).first->second;
        if (!each["kind"].is_nil()) signature.kind = decode<EventKind>(each["kind"]);
    }
    return all;
}

bool is_of_scripts(View described) {
    const auto modules = decode<std::vector<std::string_view>>(described["modules"]);
    return std::ranges::find(modules, "scripting") != modules.end();
}

KnownProperty property_in(View described, std::size_t number) {
    KnownProperty property{OwnName{described["name"].as_text()},
                           parse_or_any(described["type"].as_text()),
                           {},
                           {},
                           0,
                           number};
    if (!described["low"].is_nil()) property.bounds.low = described["low"].as_real();
    if (!described["high"].is_nil()) property.bounds.high = described["high"].as_real();
    for (const View type : described["entity_types"].items()) {
        property.entity_types.emplace_back(type.as_text());
    }
    // The kernel goes on knowing a property that nobody declares any more.
    if (described["modules"].size() != 0) property.claim = is_of_scripts(described) ? 2 : 1;
    property.is_read_only = described["loader"] == content::forbidden && !is_of_scripts(described);
    return property;
}

const Signature& find_signature(const Schema::Signatures& all, std::string_view name,
                                std::string_view what) {
    const auto found = all.find(name);
    if (found != all.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(all.size());
    for (const auto& each : all) known.push_back(each.first);
    throw Mistake("there is no ", what, " '", printable(name), "'", did_you_mean(name, known));
}

}  // namespace

std::string_view short_name(std::string_view name) {
    return name.substr(name.rfind('.') + 1);
}

Signature::Signature(const SignatureInfo& info)
    : name(info.name), result(parse_or_any(info.result)), returns(info.result != "void") {
    params.reserve(info.params.size());
    for (const auto& param : info.params) params.push_back({param.name, parse_or_any(param.type)});
}

std::string Signature::usage() const {
    std::vector<std::string> parts;
    parts.reserve(params.size());
    for (const Parameter& param : params) parts.push_back(cat(param.name, ": ", param.type.text()));
    return cat(name.text(), "(", join(parts, ", "), ")");
}

bool KnownProperty::suits(const Name& entity_type) const {
    for (const OwnName& each : entity_types) {
        if (each.get() == entity_type) return true;
    }
    return entity_types.empty();
}

void KnownProperty::throw_read_only() const {
    throw Mistake("'", name.text(), "' is read-only; change it through its module's operations");
}

Schema::Schema(View report)
    : operations_(signatures_in(report["operations"])),
      tasks_(signatures_in(report["tasks"])),
      events_(signatures_in(report["events"])) {
    for (const View type : report["types"].items()) {
        types_.emplace_back(type["name"].as_text());
        if (is_of_scripts(type)) continue;
        for (const View module : type["modules"].items()) {
            const std::string creator = cat(module.as_text(), ".create");
            if (operations_.contains(creator)) creators_.emplace(types_.back(), creator);
        }
    }
    for (const View each : report["properties"].items()) {
        properties_.push_back(property_in(each, properties_.size()));
    }
    for (const KnownProperty& each : properties_) {
        const std::string& name = each.name.text();
        meanings_[name].push_back(&each);
        if (short_name(name) != name) meanings_[std::string{short_name(name)}].push_back(&each);
    }
    for (auto& [name, candidates] : meanings_) {
        std::ranges::stable_sort(candidates, std::greater{}, &KnownProperty::claim);
    }
}

const Signature& Schema::operation(std::string_view name) const {
    if (const auto found = operations_.find(name); found != operations_.end()) return found->second;
    if (!tasks_.contains(name)) return find_signature(operations_, name, "operation");
    throw Mistake("'", name, "' is a task, which no job can wait for; use strake.start(\"", name,
                  "\", ...)");
}

const Signature& Schema::task(std::string_view name) const {
    return find_signature(tasks_, name, "task");
}

const Signature& Schema::event(std::string_view name) const {
    return find_signature(events_, name, "event");
}

void Schema::expect_type(std::string_view name) const {
    if (std::ranges::find(types_, name) != types_.end()) return;
    throw Mistake("there is no entity type '", printable(name), "'", did_you_mean(name, types_));
}

void Schema::expect_creatable(std::string_view type) const {
    const auto found = creators_.find(type);
    if (found == creators_.end()) return;
    throw Mistake("the type '", type, "' has a module that sets its entities up; use that one's ",
                  "operations, such as ", found->second);
}

const Schema::Meanings* Schema::meanings(std::string_view name) const {
    const auto found = meanings_.find(name);
    return found != meanings_.end() ? &found->second : nullptr;
}

bool Schema::any_suits(const Meanings& candidates, const Name& entity_type) {
    return std::ranges::any_of(candidates,
                               [&](const KnownProperty* each) { return each->suits(entity_type); });
}

const KnownProperty& Schema::property(std::string_view name, const Meanings* candidates,
                                      const Name& entity_type) const {
    if (candidates == nullptr) miss_property(name, entity_type);
    const KnownProperty* best = nullptr;
    for (const KnownProperty* each : *candidates) {
        if (!each->suits(entity_type)) continue;
        if (best == nullptr) {
            best = each;
        } else if (best->claim == each->claim) {
            throw Mistake("'", name, "' could mean '", best->name.text(), "' or '",
                          each->name.text(), "'; use the full name, as in entity[\"",
                          best->name.text(), "\"]");
        }
    }
    if (best == nullptr) miss_property(name, entity_type);
    return *best;
}

void Schema::miss_property(std::string_view name, const Name& entity_type) const {
    std::vector<std::string> known;
    for (const auto& [each, candidates] : meanings_) {
        if (any_suits(candidates, entity_type)) known.push_back(each);
    }
    const std::string hint = did_you_mean(name, known);
    throw Mistake("an entity of type '", entity_type, "' has no property '", printable(name), "'",
                  hint.empty() ? "; declare it with strake.property" : hint);
}

std::shared_ptr<const Schema> SchemaCache::of(const Job& job) const {
    const std::lock_guard lock{mutex_};
    if (generation_ != job.generation()) {
        schema_ = std::make_shared<const Schema>(job.call(describe_schema_in_job.name, {}));
        generation_ = job.generation();
    }
    return schema_;
}

}  // namespace strake::scripting
