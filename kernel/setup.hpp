// Takes down what a module declares while it is created.
#pragma once

#include <string>
#include <vector>

#include "context.hpp"
#include "declarations.hpp"

namespace strake::kernel {

class Setup : public Context<strake_setup, Setup> {
public:
    explicit Setup(Image& image);

    /// Refuses with `bad_config` if the config has a key that the module never asked for.
    void reject_unread_settings() const;

private:
    // The entries of strake_setup_api.
    void setting(strake_text key, strake_value* out);
    void reject_setting(strake_text key, strake_text message);
    void watch(strake_text path);
    void remember(const strake_value* inputs);
    void recall(strake_value* out);
    void offers(strake_text interface, std::uint32_t version);
    void needs(strake_text interface, std::uint32_t version);
    void type(strake_text name, bool owns_lock);
    void property(const strake_property* raw);
    void operation(const strake_signature* given, strake_function function);
    void task(const strake_signature* given, strake_function function);
    void event(std::uint32_t kind, const strake_signature* given);
    void subscribe(strake_text event, std::int32_t priority, strake_function function);
    void observer(const strake_observer* given);
    void index(const strake_index* given);
    void channel(strake_text name);
    void gauge(strake_text name);
    void storage();
    void step(std::uint32_t which, strake_function function);

    Symbol& symbol(strake_text name);
    std::vector<Symbol*> symbols(const strake_name* names, std::size_t count);
    Callee callee(strake_text name, strake_function function, bool name_is_shared = false);

    static const strake_setup_api api;

    Image& image_;
    Declarations& declared_;
    std::vector<std::string> settings_read_;
};

}  // namespace strake::kernel
