#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include <strake/failure.hpp>
#include <strake/internal/command_line.hpp>

#include "reading.hpp"

namespace strake {
namespace {

constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";
constexpr std::array<std::string_view, 4> prose_names{"text", "message", "reason", "code"};

struct TypedParameter {
    std::string name;
    std::string_view type;
    bool optional = false;
    std::optional<std::string> given{};
    bool quoted = false;

    bool is_prose() const { return type == "text" && std::ranges::count(prose_names, name) > 0; }
};

std::vector<TypedParameter> parameters_of(View declaration) {
    std::vector<TypedParameter> parameters;
    parameters.reserve(declaration["params"].size());
    for (const View declared : declaration["params"].items()) {
        std::string_view type = declared["type"].as_text();
        const bool optional = type.ends_with('?');
        if (optional) type.remove_suffix(1);
        parameters.push_back({std::string{declared["name"].as_text()}, type, optional});
    }
    return parameters;
}

class Binder {
public:
    Binder(View declaration, std::span<const Word> words)
        : declaration_(declaration), parameters_(parameters_of(declaration)) {
        for (const TypedParameter& parameter : parameters_) names_.push_back(parameter.name);
        std::vector<const Word*> positional;
        for (const Word& word : words) {
            if (has_prose_begun(positional.size()) || !give_by_name(word))
                positional.push_back(&word);
        }
        give_by_position(positional);
    }

    Value texts() const {
        Value texts = Value::map();
        for (const TypedParameter& parameter : parameters_) {
            if (parameter.given) texts.set(parameter.name, *parameter.given);
        }
        return texts;
    }

    Value arguments() const {
        Value args = Value::map();
        for (const TypedParameter& parameter : parameters_) {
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

    /// Prose that is not last takes one word, so its other words land in later parameters.
    std::string advice_on_quotes() const {
        for (const TypedParameter& parameter : parameters_) {
            if (parameter.is_prose() && parameter.given && !parameter.quoted &&
                &parameter != &parameters_.back())
                return cat("; put a ", parameter.name, " of several words in quotes");
        }
        return "";
    }

    void give(TypedParameter& parameter, const Word& word, std::size_t skipped) const {
        if (!word.closed) reject(cat("a quote or bracket in '", parameter.name, "' is not closed"));
        parameter.given = word.text.substr(skipped);
        parameter.quoted = word.text != word.typed;
    }

    /// Whether so many plain values reach a last parameter that takes the rest of the line.
    bool has_prose_begun(std::size_t values) const {
        const auto is_open = [](const TypedParameter& parameter) { return !parameter.given; };
        return !parameters_.empty() && parameters_.back().is_prose() &&
               is_open(parameters_.back()) &&
               std::cmp_greater_equal(values, std::ranges::count_if(parameters_, is_open));
    }

    /// Text such as `x=1` is a plain value, unless `x` is a parameter or nearly one.
    bool give_by_name(const Word& word) {
        const std::size_t equals = word.typed.find_first_not_of(name_characters);
        if (equals == 0 || equals == std::string::npos || word.typed[equals] != '=') return false;
        const std::string name = word.typed.substr(0, equals);
        const auto named = std::ranges::find(parameters_, name, &TypedParameter::name);
        if (named == parameters_.end()) {
            const std::string hint = did_you_mean(name, names_);
            if (!hint.empty()) reject(cat("no parameter '", name, "'", hint));
            return false;
        }
        if (named->given) reject(cat("'", name, "' is given twice"));
        give(*named, word, equals + 1);
        return true;
    }

    void give_by_position(std::span<const Word* const> words) {
        std::vector<TypedParameter*> left;
        for (TypedParameter& parameter : parameters_) {
            if (!parameter.given) left.push_back(&parameter);
        }
        for (TypedParameter* parameter : left) {
            if (words.empty()) return;
            const bool is_one_word = words.size() == 1 && words.front()->closed;
            if (parameter == left.back() && parameter->is_prose() && !is_one_word) {
                std::string prose{words.front()->typed};
                for (const Word* word : words.subspan(1)) prose.append(" ").append(word->typed);
                parameter->given = prose;
                return;
            }
            give(*parameter, *words.front(), 0);
            words = words.subspan(1);
        }
        if (!words.empty())
            reject(cat("no parameter is left for '", words.front()->text, "'", advice_on_quotes()));
    }

    Value read(const TypedParameter& parameter, std::string_view text) const {
        try {
            if (parameter.name == "seconds" && parameter.type == "int")
                return command_line::read_seconds(text);
            return command_line::read_value(parameter.type, text, parameter.quoted);
        } catch (const Refusal& cause) {
            const std::string_view type =
                parameter.type.starts_with("enum") ? "choice" : parameter.type;
            reject(cat("'", text, "' is not a valid ", type, " for '", parameter.name,
                       "': ", cause.what(), advice_on_quotes()));
        }
    }

    View declaration_;
    std::vector<TypedParameter> parameters_;
    std::vector<std::string> names_;
};

}  // namespace

View find_declaration(View declarations, std::string_view name) {
    std::vector<std::string> names;
    names.reserve(declarations.size());
    for (const View declared : declarations.items()) {
        if (declared["name"] == name) return declared;
        names.emplace_back(declared["name"].as_text());
    }
    std::string hint = did_you_mean(name, names);
    const auto has_it_as_verb = [&](const std::string& full) {
        return full.ends_with(cat(".", name));
    };
    if (const auto full = std::ranges::find_if(names, has_it_as_verb); full != names.end()) {
        hint = cat("; did you mean '", *full, "'?");
    }
    refuse("unknown_operation", "no operation '", name, "'",
           hint.empty() ? "; 'help' lists them" : hint);
}

std::string usage_of(View declaration) {
    std::string usage{declaration["name"].as_text()};
    for (TypedParameter& parameter : parameters_of(declaration)) {
        for (char& c : parameter.name)
            c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
        usage += parameter.optional ? cat(" [", parameter.name, "]") : cat(" ", parameter.name);
    }
    return usage;
}

Value assign_words(View declaration, std::span<const Word> words) {
    return Binder{declaration, words}.texts();
}

Value bind_arguments(View declaration, std::span<const Word> words) {
    return Binder{declaration, words}.arguments();
}

Command parse_command(std::string_view line, View declarations) {
    const std::vector<Word> words = split_words(line);
    if (words.empty()) refuse(bad_usage, "name an operation; 'help' lists them");
    const View declaration = find_declaration(declarations, words.front().text);
    return {words.front().text, bind_arguments(declaration, std::span{words}.subspan(1))};
}

}  // namespace strake
