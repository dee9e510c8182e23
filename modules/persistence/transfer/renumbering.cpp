#include "renumbering.hpp"

#include <algorithm>

namespace strake::persistence::transfer {
namespace {

/// Follows the references of one value. One that leads nowhere takes with it the nearest optional
/// value, list item or map entry around it, or else the whole.
class Follower {
public:
    explicit Follower(const Renumbering& how) : how_(&how) {}

    std::optional<Value> follow(const ValueType& type, View value) {
        std::optional<Value> result = follow_required(type, value);
        if (!result && type.optional) result.emplace();
        return result;
    }

    bool lost_some() const { return lost_some_; }

private:
    using Form = ValueType::Form;

    std::optional<Value> follow_required(const ValueType& type, View value) {
        // Nothing has checked the arguments of a timer.
        if (value.kind() != type.kind()) return Value{value};
        if (type.form == Form::entity) return follow_id(static_cast<Id>(value.as_int()));
        if (type.form == Form::structure) return follow_fields(type, value);
        if (type.form == Form::list) {
            Value list = Value::list();
            for (const View item : value.items()) {
                if (auto kept = follow(type.parts.at(0), item)) list.push(std::move(*kept));
            }
            return list;
        }
        if (type.form != Form::map) return Value{value};
        Value map = Value::map();
        for (const auto [key, item] : value.entries()) {
            const auto new_key = follow(type.parts.at(0), key);
            auto kept = follow(type.parts.at(1), item);
            if (new_key && kept) map.set(*new_key, std::move(*kept));
        }
        return map;
    }

    std::optional<Value> follow_id(Id id) {
        const auto found = how_->new_ids.find(id);
        if (found != how_->new_ids.end()) return Value{found->second};
        if (!how_->foreign || id == STRAKE_WORLD_ID) return Value{id};
        lost_some_ = true;
        return std::nullopt;
    }

    std::optional<Value> follow_fields(const ValueType& type, View value) {
        Value fields = value;
        for (std::size_t at = 0; at < type.names.size(); ++at) {
            const View field = value[type.names[at]];
            if (field.is_nil()) continue;
            auto kept = follow(type.parts[at], field);
            if (!kept) return std::nullopt;
            fields.set(type.names[at], std::move(*kept));
        }
        return fields;
    }

    const Renumbering* how_;
    bool lost_some_ = false;
};

std::optional<Value> follow_timer(const Renumbering& how, View timer, View subject) {
    const ValueType entity{.form = ValueType::Form::entity};
    const ValueType unknown{};
    const auto params = how.declared->operations.find(timer.at(2).as_text());
    const std::size_t known = params != how.declared->operations.end() ? params->second.size() : 0;
    Value moved = Value::list({std::max<std::int64_t>(timer.at(0).as_int() + how.time_shift, 0),
                               timer.at(1), timer.at(2)});
    for (std::size_t at = 0; timer_header + at < timer.size(); ++at) {
        const View argument = timer.at(timer_header + at);
        const ValueType& guessed = at == 0 && argument == subject ? entity : unknown;
        auto kept = Follower{how}.follow(at < known ? params->second[at] : guessed, argument);
        if (!kept) return std::nullopt;
        moved.push(std::move(*kept));
    }
    return moved;
}

Value follow_timers(const Renumbering& how, View timers, View subject,
                    std::vector<std::string>& dropped) {
    Value all = Value::map();
    for (const auto [key, timer] : timers.entries()) {
        if (auto kept = follow_timer(how, timer, subject)) {
            all.set(key, std::move(*kept));
        } else {
            dropped.push_back(cat("the timer '", key.as_text(), "'"));
        }
    }
    return all;
}

}  // namespace

Value Renumbering::values_of(View row, std::vector<std::string>& dropped) const {
    Value values = Value::map();
    for (const auto [name, value] : row["values"].entries()) {
        const auto type = declared->properties.find(name.as_text());
        if (is_timers(name.as_text())) {
            values.set(name, follow_timers(*this, value, row["id"], dropped));
        } else if (name == keys_name && foreign) {
            // A key may spell out an id, as that of a character spells out its account's.
            for (const auto [key, present] : value.entries()) {
                dropped.push_back(cat("the unique key '", key.as_text(), "'"));
            }
        } else if (type == declared->properties.end()) {
            values.set(name, value);
        } else {
            Follower follower{*this};
            auto kept = follower.follow(type->second, value);
            if (kept && !kept->is_nil()) values.set(name, std::move(*kept));
            if (follower.lost_some())
                dropped.push_back(cat("a reference in '", name.as_text(), "'"));
        }
    }
    return values;
}

}  // namespace strake::persistence::transfer
