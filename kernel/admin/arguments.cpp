#include "arguments.hpp"

#include <algorithm>

#include <strake/console.hpp>

namespace strake::kernel {
namespace {

constexpr std::size_t max_recorded_size = 2048;

std::string usage_of(std::string_view operation, const Signature& signature) {
    return cat("; usage: ", operation, signature.describe());
}

void reject_unknown_names(std::string_view operation, const Signature& signature, View given) {
    std::vector<std::string> names;
    names.reserve(signature.params.size());
    for (const Parameter& param : signature.params) names.push_back(param.name);
    for (const auto [key, value] : given.entries()) {
        const std::string name =
            key.kind() == Kind::text ? std::string{key.as_text()} : to_json(key);
        if (std::ranges::find(names, name) != names.end()) continue;
        const std::string hint = did_you_mean(name, names);
        refuse("bad_argument", "unknown argument '", name.substr(0, Symbols::max_length), "'",
               hint.empty() ? usage_of(operation, signature) : hint);
    }
}

bool names_a_secret(View value) {
    return value.kind() == Kind::text && console::is_secret(value.as_text());
}

}  // namespace

Value positional(std::string_view operation, const Signature& signature, View given) {
    if (given.kind() == Kind::map) {
        reject_unknown_names(operation, signature, given);
    } else if (given.kind() != Kind::list && !given.is_nil()) {
        refuse("bad_request", "'args' must be a map, not ", name_of(given.kind()));
    } else if (given.size() > signature.params.size()) {
        refuse("bad_argument", "too many arguments", usage_of(operation, signature));
    }
    Value args = Value::list();
    for (const Parameter& param : signature.params) {
        View value;
        if (given.kind() != Kind::list) value = given[param.name];
        if (given.kind() == Kind::list && args.size() < given.size()) value = given.at(args.size());
        if (value.is_nil() && !param.is_optional() && param.type != "any") {
            refuse("bad_argument", "missing argument '", param.name, "'",
                   usage_of(operation, signature));
        }
        args.push(value);
    }
    return args;
}

Value without_secrets(View value) {
    if (value.kind() == Kind::list) {
        Value shown = Value::list();
        for (const View item : value.items()) shown.push(without_secrets(item));
        return shown;
    }
    if (value.kind() != Kind::map) return value;
    // As in {property: "password", value: ...}.
    const bool sets_a_secret = names_a_secret(value["property"]) || names_a_secret(value["key"]);
    Value shown = Value::map();
    for (const auto [key, item] : value.entries()) {
        const bool is_secret = names_a_secret(key) || (sets_a_secret && key == View{"value"});
        shown.set(key, is_secret ? Value{hidden_value} : without_secrets(item));
    }
    return shown;
}

Value for_the_record(const Signature& signature, View args) {
    Value named = Value::map();
    for (std::size_t i = 0; i < std::min(args.size(), signature.params.size()); ++i) {
        const View arg = args.at(i);
        if (arg.is_nil()) continue;
        const std::size_t size = flat_size(arg);
        // As hidden, since there may be a secret in it.
        named.set(signature.params[i].name, size > max_recorded_size
                                                ? Value{cat(hidden_value, " ", size, " bytes")}
                                                : Value{arg});
    }
    return without_secrets(named);
}

}  // namespace strake::kernel
