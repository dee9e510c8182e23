// What all modules declare, in the form in which the binding looks it up.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <strake/job.hpp>
#include <strake/types.hpp>

namespace strake::scripting {

/// A name that owns its text.
class OwnName {
public:
    explicit OwnName(std::string_view text = "") : text_(text), hash_(Name::hash_of(text)) {}
    const std::string& text() const { return text_; }
    Name get() const { return Name{strake_name{hash_, text_of(text_)}}; }

private:
    std::string text_;
    std::uint64_t hash_;
};

/// Of an operation, a task or an event.
struct Signature {
    struct Parameter {
        std::string name;
        ValueType type;
    };

    explicit Signature(const SignatureInfo& info);
    std::string usage() const;

    OwnName name;
    std::vector<Parameter> params;
    ValueType result;
    bool returns;
    EventKind kind = EventKind::notice;
};

struct KnownProperty {
    bool suits(const Name& entity_type) const;
    /// Throws duktape::Mistake.
    void expect_writable() const {
        if (is_read_only) throw_read_only();
    }
    [[noreturn]] void throw_read_only() const;

    OwnName name;
    ValueType type;
    Bounds bounds;
    /// Empty for all.
    std::vector<OwnName> entity_types;
    /// The highest gets a short name that several share.
    int claim = 0;
    /// Its place among the schema's.
    std::size_t number = 0;
    /// Its module keeps it consistent with other state, and scripts do not declare it too.
    bool is_read_only = false;
};

/// Immutable. What is looked for and not found throws duktape::Mistake.
class Schema {
public:
    using Signatures = std::map<std::string, Signature, std::less<>>;
    /// The properties that one name may mean, highest claim first.
    using Meanings = std::vector<const KnownProperty*>;

    /// From `describe_schema`.
    explicit Schema(View report);
    Schema(const Schema&) = delete;
    Schema& operator=(const Schema&) = delete;

    const Signatures& operations() const { return operations_; }
    const Signatures& tasks() const { return tasks_; }
    const Signature& operation(std::string_view name) const;
    const Signature& task(std::string_view name) const;
    const Signature& event(std::string_view name) const;
    void expect_type(std::string_view name) const;
    /// Not a type whose module has a `create` of its own, unless scripts declare the type too.
    void expect_creatable(std::string_view type) const;

    /// Null if no property has this full or short name.
    const Meanings* meanings(std::string_view name) const;
    static bool any_suits(const Meanings& candidates, const Name& entity_type);
    /// `candidates` are the name's `meanings`.
    const KnownProperty& property(std::string_view name, const Meanings* candidates,
                                  const Name& entity_type) const;
    const KnownProperty& property(std::size_t number) const { return properties_.at(number); }

private:
    [[noreturn]] void miss_property(std::string_view name, const Name& entity_type) const;

    Signatures operations_;
    Signatures tasks_;
    Signatures events_;
    std::vector<std::string> types_;
    /// An operation, by the type that it makes.
    std::map<std::string, std::string, std::less<>> creators_;
    std::vector<KnownProperty> properties_;
    std::map<std::string, Meanings, std::less<>> meanings_;
};

/// Lets the workers share the reading of each generation's schema. Thread-safe.
class SchemaCache {
public:
    std::shared_ptr<const Schema> of(const Job& job) const;

private:
    mutable std::mutex mutex_;
    mutable std::int64_t generation_ = 0;
    mutable std::shared_ptr<const Schema> schema_;
};

/// What follows the last dot.
std::string_view short_name(std::string_view name);

}  // namespace strake::scripting
