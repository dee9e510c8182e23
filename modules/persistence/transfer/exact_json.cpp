#include "exact_json.hpp"

#include <array>
#include <charconv>
#include <vector>

#include <nlohmann/json.hpp>

#include <strake/failure.hpp>

namespace strake::persistence::transfer {
namespace {

/// Each level of a value may take three of JSON.
constexpr std::size_t max_json_depth = 128;
constexpr std::size_t max_quoted_error = 200;

void write_real(double number, std::string& out) {
    std::array<char, 32> digits{};
    const std::string_view text{
        digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
    out += text;
    if (text.find_first_of(".e") == std::string_view::npos) out += ".0";
}

bool is_plain_key(View key) {
    return key.kind() == Kind::text && !key.as_text().starts_with('$');
}

void write_entries(View map, std::string& out) {
    bool plain = true;
    for (const auto [key, item] : map.entries()) plain = plain && is_plain_key(key);
    out += plain ? "{" : R"({"$map":[)";
    std::string_view separator;
    for (const auto [key, item] : map.entries()) {
        out += std::exchange(separator, ",");
        if (!plain) out += '[';
        write_json(key, out);
        out += plain ? ':' : ',';
        write_json(item, out);
        if (!plain) out += ']';
    }
    out += plain ? "}" : "]}";
}

void add_new_key(Value& map, View key, Value item) {
    const std::size_t before = map.size();
    map.set(key, std::move(item));
    if (map.size() != before) return;
    refuse("malformed", "the key ", printable(to_json(key).substr(0, max_quoted_error)),
           " is there twice");
}

/// What an object stands for.
Value untag(Value object) {
    if (object.size() != 1) return object;
    const auto [tag, content] = *object.entries().begin();
    if (tag == "$bytes") return View::bytes(from_hex(content.as_text()));
    if (tag != "$map") return object;
    Value map = Value::map();
    for (const View pair : content.items()) {
        if (pair.size() != 2) refuse("malformed", "a $map holds pairs of a key and a value");
        add_new_key(map, pair.at(0), pair.at(1));
    }
    return map;
}

/// Receives the parser's events.
class ValueBuilder {
public:
    Value build(std::string_view text) {
        nlohmann::json::sax_parse(text.data(), text.data() + text.size(), this);
        return std::move(result_);
    }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) {
        if (!std::in_range<std::int64_t>(number)) refuse("malformed", number, " is too large");
        return add(number);
    }
    bool number_float(double number, const std::string& text) {
        if (text.find_first_of(".eE") == std::string::npos) {
            refuse("malformed", text.substr(0, max_quoted_error), " is too large");
        }
        return add(number);
    }
    bool string(const std::string& text) { return add(text); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return begin(Value::map()); }
    bool start_array(std::size_t /*size*/) { return begin(Value::list()); }
    bool end_object() { return add(untag(end())); }
    bool end_array() { return add(end()); }
    bool key(const std::string& name) {
        open_.back().key = name;
        return true;
    }
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const std::exception& error) {
        const std::string_view why = error.what();
        refuse("malformed", printable(why.substr(why.find(' ') + 1, max_quoted_error)));
    }

private:
    struct Open {
        Value container;
        std::string key;
    };

    bool begin(Value container) {
        if (open_.size() == max_json_depth) {
            refuse("malformed", "it is nested more than ", max_json_depth, " deep");
        }
        open_.push_back({std::move(container), {}});
        return true;
    }
    Value end() {
        Value whole = std::move(open_.back().container);
        open_.pop_back();
        return whole;
    }
    bool add(Value value) {
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (Open& outer = open_.back(); outer.container.kind() == Kind::list) {
            outer.container.push(std::move(value));
        } else {
            add_new_key(outer.container, outer.key, std::move(value));
        }
        return true;
    }

    std::vector<Open> open_;
    Value result_;
};

}  // namespace

void write_json(View value, std::string& out) {
    if (value.kind() == Kind::real) {
        write_real(value.as_real(), out);
    } else if (value.kind() == Kind::bytes) {
        out += cat(R"({"$bytes":")", to_hex(value.as_bytes()), R"("})");
    } else if (value.kind() == Kind::map) {
        write_entries(value, out);
    } else if (value.kind() == Kind::list) {
        out += '[';
        std::string_view separator;
        for (const View item : value.items()) {
            out += std::exchange(separator, ",");
            write_json(item, out);
        }
        out += ']';
    } else {
        out += to_json(value);
    }
}

Value read_json(std::string_view text) {
    try {
        return ValueBuilder{}.build(text);
    } catch (const Refusal& cause) {
        refuse("malformed", cause.what());
    }
}

}  // namespace strake::persistence::transfer
