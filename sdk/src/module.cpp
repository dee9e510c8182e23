#include <strake/internal/file_names.hpp>
#include <strake/module.hpp>

namespace strake {
namespace {

/// Borrows from `info`.
class RawSignature {
public:
    explicit RawSignature(const SignatureInfo& info) {
        if (info.params.size() > max_params) {
            refuse("bad_declaration", "'", info.name, "' has more than ", max_params,
                   " parameters");
        }
        params_.reserve(info.params.size());
        for (const auto& [name, type] : info.params)
            params_.push_back({text_of(name), text_of(type)});
        raw_ = {.size = sizeof raw_,
                .name = text_of(info.name),
                .help = text_of(info.help),
                .callers = static_cast<std::uint32_t>(info.callers),
                .params = params_.data(),
                .count = params_.size(),
                .result = text_of(info.result)};
    }
    const strake_signature* get() const { return &raw_; }

private:
    std::vector<strake_parameter> params_;
    strake_signature raw_{};
};

SignatureInfo info_of(const Name& name, const About& about, const detail::Types& types) {
    const std::size_t count = types.params.size();
    const bool too_many = count < max_params && !about.params.at(count).empty();
    const bool too_few = count > 0 && about.params.at(count - 1).empty() && !about.help.empty();
    if (too_many || too_few) {
        refuse("bad_declaration", "'", name, "' takes ", count,
               " parameters, and .params must name each once");
    }
    SignatureInfo info{
        std::string{name.view()}, {}, types.result, std::string{about.help}, about.callers};
    info.params.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        info.params.push_back({std::string{about.params.at(i)}, types.params[i]});
    }
    return info;
}

class UntypedCallable final : public detail::Callable {
public:
    explicit UntypedCallable(Module::Untyped body) : body_(std::move(body)) {}

private:
    View invoke(strake_context& context, std::span<const strake_value> args) override {
        Job job{reinterpret_cast<strake_job*>(&context)};
        return Scratch{context}.copy(body_(job, args));
    }

    Module::Untyped body_;
};

template <class R, class... Params, class Body>
std::unique_ptr<detail::Callable> step_of(Body body) {
    return std::make_unique<detail::Typed<Task, Body, R, Params...>>(std::move(body));
}

/// The server fills in this parameter, so it must be of the type that the server supplies.
void check_first_parameter(const SignatureInfo& info) {
    const auto require = [&](std::string_view type, std::string_view spelling) {
        if (!info.params.empty() && info.params.front().type == type) return;
        refuse("bad_declaration", "the first parameter of '", info.name, "' must be ", spelling,
               ", which the server fills in for its callers");
    };
    const auto players = static_cast<unsigned>(Callers::players);
    if ((static_cast<unsigned>(info.callers) & players) == players) require("actor", "an Actor");
    if (info.callers == Callers::clients) require("connection", "a networking::Connection");
}

}  // namespace

Module::~Module() {
    // In reverse, since later objects may refer to earlier ones.
    while (!kept_.empty()) kept_.pop_back();
}

void Module::declare(std::string_view entity_type, const PropertyInfo& property) {
    const strake_property raw{.size = sizeof raw,
                              .name = text_of(property.name),
                              .type = text_of(property.type),
                              .entity_type = text_of(entity_type),
                              .fallback = property.fallback.raw(),
                              .kind = static_cast<std::uint32_t>(property.kind),
                              .storage = static_cast<std::uint32_t>(property.storage),
                              .audience = static_cast<std::uint32_t>(property.audience),
                              .writers = static_cast<std::uint32_t>(property.writers),
                              .loader = text_of(property.loader),
                              .low = property.bounds.low,
                              .high = property.bounds.high};
    check(setup_->api->property(setup_, &raw));
}

View Module::raw_setting(std::string_view key) {
    strake_value out{};
    check(setup_->api->setting(setup_, text_of(key), &out));
    return out;
}

std::int64_t Module::setting(std::string_view key, std::int64_t fallback, std::int64_t low,
                             std::int64_t high) {
    const auto number = setting<std::int64_t>(key, fallback);
    if (number < low || number > high) {
        reject_setting(key, cat(number, " is outside ", low, " to ", high));
    }
    return number;
}

void Module::reject_setting(std::string_view key, std::string_view why) {
    detail::throw_status(setup_->context,
                         setup_->api->reject_setting(setup_, text_of(key), text_of(why)));
}

std::string Module::resolve_path(std::string_view path) const {
    return path_from(view_of(setup_->config_folder), path);
}

Value Module::remember(const std::function<Value()>& read) {
    strake_value recalled{};
    check(setup_->api->recall(setup_, &recalled));
    Value inputs = recalled.kind == STRAKE_NIL ? read() : Value{recalled};
    check(setup_->api->remember(setup_, &inputs.raw()));
    return inputs;
}

