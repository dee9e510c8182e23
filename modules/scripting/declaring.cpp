#include "declaring.hpp"

#include <algorithm>

#include <strake/api/intent.hpp>
#include <strake/internal/script_host/declared_type.hpp>

#include "engine.hpp"
#include "natives.hpp"

namespace strake::scripting {
namespace {

using script_host::declared_type;

constexpr std::size_t max_name_bytes = 180;

template <class T>
T option_or(View options, std::string_view key, T fallback) {
    return decode<std::optional<T>>(options[key]).value_or(std::move(fallback));
}

/// One call of a declaring function: a name, then options, a function, or both.
class Declaring {
public:
    /// Handlers come last, and the options before them may be left out.
    Declaring(Engine& engine, std::string_view option_fields) : engine_(engine) {
        if (!engine.is_loading()) {
            throw Mistake("declarations belong at the top level of a script, not in a job");
        }
        name_ = engine.read(Form::text, 0, "name").as_text();
        if (duk_is_function(engine.context(), 1) != 0) {
            duk_swap(engine.context(), 1, 2);
        }
        options_ = engine.read(parse_type(cat("{", option_fields, "}?")), 1, "options");
        place_ = engine.calling_place();
    }

    const std::string& name() const { return name_; }
    const std::string& place() const { return place_; }
    View options() const { return options_; }
    Declarations& all() const { return engine_.declarations(); }

    void claim_name(std::string_view kind) const {
        const bool is_plain = std::ranges::all_of(name_, [](unsigned char c) {
            return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
        });
        if (!is_plain || name_.empty() || name_.size() > max_name_bytes || name_.starts_with('.') ||
            name_.ends_with('.')) {
            throw Mistake("'", printable(name_), "' is no name: that has 1 to ", max_name_bytes,
                          " letters, digits, '_' and '-', with dots between its parts");
        }
        if (kind != "type" && short_name(name_) == name_) {
            throw Mistake("a name starts with a prefix of the game's own, as in 'game.", name_,
                          "'");
        }
        const auto [first, is_new] = all().places.emplace(cat(kind, " ", name_), place_);
        if (!is_new) {
            throw Mistake("the ", kind, " '", name_, "' is already declared at ", first->second);
        }
    }

    Handler handler() const {
        if (duk_is_function(engine_.context(), 2) == 0) {
            throw Mistake("the last argument for '", name_, "' must be a function");
        }
        return {engine_.keep_handler(2), place_};
    }

