#include <algorithm>
#include <array>
#include <functional>

#include "typescript.hpp"
#include "typescript_text.hpp"

namespace strake::ctl::typescript {
namespace {

/// Globals that scripts have already. Their operations are reached with `strake.call`.
constexpr std::array<std::string_view, 8> taken_globals{"console", "strake",  "refuse", "require",
                                                        "module",  "exports", "escape", "unescape"};

/// Signatures do not say of which type an entity or prototype is. For these modules, it is known.
struct Speciality {
    std::string_view module;
    std::string_view type;
};
constexpr std::array specialities{Speciality{"critters", "critter"}, Speciality{"items", "item"}};

std::string_view speciality_of(const DeclaredCall& call) {
    const auto* found = std::ranges::find(specialities, call.module, &Speciality::module);
    return found != specialities.end() ? found->type : "";
}

std::string entity_of(std::string_view type, const ValueType& declared) {
    return cat("Strake.EntityOf<", literal(type), ">", declared.optional ? " | null" : "");
}

std::string param_name(const DeclaredCall& call, std::size_t index) {
    const std::string& name = call.params[index].name;
    if (is_identifier(name)) return name;
    return is_identifier(name + "_") && !name.empty() ? name + "_" : cat("arg", index + 1);
}

/// As its caller sees it. Whoever is outside leaves out `skipped` parameters.
std::string spell_call(const DeclaredCall& call, bool outside = false, std::size_t skipped = 0) {
    std::size_t required = call.params.size();
    while (required > 0 && call.params[required - 1].type.optional) --required;
    std::vector<std::string> params;
    for (std::size_t i = skipped; i < call.params.size(); ++i) {
        const auto& [name, type] = call.params[i];
        params.push_back(cat(param_name(call, i), i < required ? ": " : "?: ",
                             spell(type, {Way::given, outside, speciality_of(call)}, name)));
    }
    const bool is_known = !outside && !speciality_of(call).empty() &&
                          call.name.ends_with(".create") &&
                          call.result.form == ValueType::Form::entity;
    return cat("(", join(params, ", "), ") => ",
               is_known ? entity_of(speciality_of(call), call.result)
                        : spell(call.result, {Way::got, outside}));
}

/// An actor is a critter unless it may be a spectator, and a parameter that is named like an entity
/// type of its own module is of that type.
std::string spell_argument(const Schema& schema, const DeclaredCall& call, std::size_t index) {
    const auto& [name, type] = call.params[index];
    if (type.word == "actor" && !call.allows_spectators() && schema.find_type("critter") != nullptr)
        return entity_of("critter", type);
    const DeclaredType* named = schema.find_type(name);
    if (type.word == "entity" && named != nullptr && has_name(named->modules, call.module))
        return entity_of(name, type);
    return spell(type, {Way::got}, name);
}

/// As the function that a script gives for it sees it.
std::string spell_body(const Schema& schema, const DeclaredCall& call) {
    std::vector<std::string> params;
    params.reserve(call.params.size());
    for (std::size_t i = 0; i < call.params.size(); ++i)
        params.push_back(cat(param_name(call, i), ": ", spell_argument(schema, call, i)));
    const bool may_give_nothing =
        !call.returns_nothing() && (call.kind == "check" || call.result.optional);
    return cat("(", join(params, ", "), ") => ", spell(call.result, {Way::given}),
               may_give_nothing ? " | void" : "");
}

/// Leaves out those for which `spell_entry` gives nothing.
std::string declare_table(std::string_view name, const std::vector<DeclaredCall>& calls,
                          const std::function<std::string(const DeclaredCall&)>& spell_entry) {
    constexpr std::string_view indent = "        ";
    std::string out = cat("    interface ", name, " {\n");
    for (const DeclaredCall& call : calls) {
        const std::string type = call.is_internal() ? "" : spell_entry(call);
        if (!type.empty())
            out += cat(comment(call.help, indent), indent, literal(call.name), ": ", type, ";\n");
    }
    return out + "    }\n";
}

/// One part of operations' names.
struct Branch {
    std::string name;
    const DeclaredCall* operation = nullptr;
    std::vector<Branch> branches{};

    void add(std::string_view rest, const DeclaredCall& added) {
        const std::string_view first = rest.substr(0, rest.find('.'));
        auto found = std::ranges::find(branches, first, &Branch::name);
        if (found == branches.end()) found = branches.insert(found, Branch{std::string{first}});
        if (first.size() == rest.size()) {
            found->operation = &added;
        } else {
            found->add(rest.substr(first.size() + 1), added);
        }
    }

    std::string about(std::string_view indent) const {
        return operation != nullptr ? comment(operation->help, indent) : "";
    }

    std::string spell_type(const std::string& indent) const {
        std::string out =
            operation != nullptr ? cat("Strake.Operations[", literal(operation->name), "]") : "";
        if (branches.empty()) return out;
        out += out.empty() ? "{\n" : " & {\n";
        const std::string inner = indent + "    ";
        for (const Branch& branch : branches) {
            out += cat(branch.about(inner), inner, "readonly ", key(branch.name), ": ",
                       branch.spell_type(inner), ";\n");
        }
        return cat(out, indent, "}");
    }
};

std::string declare_globals(const Schema& schema) {
    Branch root;
    for (const DeclaredCall& operation : schema.operations) {
        if (!operation.is_internal()) root.add(operation.name, operation);
    }
    std::string out;
    for (const Branch& branch : root.branches) {
        const bool is_taken = std::ranges::find(taken_globals, branch.name) != taken_globals.end();
        if (is_taken || !is_identifier(branch.name)) continue;
        out += cat("\n", branch.about(""), "declare const ", branch.name, ": ",
                   branch.spell_type(""), ";\n");
    }
    return out;
}

/// What a test may call. Of an operation and a task of one name, it gets the task.
std::vector<DeclaredCall> outside_calls(const Schema& schema) {
    std::vector<DeclaredCall> calls = schema.tasks;
    std::erase_if(calls, [](const DeclaredCall& task) { return task.callers == 0; });
    for (const DeclaredCall& operation : schema.operations) {
        if (std::ranges::count(calls, operation.name, &DeclaredCall::name) == 0)
            calls.push_back(operation);
    }
    return calls;
}

}  // namespace

std::string declare_calls(const Schema& schema) {
    using Call = const DeclaredCall&;
    const auto called = [](Call call) { return spell_call(call); };
    const auto received = [&](Call call) { return spell_body(schema, call); };
    const auto scripted = [&](Call call) {
        return call.module == "scripting" ? received(call) : "";
    };
    const auto by_game = [](Call call) {
        return call.kind == "task" && !call.allows(Callers::admins) ? "" : spell_call(call, true);
    };
    const auto by_player = [](Call call) {
        const bool allowed = call.allows(Callers::players) || call.allows(Callers::clients);
        return allowed ? spell_call(call, true, 1) : "";
    };
    const std::vector<DeclaredCall> outside = outside_calls(schema);
    return cat("declare namespace Strake {\n",
               declare_table("Operations", schema.operations, called),
               declare_table("Bodies", schema.operations, scripted),
               declare_table("Tasks", schema.tasks, called),
               declare_table("Events", schema.events, received),
               declare_table("Raised", schema.events, called),
               declare_table("GameCalls", outside, by_game),
               declare_table("PlayerCalls", outside, by_player), "}\n", declare_globals(schema));
}

}  // namespace strake::ctl::typescript
