// What a module declares. Include this and the interface headers that you need:
//
//     STRAKE_MODULE(toll, module) {
//         module.needs(critters::api, items::api);
//         module.declare(critters::type, tolls_paid);
//         module.provide("toll.pay", pay, {.params = {"payer", "keeper"}, .help = "Pay to cross",
//                                          .callers = Callers::players});
//     }
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <strake/internal/callable.hpp>
#include <strake/task.hpp>

namespace strake {

/// Periodic work over all entities of a type. Each entity is a transaction of its own.
struct System {
    Name name;
    /// A pass starts this often, or when the one before it ends if that is later.
    Millis period{1000};
    /// Worker time per period. A pass that needs more resumes in the next period.
    Millis budget{10};
    Priority priority = Priority::low;
};

/// The STRAKE_MODULE body only reads settings and declares: it is also run by `strake check` and
/// in a trial process. What it registers may capture objects made with `keep`, but not the Module.
class Module {
public:
    explicit Module(strake_setup* setup) : setup_(setup) {}
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    ~Module();

    /// For code that is written against the C ABI.
    strake_setup* raw() const { return setup_; }
    Host host() const { return Host{setup_->context.host}; }
    /// Absolute. Do not touch it before `on_start`.
    std::string data_folder() const { return std::string{view_of(setup_->data_folder)}; }
    /// Whether listeners should take any free port.
    bool any_ports() const { return setup_->any_ports; }

    /// A key under this module in the config. One that no call asks for is an error.
    template <class T>
    T setting(std::string_view key, T fallback) {
        const View given = raw_setting(key);
        try {
            return given.is_nil() ? std::move(fallback) : decode<T>(given);
        } catch (const Refusal& cause) {
            reject_setting(key, cause.what());
        }
    }
    std::int64_t setting(std::string_view key, std::int64_t fallback, std::int64_t low,
                         std::int64_t high);
    /// Fails the load with the file, line and column of the setting.
    [[noreturn]] void reject_setting(std::string_view key, std::string_view why);
    /// Makes a path from the config absolute.
    std::string resolve_path(std::string_view path) const;

    /// In watch mode, a change to this file or within this folder reloads the module. Call it
    /// before reading them. Hidden files and `node_modules` do not count.
    void watch(std::string_view path);
    /// What `read` returns; but in a version that a rollback makes again, what it returned then,
    /// whatever has become of the files. At most once.
    Value remember(const std::function<Value()>& read);

    /// An object that lives as long as this version of the module. Jobs run in parallel and are
    /// undone, so they may only read it.
    template <class T, class... Args>
    T& keep(Args&&... args) {
        auto kept = std::make_shared<T>(std::forward<Args>(args)...);
        kept_.push_back(kept);
        return *kept;
    }

    void offers(const Interface& interface);
    template <class... More>
    void needs(const Interface& first, const More&... more) {
        check(setup_->api->needs(setup_, text_of(first.name), first.version));
        (needs(more), ...);
    }

    /// Introduces an entity type.
    void define(const EntityType& type);
    /// Properties of one type of entity.
    template <class... T>
    void declare(const EntityType& type, const Property<T>&... properties) {
        (declare_property(type.name.view(), properties), ...);
    }
    /// Properties that any entity may have.
    template <class... T>
    void declare(const Property<T>&... properties) {
        (declare_property("", properties), ...);
    }
    /// For modules that learn of properties from files. An empty `entity_type` means any.
    void declare(std::string_view entity_type, const PropertyInfo& property);
    template <class... Args>
    void declare(const Hook<Args...>& hook) {
        declare_event(STRAKE_HOOK, hook.name, hook.about, detail::types_of<void, Args...>());
    }
    template <class R, class... Args>
    void declare(const Check<R(Args...)>& event) {
        declare_event(STRAKE_CHECK, event.name, event.about, detail::types_of<R, Args...>());
    }
    template <class... Args>
    void declare(const Notice<Args...>& notice) {
        declare_event(STRAKE_NOTICE, notice.name, notice.about, detail::types_of<void, Args...>());
    }
    /// Makes this module the channel's reader.
    void declare(const Channel& channel);
    void declare(const Gauge& gauge);
    /// The index is updated when what its scope holds comes, goes or changes one of `watched`,
    /// and rebuilt when the scope itself changes one.
    template <class State, class... T>
    void declare(const Index<State>& index, const Property<T>&... watched) {
        declare_index(index.name, {watched.name...}, detail::refresh_index<State>,
                      [](void* state) { delete static_cast<State*>(state); });
    }

    /// `body(Job&, params...)`
    template <class R, class... Params, class Body>
    void provide(const Operation<R(Params...)>& operation, Body body) {
        provide(setup_->api->operation, operation.name, operation.about,
                detail::types_of<R, Params...>(),
                std::make_unique<detail::Typed<Job, Body, R, Params...>>(std::move(body)));
    }
    /// `body(Task&, params...)`
    template <class R, class... Params, class Body>
    void provide(const TaskOperation<R(Params...)>& task, Body body) {
        provide(setup_->api->task, task.name, task.about, detail::types_of<R, Params...>(),
                std::make_unique<detail::Typed<Task, Body, R, Params...>>(std::move(body)));
    }
    /// An operation or a task that needs no header; the signature is taken from `body`.
    template <class Body>
    void provide(const Name& name, Body body, const About& about) {
        using Declared = typename detail::Deduce<decltype(std::function{body})>::Declaration;
        provide(Declared{name, about}, std::move(body));
    }