    SignatureInfo signature(std::string_view usual_result) const {
        SignatureInfo info{.name = name_, .help = option_or<std::string>(options_, "help", "")};
        const auto result = option_or<std::string_view>(options_, "result", usual_result);
        info.result = result == "void" ? "void" : declared_type(result).text();
        for (const auto [param, type] : options_["params"].entries()) {
            info.params.push_back(
                {decode<std::string>(param), declared_type(type.as_text()).text()});
        }
        return info;
    }

private:
    Engine& engine_;
    std::string name_;
    std::string place_;
    View options_;
};

/// As for content's properties.
Value usual_default(const ValueType& type) {
    if (type.optional) return {};
    if (type.form == Form::enumeration) return type.names.front();
    if (type.form == Form::text) return "";
    if (type.form == Form::boolean) return false;
    if (type.form == Form::real) return 0.0;
    return type.form == Form::integer ? Value{0} : Value{};
}

Value read_default(Engine& engine, const Declarations::Property& property) {
    if (property.type.form == Form::map) {
        throw Mistake("a map or set starts empty, and takes no default");
    }
    duk_get_prop_literal(engine.context(), 1, "default");
    const View given = engine.read(property.type, -1, "default");
    check_bounds(property.bounds, given, "default");
    return given;
}

duk_ret_t declare_property(Engine& engine) {
    const Declaring call{engine, cat("type:text,of:any,default:any,min:real?,max:real?,audience:",
                                     Codec<Audience>::type(), "?,storage:", Codec<Storage>::type(),
                                     "?,writers:enum<modules|players>?")};
    const View options = call.options();
    if (options.is_nil()) throw Mistake("a property needs options, such as {type: \"int\"}");
    call.claim_name("property");
    Declarations::Property property{call.place(), call.name()};
    property.type = declared_type(options["type"].as_text());
    property.entity_types = options["of"].kind() == Kind::text
                                ? std::vector{decode<std::string>(options["of"])}
                                : option_or<std::vector<std::string>>(options, "of", {});
    property.audience = option_or(options, "audience", property.audience);
    property.storage = option_or(options, "storage", property.storage);
    property.bounds = {option_or(options, "min", property.bounds.low),
                       option_or(options, "max", property.bounds.high)};
    if (property.bounds.low > property.bounds.high) throw Mistake("'min' is above 'max'");
    if (options["writers"] == View{"players"}) property.writers = Callers::players;
    property.fallback =
        options["default"].is_nil() ? usual_default(property.type) : read_default(engine, property);
    call.all().properties.push_back(std::move(property));
    return 0;
}

duk_ret_t declare_type(Engine& engine) {
    const Declaring call{engine, "owns_lock:bool?"};
    call.claim_name("type");
    call.all().types.push_back(
        {call.place(), call.name(), option_or(call.options(), "owns_lock", false)});
    return 0;
}

Callers callers_named(std::string_view name) {
    if (name == "modules") return Callers::modules;
    if (name == "moderators") return Callers::moderators;
    if (name == "viewers") return Callers::viewers;
    if (name == "players") return Callers::players;
    return name == "spectators" ? players::and_spectators : Callers::admins;
}

duk_ret_t declare_operation(Engine& engine) {
    const Declaring call{engine,
                         "params:map<text,text>?,result:text?,help:text?,"
                         "callers:enum<modules|admins|moderators|viewers|players|spectators>?"};
    call.claim_name("operation");
    SignatureInfo info = call.signature("any");
    info.callers = callers_named(option_or<std::string_view>(call.options(), "callers", "admins"));
    const bool for_players =
        info.callers == Callers::players || info.callers == players::and_spectators;
    if (for_players && (info.params.empty() || info.params.front().type != "actor")) {
        throw Mistake("an operation for players starts with the parameter that the server fills ",
                      "in, as in params: {player: \"actor\"}");
    }
    call.all().operations.push_back({call.handler(), std::move(info)});
    return 0;
}

duk_ret_t declare_timer(Engine& engine) {
    const Declaring call{engine, "params:map<text,text>?,help:text?"};
    call.claim_name("operation");
    SignatureInfo info = call.signature("void");
    info.callers = Callers::modules;
    if (info.params.empty()) info.params.push_back({"entity", "entity"});
    if (info.params.front().type != "entity") {
        throw Mistake("a timer's first parameter is the \"entity\" that it belongs to");
    }
    call.all().operations.push_back({call.handler(), std::move(info)});
    return 0;
}

duk_ret_t declare_system(Engine& engine) {
    const Declaring call{engine, cat("of:text?,period:int?,budget:int?,priority:", priority_type)};
    call.claim_name("operation");
    const View options = call.options();
    const System usual{};
    call.all().systems.push_back(
        {call.handler(), call.name(), option_or<std::string>(options, "of", "world"),
         option_or(options, "period", usual.period), option_or(options, "budget", usual.budget),
         priority_or(options["priority"], usual.priority)});
    return 0;
}

duk_ret_t declare_event(Engine& engine) {
    const Declaring call{engine, cat("kind:", Codec<EventKind>::type(),
                                     "?,params:map<text,text>?,result:text?,help:text?")};
    call.claim_name("event");
    const EventKind kind = option_or(call.options(), "kind", EventKind::notice);
    SignatureInfo info = call.signature("void");
    if (info.result != "void" && (kind != EventKind::check || info.params.empty() ||
                                  info.params.back().type != info.result)) {
        throw Mistake("only a check has a result, and that has the type of its last parameter");
    }
    call.all().events.push_back({call.place(), kind, std::move(info)});
    return 0;
}

duk_ret_t declare_subscriber(Engine& engine) {
    const Declaring call{engine, "priority:int?,optional:bool?"};
    call.all().subscribers.push_back({call.handler(), call.name(),
                                      option_or(call.options(), "priority", 0),
                                      option_or(call.options(), "optional", false)});
    return 0;
}

}  // namespace

Priority priority_or(View member, Priority fallback) {
    if (member.is_nil()) return fallback;
    if (member.as_text() == "high") return Priority::high;
    return member.as_text() == "low" ? Priority::low : Priority::normal;
}

void add_declaring(Engine& engine) {
    add_natives(engine.context(), {{"type", native<declare_type>, 3},
                                   {"property", native<declare_property>, 3},
                                   {"operation", native<declare_operation>, 3},
                                   {"timer", native<declare_timer>, 3},
                                   {"system", native<declare_system>, 3},
                                   {"event", native<declare_event>, 3},
                                   {"on", native<declare_subscriber>, 3}});
}

}  // namespace strake::scripting
