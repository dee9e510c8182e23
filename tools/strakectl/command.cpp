#include "command.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <climits>
#include <optional>

#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/yaml.hpp>

namespace strake::ctl {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";

struct Parameter {
    std::string name;
    std::string_view type;
    bool optional = false;
    std::optional<std::string_view> given{};
};

std::vector<Parameter> parameters_of(View declaration) {
    std::vector<Parameter> parameters;
    for (const View declared : declaration["params"].items()) {
        std::string_view type = declared["type"].as_text();
        const bool optional = type.ends_with('?');
        if (optional) type.remove_suffix(1);
        parameters.push_back({std::string{declared["name"].as_text()}, type, optional});
    }
    return parameters;
}

/// Removes the quoted text that `rest` starts with, and returns it with its quotes.
std::string_view take_quoted(std::string_view& rest) {
    const std::size_t end = rest.find(rest.front(), 1);
    if (end == std::string_view::npos) refuse(bad_usage, "a quote is not closed: ", rest);
    const std::string_view quoted = rest.substr(0, end + 1);
    rest.remove_prefix(quoted.size());
    return quoted;
}

std::string take_word(std::string_view& rest) {
    std::string word;
    int brackets = 0;
    while (!rest.empty() && (brackets > 0 || spaces.find(rest.front()) == std::string_view::npos)) {
        const char next = rest.front();
        if (next == '"' || next == '\'') {
            const std::string_view quoted = take_quoted(rest);
            word += brackets > 0 ? quoted : quoted.substr(1, quoted.size() - 2);
            continue;
        }
        if (next == '[' || next == '{' || next == '(') ++brackets;
        if (brackets > 0 && (next == ']' || next == '}' || next == ')')) --brackets;
        word += next;
        rest.remove_prefix(1);
    }
    if (brackets > 0) refuse(bad_usage, "a bracket is not closed: ", word);
    return word;
}

/// The server has another working directory than the operator.
std::string absolute(const std::string& path) {
    if (path.empty() || path.starts_with('/')) return path;
    std::array<char, PATH_MAX> folder{};
    if (::getcwd(folder.data(), folder.size()) == nullptr) {
        refuse(bad_usage, "cannot resolve ", path, ": ", error_text(errno));
    }
    return cat(folder.data(), "/", path);
}

Value read_text(std::string_view name, const std::string& text) {
    // A source is a prototype's name or a file's, and a folder of that name is neither.
    const bool is_file =
        ::access(text.c_str(), F_OK) == 0 && ::access((text + "/").c_str(), F_OK) != 0;
    return name == "path" || (name == "source" && is_file) ? absolute(text) : text;
}

Value read_yaml_value(std::string_view text) {
    return parse_yaml(text, "value").to_value();
}

/// The outer brackets may be left out.
Value read_collection(std::string_view text, char open, char close) {
    return read_yaml_value(text.starts_with(open) ? std::string{text} : cat(open, text, close));
}

Value read_cell(std::string_view text) {
    Value cell = read_collection(text, '[', ']');
    if (cell.size() != 2) refuse(bad_usage, "write it as 3,4");
    for (const View coordinate : cell.items()) coordinate.expect(Kind::integer);
    return cell;
}

/// Collections and quoted text are YAML or JSON; a bare word is a number, a boolean, nil or itself.
Value read_any(std::string_view text) {
    if (text.find_first_of("[{\"'") == 0) return read_yaml_value(text);
    const bool may_be_scalar =
        !text.empty() && text.find_first_not_of(cat(name_characters, "+-.E")) == std::string::npos;
    if (!may_be_scalar || text.find_first_not_of("-.") == std::string::npos) return text;
    return read_yaml_value(text);
}

Value read_value(const Parameter& parameter, std::string_view text) {
    const std::string_view type = parameter.type;
    if (type == "text") return read_text(parameter.name, std::string{text});
    if (type == "bytes" || type == "resource") return View::bytes(from_hex(text));
    if (type == "cell") return read_cell(text);
    if (type.starts_with("list")) return read_collection(text, '[', ']');
    if (type.starts_with("map") || type.starts_with('{')) return read_collection(text, '{', '}');
    Value value = read_any(text);
    if (type == "int" || type == "entity" || type == "actor") return value.as_int();
    if (type == "real") return value.as_real();
    if (type == "bool") return value.as_bool();
    return value;
}

class Binder {
public:
    explicit Binder(View declaration)
        : declaration_(declaration), parameters_(parameters_of(declaration)) {
        for (const Parameter& parameter : parameters_) names_.push_back(parameter.name);
    }

    Value bind(std::span<const std::string> words) {
        std::vector<std::string_view> positional;
        for (const std::string_view word : words) {
            if (!give_by_name(word)) positional.push_back(word);
        }
        for (const std::string_view word : positional) give_by_position(word);
        Value args = Value::map();
        for (const Parameter& parameter : parameters_) {
            if (parameter.given) {
                args.set(parameter.name, read(parameter, *parameter.given));
            } else if (!parameter.optional) {
                reject(cat("'", parameter.name, "' is missing"));
            }
        }
        return args;
    }

private:
    [[noreturn]] void reject(std::string_view why) const {
        refuse(bad_usage, why, " (usage: ", usage_of(declaration_), ")");
    }

    /// Text such as `x=1` is a plain value, unless `x` is a parameter or nearly one.
    bool give_by_name(std::string_view word) {
        const std::size_t equals = word.find_first_not_of(name_characters);
        if (equals == 0 || equals == std::string_view::npos || word[equals] != '=') return false;
        const std::string_view name = word.substr(0, equals);
        const auto named = std::ranges::find(parameters_, name, &Parameter::name);
        if (named == parameters_.end()) {
            const std::string hint = did_you_mean(name, names_);
            if (!hint.empty()) reject(cat("no parameter '", name, "'", hint));
            return false;
        }
        if (named->given) reject(cat("'", name, "' is given twice"));
        named->given = word.substr(equals + 1);
        return true;
    }

    void give_by_position(std::string_view word) {
        for (Parameter& parameter : parameters_) {
            if (parameter.given) continue;
            parameter.given = word;
            return;
        }
        reject(cat("no parameter is left for '", word, "'"));
    }

    Value read(const Parameter& parameter, std::string_view text) const {
        try {
            return read_value(parameter, text);
        } catch (const Refusal& cause) {
            reject(cat("'", text, "' is not a valid ", parameter.type, " for '", parameter.name,
                       "': ", cause.what()));
        }
    }

    View declaration_;
    std::vector<Parameter> parameters_;
    std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
    std::vector<std::string> words;
    while (true) {
        line.remove_prefix(std::min(line.find_first_not_of(spaces), line.size()));
        if (line.empty() || (words.empty() && line.front() == '#')) return words;
        words.push_back(take_word(line));
    }
}

std::string usage_of(View declaration) {
    std::string usage{declaration["name"].as_text()};
    for (Parameter& parameter : parameters_of(declaration)) {
        for (char& c : parameter.name)
            c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
        usage += parameter.optional ? cat(" [", parameter.name, "]") : cat(" ", parameter.name);
    }
    return usage;
}

Value bind_arguments(View declaration, std::span<const std::string> words) {
    return Binder{declaration}.bind(words);
}

}  // namespace strake::ctl