    /// `body(Job&, args...)`. Lower priorities run first; ties go by module name.
    template <class... Args, class Body>
    void on(const Hook<Args...>& hook, Body body, int priority = 0) {
        subscribe<void, Args...>(hook.name, std::move(body), priority);
    }
    template <class R, class... Args, class Body>
    void on(const Check<R(Args...)>& event, Body body, int priority = 0) {
        subscribe<R, Args...>(event.name, std::move(body), priority);
    }
    template <class... Args, class Body>
    void on(const Notice<Args...>& notice, Body body, int priority = 0) {
        subscribe<void, Args...>(notice.name, std::move(body), priority);
    }

    /// For generic modules. `body` checks its own arguments, of which the last may be missing. What
    /// it returns is copied.
    using Untyped = std::function<View(Job&, std::span<const strake_value> args)>;
    void provide(const SignatureInfo& operation, Untyped body);
    void declare(EventKind kind, const SignatureInfo& event);
    void on(const Name& event, Untyped body, int priority = 0);

    /// Runs `body` for each entity of `type`. A system that keeps faulting, or whose single
    /// entities keep exceeding the budget, is paused for doubling intervals.
    void run(const System& system, const EntityType& type, std::function<void(Job&, Entity)> body);

    /// Shows `body` each commit's net changes, under its locks: creations, moves, destructions,
    /// and values of these audiences and properties. It may read what the job covers, and emit.
    void observe(std::initializer_list<Audience> audiences, std::initializer_list<Name> properties,
                 std::function<void(Job&, std::span<const strake_change>)> body);

    /// Makes this module the journal's reader. Its `on_start` then runs before any `on_boot`.
    void provide_storage();

    /// Life-cycle steps; strake/abi.h gives their contracts. An exception fails the start or swap.
    void on_prepare(std::function<void(Task&)> body);
    /// `state` is what the predecessor's `on_stop` returned, or nil.
    void on_start(std::function<void(Task&, View state)> body);
    void on_boot(std::function<void(Task&)> body);
    void on_activate(std::function<void(Task&)> body);
    void on_drain(std::function<void(Task&)> body);
    void on_stop(std::function<Value(Task&, bool handing_over)> body);

private:
    using Provide = strake_status (*)(strake_setup*, const strake_signature*, strake_function);

    template <class T>
    void declare_property(std::string_view entity_type, const Property<T>& property) {
        View fallback;
        if constexpr (std::is_enum_v<T>) {
            fallback = Codec<T>::encode(property.fallback, setup_->context);
        } else if constexpr (!std::is_same_v<detail::DefaultOf<T>, detail::NoDefault>) {
            fallback = property.fallback;
        }
        declare(entity_type, PropertyInfo{property.name.view(), Codec<T>::type(), Codec<T>::kind,
                                          fallback, property.audience, property.storage,
                                          property.loader, property.bounds, property.writers});
    }
    template <class R, class... Args, class Body>
    void subscribe(const Name& event, Body body, int priority) {
        auto callable = std::make_unique<detail::Typed<Job, Body, R, Args...>>(std::move(body));
        check(setup_->api->subscribe(setup_, event.text, priority, adopt(std::move(callable))));
    }

    View raw_setting(std::string_view key);
    void provide(Provide declare_as, const Name& name, const About& about,
                 const detail::Types& types, std::unique_ptr<detail::Callable> callable);
    void declare_event(std::uint32_t kind, const Name& name, const About& about,
                       const detail::Types& types);
    void declare_index(const Name& name, std::initializer_list<strake_name> watched,
                       decltype(strake_index::refresh) refresh, void (*destroy)(void*));
    void add_step(std::uint32_t step, std::function<void(Task&)> body);
    strake_function adopt(std::unique_ptr<detail::Callable> callable);
    void check(strake_status status) const { detail::check(setup_->context, status); }

    strake_setup* setup_;
    std::vector<std::shared_ptr<void>> kept_;
};

namespace detail {
strake_status create_module(strake_setup* setup, void** instance, void (*body)(Module&)) noexcept;
void destroy_module(void* instance) noexcept;
}  // namespace detail

}  // namespace strake

// NOLINTBEGIN(bugprone-macro-parentheses): `variable` is a parameter's name.
#define STRAKE_MODULE(name, variable)                                                          \
    static void strake_module_body(::strake::Module& variable);                                \
    extern "C" const strake_module* strake_module_entry() {                                    \
        static constexpr strake_module entry{STRAKE_ABI_VERSION, sizeof(strake_module), #name, \
                                             [](strake_setup* setup, void** instance) {        \
                                                 return ::strake::detail::create_module(       \
                                                     setup, instance, strake_module_body);     \
                                             },                                                \
                                             ::strake::detail::destroy_module};                \
        return &entry;                                                                         \
    }                                                                                          \
    static void strake_module_body([[maybe_unused]] ::strake::Module& variable)
// NOLINTEND(bugprone-macro-parentheses)
