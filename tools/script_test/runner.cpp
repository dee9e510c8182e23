#include "runner.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <random>

#include <strake/files.hpp>
#include <strake/internal/duktape/values.hpp>
#include <strake/internal/source_map.hpp>
#include <strake/text_file.hpp>

#include "scene.hpp"
#include "watchdog.hpp"

namespace strake::script_test {
namespace {

using duktape::Mistake;
using duktape::push_text;
using duktape::to_text;

constexpr std::size_t test_memory_limit = std::size_t{256} << 20U;
constexpr std::size_t max_test_file_size = std::size_t{16} << 20U;
/// What stack traces call the library, whose frames are left out.
constexpr std::string_view library_name = "strake/test";

std::string script_text(const std::string& path) {
    return decode_text(read_file(path, max_test_file_size), path, "bad_script");
}

/// sdk/scripting/test.js is the library that tests import. These are the functions below it, each
/// of which takes its arguments from the stack and pushes one result.
class Runner : public duktape::Heap {
public:
    explicit Runner(const Settings& settings) : Heap(test_memory_limit), settings_(settings) {}

    /// The names of the file's tests.
    std::vector<std::string> load(const std::string& path) {
        const auto program = std::filesystem::read_symlink("/proc/self/exe");
        const std::string library =
            script_text(program.parent_path().parent_path() / "share/strake/scripting/test.js");
        std::vector<std::string> names;
        protect([&] {
            evaluate(library, library_name);
            push_natives();
            duk_call(context(), 1);
            library_ = keep();
            names = decode<std::vector<std::string>>(ask_library("load", path));
        });
        return names;
    }

    /// Why it failed; nothing if it passed.
    std::vector<std::string> run(std::size_t test, const std::string& data) {
        std::vector<std::string> failures;
        chance_.seed(settings_.world.seed);
        try {
            testing::World::Options options = settings_.world;
            options.data = data;
            scene_.emplace(options);
            protect([&] { ask_library("run", test); });
        } catch (const std::exception& failure) {
            failures.emplace_back(failure.what());
        }
        if (!scene_) return failures;
        for (std::string& complaint : scene_->complaints())
            failures.push_back(std::move(complaint));
        if (settings_.shows_log) std::cout << scene_->log();
        scene_.reset();
        return failures;
    }

private:
    struct Native {
        const char* name;
        void (Runner::*body)();
    };

    static std::array<Native, 9> natives() {
        return {{{"call", &Runner::call},
                 {"get", &Runner::get},
                 {"set", &Runner::set},
                 {"act", &Runner::act},
                 {"resolve", &Runner::resolve},
                 {"compile", &Runner::compile},
                 {"place", &Runner::place},
                 {"random", &Runner::random},
                 {"print", &Runner::print}}};
    }

    double now_ms() override { return scene_ ? static_cast<double>(scene_->now().count()) : 0; }

    /// Throws what `body` or the scripts throw as std::runtime_error.
    void protect(std::function<void()> body) {
        allow(std::chrono::ceil<Millis>(std::chrono::duration<double>{settings_.time_limit}));
        values_.allow(test_memory_limit);
        const auto run_body = [](duk_context* /*context*/, void* given) -> duk_ret_t {
            (*static_cast<std::function<void()>*>(given))();
            return 0;
        };
        const bool failed = duk_safe_call(context(), run_body, &body, 0, 1) != DUK_EXEC_SUCCESS;
        const std::string message = failed ? duk_safe_to_string(context(), -1) : "";
        duk_pop(context());
        if (stopped() == Stop::time) {
            throw Mistake("it ran for ", settings_.time_limit, " s (--time-limit)");
        }
        if (stopped() == Stop::memory) throw Mistake("it took ", test_memory_limit >> 20U, " MiB");
        if (failed) throw Mistake(message);
    }

    View ask_library(const char* function, View argument) {
        duk_push_heapptr(context(), library_);
        duk_get_prop_string(context(), -1, function);
        values_.push({}, argument);
        duk_call(context(), 1);
        return values_.read({}, duk_get_top_index(context()), arena_, function);
    }

    void evaluate(std::string_view code, std::string_view file) {
        push_text(context(), code);
        push_text(context(), file);
        duk_compile(context(), DUK_COMPILE_EVAL | DUK_COMPILE_STRICT);
        duk_call(context(), 0);
    }

    void push_natives() {
        duk_push_object(context());
        duk_int_t number = 0;
        for (const Native& native : natives()) {
            duk_push_c_function(context(), dispatch, 3);
            duk_set_magic(context(), -1, number++);
            duk_put_prop_string(context(), -2, native.name);
        }
    }

    static duk_ret_t dispatch(duk_context* context) {
        auto& runner = dynamic_cast<Runner&>(of(context));
        const auto number = static_cast<std::size_t>(duk_get_current_magic(context));
        try {
            (runner.*natives().at(number).body)();
            return 1;
        } catch (const Refusal& refusal) {
            duk_push_error_object(context, DUK_ERR_ERROR, "%s: %s", refusal.code().c_str(),
                                  refusal.what());
            push_text(context, "Refusal");
            duk_put_prop_string(context, -2, "name");
            push_text(context, refusal.code());
            duk_put_prop_string(context, -2, "code");
        } catch (const std::exception& failure) {
            duk_push_error_object(context, DUK_ERR_ERROR, "%s", failure.what());
        }
        return duk_throw(context);
    }

