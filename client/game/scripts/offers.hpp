// What scripts offer the player to do to an entity.
#pragma once

#include <vector>

#include <duktape.h>

#include "game/scripts/callback.hpp"
#include "game/ui/interface.hpp"

namespace strake::game::scripts {

class Runtime;

class Offers {
public:
    struct Declared {
        /// Without its label and its act.
        Offer offer;
        Callback label;
        Callback act;
    };

    explicit Offers(Runtime& runtime) : runtime_(runtime) {}
    /// To `strake`, which is on top of the stack.
    static void add_functions(duk_context* context);

    void add(Declared declared) { declared_.push_back(std::move(declared)); }
    /// They do nothing once the scripts have ended, or the entity has left the view.
    std::vector<Offer> on(Id entity);

private:
    Runtime& runtime_;
    std::vector<Declared> declared_;
};

}  // namespace strake::game::scripts
