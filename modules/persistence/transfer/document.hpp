// An exported file, read and checked against what this server declares.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <strake/task.hpp>
#include <strake/types.hpp>

namespace strake::persistence::transfer {

/// Where a row has its unique keys, and its timers as key -> [due, priority, operation, args...].
inline constexpr std::string_view keys_name = "kernel.keys";
inline bool is_timers(std::string_view name) {
    return name == "kernel.lazy_timers" || name == "kernel.durable_timers";
}
inline constexpr std::size_t timer_header = 3;

/// What the running modules and content declare.
struct Declared {
    explicit Declared(const Task& task);

    template <class T>
    using ByName = std::map<std::string, T, std::less<>>;
    std::set<std::string, std::less<>> entity_types;
    /// The entity type of each.
    ByName<std::string> prototypes;
    ByName<ValueType> properties;
    ByName<Kind> kinds;
    /// The parameters of each.
    ByName<std::vector<ValueType>> operations;
};

class Document {
public:
    /// Refuses with `unreadable`, `newer_format` or `bad_export`, naming the file and the entity.
    /// It changes nothing in the world.
    Document(const Task& task, const Declared& declared, const std::string& path,
             std::size_t max_bytes);

    View operator[](std::string_view field) const { return whole_[field]; }
    /// Empty for a whole world.
    std::optional<Id> top() const { return top_; }
    /// Holders first. They borrow from this object.
    const std::vector<View>& rows() const { return rows_; }

private:
    void check_header();
    void order_rows();

    Value whole_;
    std::optional<Id> top_;
    std::vector<View> rows_;
};

}  // namespace strake::persistence::transfer