void Module::watch(std::string_view path) {
    check(setup_->api->watch(setup_, text_of(resolve_path(path))));
}

void Module::offers(const Interface& interface) {
    check(setup_->api->offers(setup_, text_of(interface.name), interface.version));
}

void Module::define(const EntityType& type) {
    check(setup_->api->type(setup_, type.name.text, type.owns_lock));
}

void Module::declare(const Channel& channel) {
    check(setup_->api->channel(setup_, channel.name.text));
}

void Module::declare(const Gauge& gauge) {
    check(setup_->api->gauge(setup_, gauge.name.text));
}

void Module::provide(Provide declare_as, const Name& name, const About& about,
                     const detail::Types& types, std::unique_ptr<detail::Callable> callable) {
    const SignatureInfo info = info_of(name, about, types);
    check_first_parameter(info);
    callable->name_params(about);
    check(declare_as(setup_, RawSignature{info}.get(), adopt(std::move(callable))));
}

void Module::provide(const SignatureInfo& operation, Untyped body) {
    check_first_parameter(operation);
    check(setup_->api->operation(setup_, RawSignature{operation}.get(),
                                 adopt(std::make_unique<UntypedCallable>(std::move(body)))));
}

void Module::on(const Name& event, Untyped body, int priority) {
    check(setup_->api->subscribe(setup_, event.text, priority,
                                 adopt(std::make_unique<UntypedCallable>(std::move(body)))));
}

void Module::declare(EventKind kind, const SignatureInfo& event) {
    check(setup_->api->event(setup_, static_cast<std::uint32_t>(kind), RawSignature{event}.get()));
}

void Module::declare_event(std::uint32_t kind, const Name& name, const About& about,
                           const detail::Types& types) {
    declare(static_cast<EventKind>(kind), info_of(name, about, types));
}

void Module::declare_index(const Name& name, std::initializer_list<strake_name> watched,
                           decltype(strake_index::refresh) refresh, void (*destroy)(void*)) {
    const strake_index raw{sizeof raw,     name.text, watched.begin(),
                           watched.size(), refresh,   destroy};
    check(setup_->api->index(setup_, &raw));
}

void Module::observe(std::initializer_list<Audience> audiences,
                     std::initializer_list<Name> properties,
                     std::function<void(Job&, std::span<const strake_change>)> body) {
    using Body = decltype(body);
    const std::vector<strake_name> names(properties.begin(), properties.end());
    strake_observer raw{sizeof raw, 0, names.data(), names.size(), nullptr, nullptr};
    for (const Audience audience : audiences)
        raw.audiences |= 1U << static_cast<unsigned>(audience);
    raw.self = &keep<Body>(std::move(body));
    raw.observe = [](void* self, strake_job* raw_job, const strake_change* changes,
                     std::size_t count) {
        return detail::guard(raw_job->context, [&] {
            Job job{raw_job};
            (*static_cast<const Body*>(self))(job, {changes, count});
        });
    };
    check(setup_->api->observer(setup_, &raw));
}

void Module::provide_storage() {
    check(setup_->api->storage(setup_));
}

void Module::add_step(std::uint32_t step, std::function<void(Task&)> body) {
    check(setup_->api->step(setup_, step, adopt(step_of<void>(std::move(body)))));
}

void Module::on_prepare(std::function<void(Task&)> body) {
    add_step(STRAKE_STEP_PREPARE, std::move(body));
}

void Module::on_start(std::function<void(Task&, View)> body) {
    check(
        setup_->api->step(setup_, STRAKE_STEP_START, adopt(step_of<void, View>(std::move(body)))));
}

void Module::on_boot(std::function<void(Task&)> body) {
    add_step(STRAKE_STEP_BOOT, std::move(body));
}

void Module::on_activate(std::function<void(Task&)> body) {
    add_step(STRAKE_STEP_ACTIVATE, std::move(body));
}

void Module::on_drain(std::function<void(Task&)> body) {
    add_step(STRAKE_STEP_DRAIN, std::move(body));
}

void Module::on_stop(std::function<Value(Task&, bool)> body) {
    check(
        setup_->api->step(setup_, STRAKE_STEP_STOP, adopt(step_of<Value, bool>(std::move(body)))));
}

strake_function Module::adopt(std::unique_ptr<detail::Callable> callable) {
    const strake_function function = callable->function();
    kept_.emplace_back(std::move(callable));
    return function;
}

strake_status detail::create_module(strake_setup* setup, void** instance,
                                    void (*body)(Module&)) noexcept {
    return guard(setup->context, [&] {
        *instance = std::make_unique<Module>(setup).release();
        body(*static_cast<Module*>(*instance));
    });
}

void detail::destroy_module(void* instance) noexcept {
    delete static_cast<Module*>(instance);
}

}  // namespace strake