    Scene& scene() {
        if (!scene_) throw Mistake("there is a game only while a test runs");
        return *scene_;
    }

    Scene::Who who() const {
        return duk_is_null(context(), 0) != 0 ? Scene::Who{} : duk_require_uint(context(), 0);
    }

    /// An item of the array that is the third argument.
    View item(std::size_t index, const ValueType& type, std::string_view what) {
        duk_get_prop_index(context(), 2, static_cast<duk_uarridx_t>(index));
        return values_.read(type, duk_get_top_index(context()), arena_, what);
    }

    Id entity_item() { return decode<Id>(item(0, parse_type("entity"), "the entity")); }

    /// (who, operation, args)
    void call() {
        const std::string operation = to_text(context(), 1);
        const Scene::Signature signature = scene().signature_of(who(), operation);
        if (duk_get_length(context(), 2) > signature.params.size())
            throw Mistake(operation, " takes ", signature.params.size(), " arguments here");
        Value args = Value::list();
        for (const auto& [name, type] : signature.params)
            args.push(item(args.size(), parse_type(type), cat("'", name, "' of ", operation)));
        values_.push(signature.result, scene().call(who(), operation, args));
    }

    /// (who, property, [entity])
    void get() {
        const std::string property = to_text(context(), 1);
        const ValueType type = scene().type_of(property);
        Value value = scene().get(who(), entity_item(), property);
        if (value.is_nil() && !who() && !type.optional) {
            if (type.form == ValueType::Form::list) value = Value::list();
            if (type.form == ValueType::Form::map) value = Value::map();
            if (type.form == ValueType::Form::integer) value = 0;
        }
        values_.push(type, value);
    }

    /// (who, property, [entity, value])
    void set() {
        const std::string property = to_text(context(), 1);
        ValueType type = scene().type_of(property);
        type.optional = true;
        scene().set(entity_item(), property, item(1, type, property));
        duk_push_undefined(context());
    }

    /// (who, action, args)
    void act() {
        const std::string action = to_text(context(), 1);
        const Value args = Value::list({item(0, {}, action), item(1, {}, action)});
        values_.push({}, scene().act(who(), action, args));
    }

    /// (from, request)
    void resolve() {
        const std::string request = to_text(context(), 1);
        const auto wanted = std::filesystem::path{to_text(context(), 0)}.parent_path() / request;
        for (const char* ending : {"", ".js", "/index.js"}) {
            const auto path = std::filesystem::path{wanted.native() + ending}.lexically_normal();
            if (!request.starts_with('.') || !std::filesystem::is_regular_file(path)) continue;
            push_text(context(), path.native());
            return;
        }
        throw Mistake("cannot require '", request, "': give \"", library_name,
                      "\", or the path of a file that starts with ./ or ../");
    }

    /// (path)
    void compile() {
        const std::string path = to_text(context(), 0);
        const std::string_view start = path.ends_with(".json") ? "module.exports = " : "";
        evaluate(cat("(function (exports, require, module) {", start, script_text(path), "\n})"),
                 path);
    }

    /// (path, line)
    void place() {
        const std::string path = to_text(context(), 0);
        const std::string map = path + ".map";
        const SourceMap sources{path, std::filesystem::exists(map) ? script_text(map) : ""};
        push_text(context(), sources.place(duk_to_int(context(), 1)));
    }

    void random() { duk_push_number(context(), std::uniform_real_distribution{}(chance_)); }

    /// (line)
    void print() {
        std::cout << to_text(context(), 0) << '\n';
        duk_push_undefined(context());
    }

    const Settings& settings_;
    duktape::Values values_{*this};
    Arena arena_;
    std::mt19937_64 chance_{settings_.world.seed};
    void* library_ = nullptr;
    std::optional<Scene> scene_;
};

void report(std::string_view name, const std::vector<std::string>& failures, Tally& tally) {
    ++(failures.empty() ? tally.passed : tally.failed);
    std::cout << (failures.empty() ? "ok      " : "FAILED  ") << name << '\n';
    for (const std::string& failure : failures) {
        std::cout << "    ";
        for (const char c : failure) std::cout << c << (c == '\n' ? "    " : "");
        std::cout << '\n';
    }
    std::cout.flush();
}

[[noreturn]] void give_up(std::string_view name, double seconds, const std::string& data) {
    Tally unshown;
    report(name,
           {cat("it has not ended after ", seconds, " s (--timeout), and no further test is run. ",
                "Does a job post itself for ever, or a timer without a delay?")},
           unshown);
    std::error_code ignored;
    std::filesystem::remove_all(data, ignored);
    std::_Exit(1);
}

}  // namespace

void run_file(const std::string& path, const Settings& settings, Tally& tally) {
    Runner runner{settings};
    std::vector<std::string> names;
    try {
        names = runner.load(path);
    } catch (const Mistake& failure) {
        report(path, {failure.what()}, tally);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].find(settings.filter) == std::string::npos) continue;
        const testing::TempFolder folder;
        const Watchdog watchdog{std::chrono::duration<double>{settings.timeout},
                                [&] { give_up(names[i], settings.timeout, folder.path()); }};
        report(names[i], runner.run(i, folder / "data"), tally);
    }
}

}  // namespace strake::script_test
