#include "operations.hpp"

#include <algorithm>

#include <strake/api/client_calls.hpp>

#include "natives.hpp"

namespace strake::scripting {
namespace {

/// A function's number has 16 bits.
constexpr std::size_t max_functions = 0x10000;

using Arguments = std::span<const strake_value>;

/// Those on the stack from `first` on, of which there is one for each parameter or fewer.
Arguments read_arguments(Engine& engine, const Signature& signature, duk_idx_t first) {
    duk_context* context = engine.context();
    const auto count = static_cast<duk_idx_t>(signature.params.size());
    try {
        for (duk_idx_t extra = first + count; extra < duk_get_top(context); ++extra) {
            if (duk_is_undefined(context, extra) == 0) throw Mistake("too many arguments");
        }
        duk_require_stack(context, count);
        duk_set_top(context, first + count);
        auto* values = engine.scratch().array<strake_value>(signature.params.size());
        auto* next = values;
        for (const Signature::Parameter& param : signature.params) {
            *next++ = engine.read(param.type, first++, param.name).raw();
        }
        return {values, signature.params.size()};
    } catch (const Mistake& mistake) {
        throw Mistake(mistake.what(), "; usage: ", signature.usage());
    }
}

Id subject_of(const Signature& signature, Arguments args) {
    const bool has_subject = !args.empty() && signature.params[0].type.form == Form::entity &&
                             !signature.params[0].type.optional;
    return has_subject ? static_cast<Id>(args[0].as.integer) : 0;
}

duk_ret_t return_result(Engine& engine, const Signature& signature, View result) {
    if (!signature.returns) return 0;
    engine.entities().push(signature.result, result);
    return 1;
}

duk_ret_t call_with(Engine& engine, const Signature& operation, duk_idx_t first) {
    const Arguments args = read_arguments(engine, operation, first);
    return return_result(engine, operation, engine.job().call(operation.name.get(), args));
}

std::string_view name_argument(Engine& engine, duk_idx_t index = 0) {
    return engine.read(Form::text, index, "name").as_text();
}

duk_ret_t call_bound(Engine& engine) {
    return call_with(engine, engine.operations().current(), 0);
}

/// For a task, of which `Schema::operation` says how to start it.
duk_ret_t call_bound_by_name(Engine& engine) {
    const std::string& name = engine.operations().current().name.text();
    return call_with(engine, engine.schema().operation(name), 0);
}

duk_ret_t call_named(Engine& engine) {
    return call_with(engine, engine.schema().operation(name_argument(engine)), 1);
}

duk_ret_t has_operation(Engine& engine) {
    const Schema::Signatures& all = engine.schema().operations();
    return return_flag(engine.context(), all.contains(name_argument(engine)));
}

duk_ret_t post_job(Engine& engine) {
    const Signature& operation = engine.schema().operation(name_argument(engine));
    const Arguments args = read_arguments(engine, operation, 1);
    engine.job().post({}, operation.name.get(), subject_of(operation, args), args);
    return 0;
}

duk_ret_t start_task(Engine& engine) {
    const Signature& task = engine.schema().task(name_argument(engine));
    engine.job().start(task.name.get(), read_arguments(engine, task, 1));
    return 0;
}

duk_ret_t raise_event(Engine& engine) {
    const Signature& event = engine.schema().event(name_argument(engine));
    const Arguments args = read_arguments(engine, event, 1);
    return return_result(
        engine, event,
        engine.job().raise(event.kind, event.name.get(), subject_of(event, args), args));
}

/// (viewpoint, name, ...), with the client's arguments from `first` on.
duk_ret_t call_client(Engine& engine, duk_idx_t first,
                      const std::optional<players::Question>& question) {
    const Entity viewpoint = engine.read_entity(0, "viewpoint");
    const std::string_view name = name_argument(engine, 1);
    Value args = Value::list();
    for (duk_idx_t i = first; i < duk_get_top(engine.context()); ++i) {
        args.push(engine.read(Form::any, i, "args"));
    }
    return return_flag(engine.context(), engine.job().call(players::call_client, viewpoint, name,
                                                           View{args}, question));
}

duk_ret_t tell_client(Engine& engine) {
    return call_client(engine, 2, std::nullopt);
}

duk_ret_t ask_client(Engine& engine) {
    const View given = engine.read(
        parse_type("{handler:text,type:text?,patience:int?,context:any}"), 2, "question");
    const Signature& handler = engine.schema().operation(given["handler"].as_text());
    if (handler.params.size() < 2) {
        throw Mistake("a handler takes the viewpoint and the answer, unlike ", handler.usage());
    }
    return call_client(
        engine, 3,
        players::Question{
            handler.name.text(), decode<std::optional<std::string>>(given["type"]).value_or("any"),
            decode<std::optional<Millis>>(given["patience"]).value_or(players::Asking{}.patience),
            given["context"]});
}

Timer read_timer(Engine& engine, duk_idx_t index) {
    Timer timer{.storage = Storage::durable};
    duk_context* context = engine.context();
    View delay;
    if (duk_is_object(context, index) == 0) {
        delay = engine.read(Form::real, index, "delay");
    } else {
        const View given =
            engine.read(parse_type(cat("{delay:real?,key:text?,storage:", Codec<Storage>::type(),
                                       "?,priority:", priority_type, "}")),
                        index, "timer");
        delay = given["delay"];
        if (!given["key"].is_nil()) timer.key = given["key"].as_text();
        if (!given["storage"].is_nil()) timer.storage = decode<Storage>(given["storage"]);
        timer.priority = priority_or(given["priority"], timer.priority);
    }
    // The kernel refuses far less than this.
    constexpr double longest = 1e18;
    const double milliseconds = delay.is_nil() ? 0 : std::clamp(delay.as_real(), 0.0, longest);
    timer.delay =
        std::chrono::round<Millis>(std::chrono::duration<double, std::milli>{milliseconds});
    return timer;
}

duk_ret_t schedule_timer(Engine& engine) {
    const Entity self = engine.entities().self();
    const Signature& operation = engine.schema().operation(name_argument(engine));
    const Timer timer = read_timer(engine, 1);
    duk_push_this(engine.context());
    duk_replace(engine.context(), 1);
    engine.job().schedule(timer, operation.name.get(), self.id(),
                          read_arguments(engine, operation, 1));
    return 0;
}

Name timer_key(Engine& engine) {
    return engine.read(Form::text, 0, "key").as_text();
}

duk_ret_t cancel_timer(Engine& engine) {
    return return_flag(engine.context(),
                       engine.job().cancel(engine.entities().self(), timer_key(engine)));
}

duk_ret_t wake_timer(Engine& engine) {
    return return_flag(engine.context(),
                       engine.job().wake(engine.entities().self(), timer_key(engine)));
}

duk_ret_t timer_due(Engine& engine) {
    const auto due = engine.job().due(engine.entities().self(), timer_key(engine));
    engine.entities().push({}, due ? View{due->count()} : View{});
    return 1;
}

/// Pushes the object's own member, or undefined.
bool push_own(duk_context* context, duk_idx_t object, std::string_view key) {
    object = duk_normalize_index(context, object);
    duktape::push_text(context, key);
    duk_get_prop_desc(context, object, 0);
    if (duk_is_undefined(context, -1) != 0) return false;
    duk_get_prop_literal(context, -1, "value");
    duk_remove(context, -2);
    return true;
}

}  // namespace

void Operations::bind(const Schema& schema) {
    duk_context* context = engine_.context();
    duk_push_global_object(context);
    for (; !globals_.empty(); globals_.pop_back()) {
        duktape::push_text(context, globals_.back());
        duk_dup_top(context);
        duk_def_prop(context, -3, DUK_DEFPROP_SET_CONFIGURABLE | DUK_DEFPROP_FORCE);
        duk_del_prop(context, -2);
    }
    duk_pop(context);
    signatures_.clear();
    // By name, so that an operation comes before those whose prefix it is.
    for (const auto& [name, operation] : schema.operations()) add(operation, native<call_bound>);
    for (const auto& [name, task] : schema.tasks()) add(task, native<call_bound_by_name>);
}

void Operations::add(const Signature& signature, duk_c_function function) {
    if (signatures_.size() == max_functions) return;
    duk_context* context = engine_.context();
    const duk_idx_t top = duk_get_top(context);
    duk_push_global_object(context);
    std::string_view rest = signature.name.text();
    for (bool is_first = true; !rest.empty(); is_first = false) {
        const std::string_view part = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (!push_own(context, -1, part)) {
            duk_pop(context);
            if (is_first) globals_.emplace_back(part);
            if (rest.empty()) {
                duk_push_c_function(context, function, DUK_VARARGS);
                duk_set_magic(context, -1, static_cast<std::int16_t>(signatures_.size()));
                signatures_.push_back(&signature);
            } else {
                duk_push_object(context);
            }
            duktape::freeze(context, -1);
            duktape::push_text(context, part);
            duk_dup(context, -2);
            duk_def_prop(context, -4,
                         DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_ATTR_E | DUK_DEFPROP_FORCE);
        } else if (is_first && std::ranges::find(globals_, part) == globals_.end()) {
            break;
        }
        duk_remove(context, -2);
    }
    duk_set_top(context, top);
}

const Signature& Operations::current() const {
    return *signatures_.at(static_cast<std::uint16_t>(duk_get_current_magic(engine_.context())));
}

void add_calling(Engine& engine) {
    add_natives(engine.context(), {{"call", native<call_named>, DUK_VARARGS},
                                   {"has", native<has_operation>, 1},
                                   {"post", native<post_job>, DUK_VARARGS},
                                   {"start", native<start_task>, DUK_VARARGS},
                                   {"raise", native<raise_event>, DUK_VARARGS},
                                   {"tell", native<tell_client>, DUK_VARARGS},
                                   {"ask", native<ask_client>, DUK_VARARGS}});
}

void add_timer_methods(duk_context* context) {
    add_natives(context, {{"schedule", native<schedule_timer>, DUK_VARARGS},
                          {"cancel", native<cancel_timer>, 1},
                          {"wake", native<wake_timer>, 1},
                          {"due", native<timer_due>, 1}});
}

}  // namespace strake::scripting
