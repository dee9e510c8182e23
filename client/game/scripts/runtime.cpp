#include "game/scripts/runtime.hpp"

#include <cstdio>
#include <random>

#include "game/scripts/arguments.hpp"

namespace strake::game::scripts {
namespace {

constexpr int load_time_factor = 10;
constexpr std::size_t max_callbacks = 10'000;
/// Scripts go on after a stop if this share of their memory is free.
constexpr std::size_t needed_share = 8;
/// A loop in a function that is made anew for each frame would hold up every one of them.
constexpr int max_stops = 3;

duk_ret_t make_refusal(Runtime& runtime) {
    runtime.refusals().make_from_arguments(read_string(runtime.context(), 0, "code"));
    return 1;
}

duk_ret_t throw_refusal(Runtime& runtime) {
    make_refusal(runtime);
    return duk_throw(runtime.context());
}

duk_ret_t write_log(Runtime& runtime) {
    const std::string place = script_host::calling_place(runtime.context(), runtime.sources());
    runtime.log(script_host::console_line(runtime.context(), place));
    return 0;
}

std::mt19937_64& chance() {
    thread_local std::mt19937_64 numbers{std::random_device{}()};
    return numbers;
}

duk_ret_t random_fraction(Runtime& runtime) {
    constexpr unsigned spare_bits = 11;
    duk_push_number(runtime.context(), static_cast<double>(chance()() >> spare_bits) * 0x1p-53);
    return 1;
}

duk_ret_t random_between(Runtime& runtime) {
    const std::int64_t low = runtime.entities().read_integer(0, "low");
    const std::int64_t high = runtime.entities().read_integer(1, "high");
    if (low > high) throw Mistake("'low' is above 'high'");
    runtime.entities().push({}, std::uniform_int_distribution{low, high}(chance()));
    return 1;
}

void add_standard_globals(duk_context* context) {
    add_global(context, "console",
               {{"debug", native<write_log>, DUK_VARARGS},
                {"log", native<write_log>, DUK_VARARGS},
                {"info", native<write_log>, DUK_VARARGS},
                {"warn", native<write_log>, DUK_VARARGS},
                {"error", native<write_log>, DUK_VARARGS}});
    duk_get_global_literal(context, "Math");
    duk_push_c_function(context, native<random_fraction>, 0);
    duk_put_prop_literal(context, -2, "random");
    duk_pop(context);
}

std::string with_advice(const std::string& message) {
    for (const char* name : {"setTimeout", "setInterval", "requestAnimationFrame"}) {
        if (message.starts_with(cat("ReferenceError: identifier '", name, "'"))) {
            return message + "; use strake.schedule";
        }
    }
    return script_host::with_advice_on_syntax(message);
}

}  // namespace

void add_global(duk_context* context, const char* name,
                std::initializer_list<script_host::Native> natives) {
    duk_push_object(context);
    add_natives(context, natives);
    duk_put_global_string(context, name);
}

Runtime::Runtime(const ScriptHost& host, ScriptOptions options, script_host::Sources sources)
    : Heap(options.memory_limit),
      host_(host),
      options_(std::move(options)),
      sources_(std::move(sources)),
      refusals_(*this, native<make_refusal>, native<throw_refusal>) {
    duk_push_bare_object(context());
    functions_ = keep();
    duk_push_object(context());
    add_natives(context(), {{"random", native<random_between>, 2}});
    Entities::add_functions(context());
    Events::add_functions(context());
    Calls::add_functions(context());
    Offers::add_functions(context());
    duk_put_global_literal(context(), "strake");
    add_standard_globals(context());
    Drawing::add_globals(context());
    Automation::add_globals(context());
    add_presentation(*this);
    add_panels(*this);
}

void Runtime::start() {
    std::set<std::string> failed;
    for (const std::string& path : sources_.scripts()) {
        const Outcome outcome =
            protect(sources_.place(path, 1), options_.time_limit * load_time_factor,
                    [&] { requiring_.push_exports(path); });
        if (outcome != Outcome::done) failed.insert(path);
        if (outcome == Outcome::stopped) count_stop();
    }
    for (const std::string& path : failed) release_from(path);
}

void Runtime::Requiring::push_code(const std::string& path) {
    // A file that has failed runs again for each that requires it, and starts from nothing.
    runtime_.release_from(path);
    script_host::Requiring::push_code(path);
}

void Runtime::release_from(const std::string& file) {
    std::vector<Callback> orphans;
    for (const auto& [callback, kept] : kept_) {
        if (kept.file == file) orphans.push_back(callback);
    }
    for (const Callback callback : orphans) release(callback);
}

Runtime::Outcome Runtime::protect(const std::string& place, Millis time,
                                  const std::function<void()>& body) {
    if (ended_) return Outcome::failed;
    struct Run {
        const std::function<void()>& body;
    } given{body};
    const auto run = [](duk_context* context, void* opaque) -> duk_ret_t {
        Runtime& self = of(context);
        try {
            self.forget_released();
            static_cast<Run*>(opaque)->body();
            return 0;
        } catch (const std::exception& error) {
            self.push_failure(error);
        }
        return duk_throw(context);
    };
    allow(time);
    const duk_int_t status = duk_safe_call(context(), run, &given, 0, 1);
    const Stop stop = stopped();
    if (status == DUK_EXEC_SUCCESS && stop == Stop::none) {
        duk_pop(context());
        return Outcome::done;
    }
    report(place, stop, time);
    return stop == Stop::none ? Outcome::failed : Outcome::stopped;
}

void Runtime::report(const std::string& place, Stop stop, Millis time) {
    allow(options_.time_limit);
    const script_host::Thrown thrown = script_host::take_thrown(context());
    const bool is_refusal = thrown.kind == script_host::Thrown::Kind::refusal;
    if (is_refusal && may_refuse_ && stop == Stop::none) return;
    std::string message = with_advice(thrown.message);
    if (stop == Stop::time) {
        message = cat("stopped after ", time.count(),
                      " ms, and will not run again; is a loop or a regular expression endless?");
    } else if (stop == Stop::memory) {
        message = cat("stopped at the memory limit of ", options_.memory_limit >> 20U,
                      " MiB, and will not run again");
    } else if (is_refusal) {
        message = cat("it refused with '", thrown.code, "', and has no caller to tell");
    }
    const auto frames = script_host::frames_in(thrown.stack, sources_);
    // By the place alone, since a message may be another each time.
    const bool is_new = reported_.insert(frames.empty() ? place : frames.front().place).second;
    if (is_new || stop != Stop::none) {
        host_.art.warnings().warn(script_host::located(place, message, frames));
    }
}

void Runtime::count_stop() {
    const bool is_too_many = ++stops_ >= max_stops;
    if (!is_too_many && has_room()) return;
    ended_ = true;
    host_.art.warnings().warn(cat("the client's scripts ",
                                  is_too_many ? cat("have been stopped ", max_stops, " times")
                                              : "hold nearly all of their memory",
                                  ", and are off until they are reloaded"));
}

bool Runtime::has_room() {
    const auto try_room = [](duk_context* context, void* /*nothing*/) {
        Runtime& self = of(context);
        self.forget_released();
        duk_push_fixed_buffer(context, self.options_.memory_limit / needed_share);
        return 0;
    };
    allow(options_.time_limit * load_time_factor);
    return duk_safe_call(context(), try_room, nullptr, 0, 0) == DUK_EXEC_SUCCESS;
}

bool Runtime::call(Callback callback, const std::function<void()>& arguments,
                   const std::function<void()>& result) {
    const auto found = kept_.find(callback);
    if (found == kept_.end() || stopped_functions_.contains(found->second.function)) return false;
    // A copy, since the callback may release itself.
    const Kept kept = found->second;
    const Outcome outcome = protect(kept.place, options_.time_limit, [&] {
        duk_push_heapptr(context(), functions_);
        duk_get_prop_index(context(), -1, static_cast<duk_uarridx_t>(callback));
        const duk_idx_t before = duk_get_top(context());
        if (arguments) arguments();
        duk_call(context(), duk_get_top(context()) - before);
        if (result) result();
    });
    if (outcome == Outcome::stopped) {
        kept_.erase(callback);
        std::erase(released_, callback);
        stopped_functions_.insert(kept.function);
        count_stop();
    }
    return outcome == Outcome::done;
}

bool Runtime::call_refusable(Callback callback, const std::function<void()>& arguments,
                             const std::function<void()>& result) {
    may_refuse_ = true;
    const bool is_done = call(callback, arguments, result);
    may_refuse_ = false;
    return is_done;
}

Callback Runtime::keep_callback(duk_idx_t index, std::string_view what) {
    if (duk_is_function(context(), index) == 0) throw Mistake("'", what, "' takes a function");
    if (kept_.size() >= max_callbacks) {
        throw Mistake("the scripts have ", max_callbacks, " callbacks waiting, which is the limit");
    }
    index = duk_normalize_index(context(), index);
    const Callback callback{++last_callback_};
    duk_push_heapptr(context(), functions_);
    duk_dup(context(), index);
    duk_put_prop_index(context(), -2, last_callback_);
    duk_get_prop_literal(context(), index, "fileName");
    kept_[callback] = {duktape::to_text(context(), -1),
                       script_host::calling_place(context(), sources_),
                       duk_get_heapptr(context(), index)};
    duk_pop_2(context());
    return callback;
}

void Runtime::release(Callback callback) {
    if (kept_.erase(callback) != 0) released_.push_back(callback);
}

/// Only a protected call may touch the heap.
void Runtime::forget_released() {
    duk_push_heapptr(context(), functions_);
    for (; !released_.empty(); released_.pop_back()) {
        duk_del_prop_index(context(), -1, static_cast<duk_uarridx_t>(released_.back()));
    }
    duk_pop(context());
}

void Runtime::push_failure(const std::exception& error) {
    duk_require_stack(context(), 4);
    const bool is_mistake = dynamic_cast<const Mistake*>(&error) != nullptr;
    script_host::push_error(context(), is_mistake ? DUK_ERR_TYPE_ERROR : DUK_ERR_ERROR,
                            error.what());
}

void Runtime::log(const std::string& line) const {
    if (options_.log) {
        options_.log(line);
    } else {
        static_cast<void>(std::fputs(cat(printable(line), "\n").c_str(), stderr));
    }
}

double Runtime::now_ms() {
    return static_cast<double>(events_.now().count());
}

}  // namespace strake::game::scripts
