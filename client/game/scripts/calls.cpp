#include "game/scripts/calls.hpp"

#include <strake/api/chat.hpp>
#include <strake/api/players/door.hpp>
#include <strake/internal/script_host/declared_type.hpp>
#include <strake/msgpack.hpp>

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"
#include "game/ui/interface.hpp"

namespace strake::game::scripts {
namespace {

constexpr std::size_t max_unanswered = 128;
/// The most that a call's message takes besides the operation's name and the arguments.
constexpr std::size_t call_header_bytes = 16;

/// The server ends the login of a client that sends a message over its limit.
void expect_sendable(const client::Client& client, std::string_view operation, View args) {
    const std::size_t bytes = call_header_bytes + operation.size() + pack(args).size();
    const std::size_t limit = client.max_message_bytes();
    if (bytes <= limit) return;
    throw Mistake("a call or an answer may have ", limit,
                  " bytes (the server's networking.max_message_bytes); this has ", bytes);
}

duk_ret_t call_server(Runtime& runtime) {
    duk_context* context = runtime.context();
    const std::string operation = read_string(context, 0, "operation");
    const bool has_then = duk_is_function(context, -1) != 0;
    Value args = Value::list();
    for (duk_idx_t i = 1; i < duk_get_top(context) - (has_then ? 1 : 0); ++i) {
        args.push(runtime.entities().read_value({}, i, cat("argument ", i)));
    }
    expect_sendable(runtime.host().client, operation, args);
    runtime.calls().send(
        operation, args,
        has_then ? std::optional{runtime.keep_callback(-1, "then")} : std::nullopt);
    return 0;
}

duk_ret_t provide_operation(Runtime& runtime) {
    duk_context* context = runtime.context();
    make_room_for_options(context);
    const std::string name = read_string(context, 0, "name");
    expect_options(context, 1, {"params", "result", "deferred"});
    Calls::Handler handler{.deferred = flag_option(context, 1, "deferred")};
    with_member(context, 1, "result", [&](duk_idx_t at) {
        handler.result = script_host::declared_type(read_string(context, at, "result"));
    });
    with_member(context, 1, "params", [&](duk_idx_t at) {
        if (duk_is_object(context, at) == 0 || duk_is_array(context, at) != 0) {
            throw Mistake("'params' takes names and types, as in {count: \"int\"}");
        }
        duk_enum(context, at, DUK_ENUM_OWN_PROPERTIES_ONLY);
        for (; duk_next(context, -1, 1) != 0; duk_pop_2(context)) {
            const std::string param = duktape::to_text(context, -2);
            handler.params.emplace_back(
                param, script_host::declared_type(read_string(context, -1, param)));
        }
        duk_pop(context);
    });
    handler.body = runtime.keep_callback(2, "body");
    runtime.calls().provide(name, std::move(handler));
    return 0;
}

/// The function's magic says whether it answers or declines.
duk_ret_t settle_question(Runtime& runtime) {
    duk_context* context = runtime.context();
    duk_push_current_function(context);
    duk_get_prop_literal(context, -1, DUK_HIDDEN_SYMBOL("question"));
    const auto question = static_cast<std::int64_t>(duk_get_number(context, -1));
    const bool answers = duk_get_current_magic(context) != 0;
    return return_flag(
        context,
        runtime.calls().settle(question, answers ? std::optional<duk_idx_t>{0} : std::nullopt));
}

void push_question(duk_context* context, std::int64_t question) {
    duk_push_object(context);
    for (const bool answers : {true, false}) {
        duk_push_c_function(context, native<settle_question>, 1);
        duk_set_magic(context, -1, answers ? 1 : 0);
        put_number(context, DUK_HIDDEN_SYMBOL("question"), static_cast<double>(question));
        duk_put_prop_string(context, -2, answers ? "answer" : "decline");
    }
}

}  // namespace

void Calls::add_functions(duk_context* context) {
    add_natives(context, {{"call", native<call_server>, DUK_VARARGS},
                          {"operation", native<provide_operation>, 3}});
}

void Calls::send(const std::string& operation, View args, std::optional<Callback> then) {
    if (unanswered_ >= max_unanswered) {
        if (then) runtime_.release(*then);
        throw Mistake("already ", max_unanswered, " calls are waiting for the server");
    }
    ++unanswered_;
    runtime_.host().client.call_with(
        Name{operation}, args,
        [weak = runtime_.weak_from_this(), then](const client::Reply& reply) {
            if (const auto runtime = weak.lock()) runtime->calls().receive(reply, then);
        });
}

void Calls::receive(const client::Reply& reply, std::optional<Callback> then) {
    --unanswered_;
    if (!then) {
        if (reply.failure) runtime_.host().interface.refused(*reply.failure);
        return;
    }
    runtime_.call(*then, [&] {
        duk_context* context = runtime_.context();
        duk_push_object(context);
        runtime_.entities().push({}, reply.result);
        duk_put_prop_literal(context, -2, "value");
        put_string(context, "failure", reply.failure ? reply.failure->code : "");
        put_string(context, "message", reply.failure ? reply.failure->message : "");
        put_flag(context, "uncertain", reply.uncertain);
    });
    runtime_.release(*then);
}

void Calls::provide(const std::string& name, Handler handler) {
    const bool is_clients =
        Name{name} == chat::message.name || Name{name} == players::announcement.name;
    const auto known = handlers_.find(name);
    if (is_clients || (known != handlers_.end() && runtime_.holds(known->second.body))) {
        runtime_.release(handler.body);
        throw Mistake("'", name, "' is provided by ", is_clients ? "the client" : "a script",
                      " already");
    }
    handlers_[name] = std::move(handler);
    client::Client& client = runtime_.host().client;
    client.on_call(Name{name}, [weak = runtime_.weak_from_this(), &client, name](
                                   std::int64_t question, View args) {
        if (const auto runtime = weak.lock()) {
            runtime->calls().serve(Handler{runtime->calls().handlers_.at(name)}, question, args);
        } else {
            client.decline(question);
        }
    });
}

void Calls::push_arguments(const Handler& handler, View args) {
    const std::size_t count = handler.params.empty() ? args.size() : handler.params.size();
    duk_require_stack(runtime_.context(), static_cast<duk_idx_t>(count));
    for (std::size_t i = 0; i < count; ++i) {
        const View arg = i < args.size() ? args.at(i) : View{};
        if (handler.params.empty()) {
            runtime_.entities().push({}, arg);
            continue;
        }
        const auto& [name, type] = handler.params[i];
        check_type(type, arg, name);
        runtime_.entities().push(type, arg);
    }
}

void Calls::serve(const Handler& handler, std::int64_t question, View args) {
    if (question != 0) open_questions_[question] = handler.result;
    const bool is_done = runtime_.call_refusable(
        handler.body,
        [&] {
            if (handler.deferred) push_question(runtime_.context(), question);
            push_arguments(handler, args);
        },
        [&] {
            if (!handler.deferred) settle(question, -1);
        });
    if (!is_done) settle(question, std::nullopt);
}

bool Calls::settle(std::int64_t question, std::optional<duk_idx_t> index) {
    const auto open = open_questions_.find(question);
    if (open == open_questions_.end()) return false;
    client::Client& client = runtime_.host().client;
    if (index) {
        // A copy, since reading may run a script that settles it.
        const ValueType type = open->second;
        const Value result = runtime_.entities().read_value(type, *index, "result");
        expect_sendable(client, players::answer.name.view(), Value::list({question, result}));
        client.answer(question, result);
    } else {
        client.decline(question);
    }
    open_questions_.erase(question);
    return true;
}

void Calls::decline_open_questions() {
    while (!open_questions_.empty()) settle(open_questions_.begin()->first, std::nullopt);
}

}  // namespace strake::game::scripts
