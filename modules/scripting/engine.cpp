#include "engine.hpp"

#include <algorithm>

#include "natives.hpp"
#include "world.hpp"

namespace strake::scripting {
namespace {

constexpr int load_time_factor = 10;
/// For a function, its arguments and what converting them takes.
constexpr duk_idx_t stack_for_a_call = 32;

bool mentions_id(View value, Id id) {
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) {
            if (mentions_id(item, id)) return true;
        }
    } else if (value.kind() == Kind::map) {
        for (const auto [key, item] : value.entries()) {
            if (key == View{id} || mentions_id(item, id)) return true;
        }
    }
    return value == View{id};
}

}  // namespace

template <class Body>
void Engine::protect(std::string_view place, const Body& body) {
    struct Run {
        const Body& body;
        Failures::Thrower thrower = Failures::Thrower::script;
    } given{body};
    const auto run = [](duk_context* heap, void* opaque) {
        Run& self = *static_cast<Run*>(opaque);
        return guarded(of(heap), [&] {
            try {
                self.body();
            } catch (const std::exception&) {
                self.thrower = Failures::Thrower::binding;
                throw;
            }
            return 0;
        });
    };
    if (duk_check_stack(context(), stack_for_a_call) == 0) {
        throw ScriptError(cat(place, ": calls are nested too deep"));
    }
    const duk_int_t status = duk_safe_call(context(), run, &given, 0, 1);
    if (status != DUK_EXEC_SUCCESS || stopped() != Stop::none)
        failures_.rethrow(place, given.thrower);
    duk_pop(context());
}

template <class Body>
View Engine::enter(Job& job, std::string_view place, const Body& body) {
    struct Visit {
        Engine& engine;
        Job* outer;
        std::size_t outer_depth;
        ~Visit() {
            engine.job_ = outer;
            engine.depth_ = outer_depth;
        }
    };
    const Visit visit{*this, std::exchange(job_, &job), depth_};
    depth_ = visit.outer == nullptr ? 0 : depth_ + 1;
    if (visit.outer == nullptr) allow(program_.time_limit);
    View result;
    protect(place, [&] {
        loans_.begin_call(depth_);
        if (visit.outer == nullptr) prepare_for_job();
        result = body();
        loans_.end_call(depth_);
    });
    return result;
}

Engine::Engine(const Program& program, Bytecode* staging)
    : Heap(program.memory_limit), program_(program), requiring_(*this, staging) {
    allow(program.time_limit * load_time_factor);
    entities_.allow(program.memory_limit);
    protect("scripting", [&] {
        duk_push_object(context());
        add_declaring(*this);
        add_calling(*this);
        add_world(*this);
        duk_put_global_literal(context(), "strake");
        add_globals(*this);
    });
    for (const std::string& path : program.sources.scripts()) {
        protect(program.sources.place(path, 1), [&] { requiring_.push_exports(path); });
    }
    protect("the scripts cannot be loaded", [&] { freeze(); });
    is_loading_ = false;
}

void Engine::prepare_for_job() {
    first_arguments_ = {};
    failures_.forget_stop();
    entities_.allow(program_.memory_limit);
    entities_.trim();
    rewind_regexes();
    if (generation_ == job_->generation()) return;
    // Binding is no work of the script's.
    allow(program_.time_limit * load_time_factor);
    entities_.forget_names();
    schema_ = program_.schemas.of(*job_);
    operations_.bind(*schema_);
    generation_ = job_->generation();
    allow(program_.time_limit);
}

void Engine::call_handler(const Handler& handler, const Signature& signature,
                          std::span<const strake_value> args) {
    duk_require_stack(context(), static_cast<duk_idx_t>(signature.params.size()) + 1);
    duk_push_heapptr(context(), handlers_.at(handler.number));
    std::size_t position = 0;
    for (const Signature::Parameter& param : signature.params) {
        entities_.push(param.type, position < args.size() ? View{args[position]} : View{});
        ++position;
    }
    duk_call(context(), static_cast<duk_idx_t>(position));
}

View Engine::call(Job& job, const Handler& handler, const Signature& signature,
                  std::span<const strake_value> args) {
    const bool is_outermost = job_ == nullptr;
    return enter(job, handler.place, [&] {
        if (is_outermost) first_arguments_ = args;
        call_handler(handler, signature, args);
        return signature.returns ? read(signature.result, -1, "result") : View{};
    });
}

View Engine::notify(Job& job, const Declarations::Subscriber& subscriber,
                    std::span<const strake_value> args) {
    return enter(job, subscriber.handler.place, [&] {
        const Signature& event = schema_->event(subscriber.event);
        call_handler(subscriber.handler, event, args);
        if (event.kind != EventKind::check || duk_is_null_or_undefined(context(), -1))
            return View{};
        if (event.returns) return read(event.result, -1, "result");
        if (duk_get_boolean_default(context(), -1, 1) == 0) {
            throw Mistake("returning false does not veto '", subscriber.event,
                          "'; call refuse(code, message)");
        }
        return View{};
    });
}

View Engine::eval(Job& job, std::string_view code) {
    return enter(job, eval_file, [&] {
        duktape::push_text(context(), code);
        duktape::push_text(context(), eval_file);
        // The variables of strict eval code are its own.
        duk_compile(context(), DUK_COMPILE_EVAL | DUK_COMPILE_STRICT);
        duk_call(context(), 0);
        return read(Form::any, -1, "result");
    });
}

Entity Engine::read_entity(duk_idx_t index, std::string_view what) {
    return job().entity(static_cast<Id>(read(Form::entity, index, what).as_int()));
}

bool Engine::is_players_choice(Entity entity) const {
    const Job::Origin origin = job().origin();
    if (origin.actor == 0 || origin.actor == entity.id()) return false;
    return mentions_id(View::list(first_arguments_.data(), first_arguments_.size()), entity.id());
}

std::size_t Engine::keep_handler(duk_idx_t function) {
    duk_dup(context(), function);
    handlers_.push_back(keep());
    return handlers_.size() - 1;
}

double Engine::now_ms() {
    double now = 0;
    guarded(*this, [&] {
        now = static_cast<double>(job().now().count());
        return 0;
    });
    return now;
}

void Engine::throw_no_job() {
    throw Mistake("the top level of a script has no job, and so no world, time or chance; do this ",
                  "in an operation or a subscriber, such as one of 'scripting.activated'");
}

}  // namespace strake::scripting
