#include "setup.hpp"

#include <algorithm>

#include "core.hpp"
#include "image.hpp"
#include "sized.hpp"
#include "stamps.hpp"

namespace strake::kernel {
namespace {

constexpr std::uint32_t max_audience = 31;

void require(bool holds, std::string_view what) {
    if (!holds) refuse("bad_declaration", "a declaration has ", what);
}

std::string copy(strake_text text) {
    return std::string{view_of(text)};
}

Signature signature_of(const strake_signature& raw) {
    Signature signature{copy(raw.help), {}, copy(raw.result), raw.callers};
    for (const auto& [name, type] : std::span{raw.params, raw.count}) {
        signature.params.push_back({copy(name), copy(type)});
    }
    return signature;
}

}  // namespace

const strake_setup_api Setup::api{
    .size = sizeof(strake_setup_api),
    .setting = Entry<&Setup::setting>::call,
    .reject_setting = Entry<&Setup::reject_setting>::call,
    .watch = Entry<&Setup::watch>::call,
    .remember = Entry<&Setup::remember>::call,
    .recall = Entry<&Setup::recall>::call,
    .offers = Entry<&Setup::offers>::call,
    .needs = Entry<&Setup::needs>::call,
    .type = Entry<&Setup::type>::call,
    .property = Entry<&Setup::property>::call,
    .operation = Entry<&Setup::operation>::call,
    .task = Entry<&Setup::task>::call,
    .event = Entry<&Setup::event>::call,
    .subscribe = Entry<&Setup::subscribe>::call,
    .observer = Entry<&Setup::observer>::call,
    .index = Entry<&Setup::index>::call,
    .channel = Entry<&Setup::channel>::call,
    .gauge = Entry<&Setup::gauge>::call,
    .storage = Entry<&Setup::storage>::call,
    .step = Entry<&Setup::step>::call,
};

Setup::Setup(Image& image) : image_(image), declared_(image.declared()) {
    const Core& core = image.core();
    context().host = image.host();
    raw()->api = &api;
    raw()->data_folder = text_of(core.config.data);
    raw()->config_folder = text_of(core.config.folder);
    raw()->any_ports = core.options.any_ports;
}

void Setup::reject_unread_settings() const {
    for (const YamlNode& entry : image_.config().settings.children) {
        if (std::ranges::find(settings_read_, entry.key) != settings_read_.end()) continue;
        std::string hint = did_you_mean(entry.key, settings_read_);
        if (hint.empty())
            hint =
                settings_read_.empty() ? "; it has none" : "; it has " + join(settings_read_, ", ");
        refuse("bad_config", entry.place, ": unknown setting '", entry.key, "' of module '",
               image_.name(), "'", hint);
    }
}

Symbol& Setup::symbol(strake_text name) {
    require(name.size > 0, "an empty name");
    return image_.core().symbols.intern(view_of(name));
}

std::vector<Symbol*> Setup::symbols(const strake_name* names, std::size_t count) {
    std::vector<Symbol*> out;
    for (const strake_name& name : std::span{names, count}) out.push_back(&symbol(name.text));
    return out;
}

Callee Setup::callee(strake_text name, strake_function function, bool name_is_shared) {
    Symbol& account =
        name_is_shared ? symbol(text_of(cat(view_of(name), " in ", image_.name()))) : symbol(name);
    image_.core().symbols.track_usage(account);
    declared_.accounts.insert(&account);
    return {function, &image_, &image_.symbol(), &symbol(name), &account};
}

void Setup::setting(strake_text key, strake_value* out) {
    settings_read_.push_back(copy(key));
    const YamlNode* entry = image_.config().settings.find(view_of(key));
    *out = entry != nullptr ? scratch().copy(entry->to_value()).raw() : strake_value{};
}

void Setup::reject_setting(strake_text key, strake_text message) {
    const YamlNode& settings = image_.config().settings;
    const YamlNode* entry = settings.find(view_of(key));
    refuse("bad_config", (entry != nullptr ? *entry : settings).place, ": setting '", view_of(key),
           "' of module '", image_.name(), "': ", view_of(message));
}

void Setup::watch(strake_text path) {
    declared_.watched.push_back(copy(path));
    if (image_.core().config.watch) declared_.watched_stamp += tree_stamp(declared_.watched.back());
}

void Setup::remember(const strake_value* inputs) {
    declared_.remembered = *inputs;
}

void Setup::recall(strake_value* out) {
    *out = image_.config().recalled.raw();
}

void Setup::offers(strake_text interface, std::uint32_t version) {
    declared_.offers[copy(interface)] = version;
}

void Setup::needs(strake_text interface, std::uint32_t version) {
    declared_.needs[copy(interface)] = version;
}

void Setup::type(strake_text name, bool owns_lock) {
    declared_.types.push_back({&symbol(name), owns_lock});
}

void Setup::property(const strake_property* raw) {
    const strake_property given = *Sized{raw};
    require(given.kind <= STRAKE_MAP && given.audience <= max_audience &&
                given.storage <= STRAKE_STORAGE_DURABLE,
            "an unknown kind, audience or storage class");
    const bool hidden = view_of(given.name).starts_with("kernel.");
    require(!hidden || image_.name() == "kernel", "a property named 'kernel.*', which is reserved");
    PropertyDeclaration property{&symbol(given.name),
                                 copy(given.type),
                                 static_cast<Kind>(given.kind),
                                 {},
                                 View{given.fallback},
                                 given.audience,
                                 given.storage,
                                 copy(given.loader),
                                 given.low,
                                 given.high,
                                 given.writers,
                                 hidden};
    if (given.entity_type.size > 0) property.entity_types.push_back(&symbol(given.entity_type));
    declared_.properties.push_back(std::move(property));
}

void Setup::operation(const strake_signature* given, strake_function function) {
    const Sized raw{given};
    require(function.call != nullptr, "no function");
    declared_.operations.push_back({callee(raw->name, function), signature_of(*raw)});
}

void Setup::task(const strake_signature* given, strake_function function) {
    const Sized raw{given};
    require(function.call != nullptr, "no function");
    declared_.tasks.push_back({callee(raw->name, function), signature_of(*raw)});
}

void Setup::event(std::uint32_t kind, const strake_signature* given) {
    const Sized raw{given};
    require(kind <= STRAKE_NOTICE, "an unknown kind of event");
    declared_.events.push_back({&symbol(raw->name), kind, signature_of(*raw)});
}

void Setup::subscribe(strake_text event, std::int32_t priority, strake_function function) {
    require(function.call != nullptr, "no function");
    declared_.subscribers.push_back({callee(event, function, true), priority});
}

void Setup::observer(const strake_observer* given) {
    const Sized raw{given};
    require(raw->observe != nullptr, "no function");
    declared_.observers.push_back({callee(text_of("commit observer"), {}, true), raw->observe,
                                   raw->self, raw->audiences,
                                   symbols(raw->properties, raw->count)});
}

void Setup::index(const strake_index* given) {
    const Sized raw{given};
    require(raw->refresh != nullptr && raw->destroy != nullptr, "no function");
    declared_.indexes.push_back(
        {callee(raw->name, {}), raw->refresh, raw->destroy, symbols(raw->properties, raw->count)});
}

void Setup::channel(strake_text name) {
    declared_.channels.push_back(&symbol(name));
    image_.core().open_channel(*declared_.channels.back());
}

void Setup::gauge(strake_text name) {
    declared_.gauges.push_back(&symbol(name));
}

void Setup::storage() {
    declared_.storage = true;
}

void Setup::step(std::uint32_t which, strake_function function) {
    constexpr std::array names{"prepare", "start", "boot", "activate", "drain", "stop"};
    static_assert(names.size() == step_count);
    require(which < names.size() && function.call != nullptr, "an unknown step or no function");
    auto& functions = declared_.steps.at(which);
    const bool hands_over = which == STRAKE_STEP_START || which == STRAKE_STEP_STOP;
    require(!hands_over || functions.empty(), "a second start or stop step");
    functions.push_back(callee(text_of(cat("on_", names.at(which))), function, true));
}

}  // namespace strake::kernel
