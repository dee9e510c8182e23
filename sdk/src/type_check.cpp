// Checks values against types and bounds.
#include <algorithm>
#include <cmath>

#include <strake/types.hpp>

namespace strake {
namespace {

/// Of a stranger's text, how much a message repeats.
constexpr std::size_t max_quoted_bytes = 60;
constexpr std::size_t max_listed_names = 12;

class TypeChecker {
public:
    using Form = ValueType::Form;

    explicit TypeChecker(std::string_view what) : what_(what) {}

    void check(const ValueType& type, View value) {
        if (value.is_nil() && type.optional) return;
        if (path_.size() > max_nesting) {
            fail("bad_value", "is nested more than ", max_nesting, " deep");
        }
        const Kind wanted = type.kind();
        const bool widens = wanted == Kind::real && value.kind() == Kind::integer;
        if (wanted != Kind::nil && wanted != value.kind() && !widens) {
            fail("wrong_type", "takes ", type.form == Form::cell ? "a cell" : name_of(wanted),
                 ", not ", name_of(value.kind()));
        }
        if (value.kind() == Kind::real && !std::isfinite(value.as_real())) {
            fail("bad_value", "is not a finite number");
        }
        if (value.kind() == Kind::text && !is_utf8(value.as_text())) {
            fail("bad_value", "is not UTF-8");
        }
        check_form(type, value);
    }

private:
    void check_form(const ValueType& type, View value) {
        if (type.form == Form::cell) {
            check_cell(value);
        } else if (type.form == Form::entity) {
            if (value.as_int() <= 0) fail("bad_value", "takes an entity, not ", value.as_int());
        } else if (type.form == Form::enumeration) {
            check_name(type, value.as_text(), "member");
        } else if (type.form == Form::structure) {
            check_fields(type, value);
        } else if (value.kind() == Kind::list) {
            std::size_t index = 0;
            for (const View item : value.items()) descend(part(type, 0), index++, item);
        } else if (value.kind() == Kind::map) {
            for (const auto [key, item] : value.entries()) {
                descend(part(type, 0), key, key);
                descend(part(type, 1), key, item);
            }
        }
    }

    /// The parts of what may be anything may be anything.
    static const ValueType& part(const ValueType& type, std::size_t index) {
        // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): never given a temporary.
        return type.parts.empty() ? type : type.parts[index];
    }

    void descend(const ValueType& type, View step, View value) {
        path_.push_back(step);
        check(type, value);
        path_.pop_back();
    }

    void check_cell(View value) const {
        bool fits = value.size() == 2;
        for (const View axis : value.items()) {
            fits =
                fits && axis.kind() == Kind::integer && std::in_range<std::int32_t>(axis.as_int());
        }
        if (!fits) fail("wrong_type", "takes a cell, as [x, y]");
    }

    void check_fields(const ValueType& type, View value) {
        for (const auto [key, item] : value.entries()) {
            if (key.kind() != Kind::text) fail("wrong_type", "has a key that is not text");
            descend(type.parts[check_name(type, key.as_text(), "key")], key, item);
        }
        for (std::size_t field = 0; field < type.names.size(); ++field) {
            const ValueType& wanted = type.parts[field];
            if (wanted.optional || wanted.form == Form::any) continue;
            if (value[type.names[field]].is_nil()) {
                fail("wrong_type", "lacks the key '", type.names[field], "'");
            }
        }
    }

    std::size_t check_name(const ValueType& type, std::string_view name,
                           std::string_view noun) const {
        const auto found = std::ranges::find(type.names, name);
        if (found != type.names.end()) return static_cast<std::size_t>(found - type.names.begin());
        name = name.substr(0, max_quoted_bytes);
        std::string hint = did_you_mean(name, type.names);
        if (hint.empty() && type.names.size() <= max_listed_names) {
            hint = cat("; it has ", join(type.names, ", "));
        }
        fail("bad_value", "has no ", noun, " '", printable(name), "'", hint);
    }

    template <class... Pieces>
    [[noreturn]] void fail(std::string_view code, const Pieces&... message) const {
        refuse(code, where(), " ", message...);
    }

    std::string where() const {
        std::string text{what_};
        for (const View step : path_) {
            if (step.kind() == Kind::text) {
                text += cat(".", printable(step.as_text().substr(0, max_quoted_bytes)));
            } else {
                text += step.kind() == Kind::integer ? cat("[", step.as_int(), "]") : "[]";
            }
        }
        return cat("'", text, "'");
    }

    std::string_view what_;
    std::vector<View> path_;
};

std::string spell_bound(double bound) {
    constexpr double whole_limit = 9e18;
    const bool is_whole = std::trunc(bound) == bound && std::abs(bound) < whole_limit;
    return is_whole ? cat(static_cast<std::int64_t>(bound)) : cat(bound);
}

std::string spell_bounds(const Bounds& bounds) {
    if (!std::isfinite(bounds.low)) return cat("at most ", spell_bound(bounds.high));
    if (!std::isfinite(bounds.high)) return cat("at least ", spell_bound(bounds.low));
    return cat("from ", spell_bound(bounds.low), " to ", spell_bound(bounds.high));
}

}  // namespace

void check_type(const ValueType& type, View value, std::string_view what) {
    TypeChecker{what}.check(type, value);
}

void check_bounds(const Bounds& bounds, View value, std::string_view what) {
    if (value.kind() < Kind::integer) return;
    const bool is_number = value.kind() <= Kind::real;
    const double measure = is_number ? value.as_real() : static_cast<double>(value.size());
    if (measure >= bounds.low && measure <= bounds.high) return;
    if (is_number) {
        refuse("out_of_range", "'", what, "' must be ", spell_bounds(bounds), ", not ",
               to_json(value));
    }
    refuse("out_of_range", "'", what, "' must have ", spell_bounds(bounds),
           value.kind() <= Kind::bytes ? " bytes" : " elements", ", not ", value.size());
}

void check_value(const PropertyInfo& property, View value) {
    if (value.is_nil()) return;
    const ValueType type = parse_type(property.type);
    if (type.form == ValueType::Form::opaque && property.kind != Kind::nil &&
        property.kind != value.kind()) {
        refuse("wrong_type", "'", property.name, "' takes ", property.type, ", not ",
               name_of(value.kind()));
    }
    check_type(type, value, property.name);
    check_bounds(property.bounds, value, property.name);
}

}  // namespace strake
