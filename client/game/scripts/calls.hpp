// Calls from scripts to the server, and from the server to them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <duktape.h>

#include <strake/client/client.hpp>
#include <strake/types.hpp>

#include "game/scripts/callback.hpp"

namespace strake::game::scripts {

class Runtime;

class Calls {
public:
    struct Handler {
        Callback body{};
        /// With none, it takes whatever comes.
        std::vector<std::pair<std::string, ValueType>> params{};
        ValueType result{};
        /// The body gets a question first, to answer when it likes.
        bool deferred = false;
    };

    explicit Calls(Runtime& runtime) : runtime_(runtime) {}
    /// To `strake`, which is on top of the stack.
    static void add_functions(duk_context* context);

    /// Without `then`, the interface shows a refusal.
    void send(const std::string& operation, View args, std::optional<Callback> then);
    /// Throws Mistake if the name is taken.
    void provide(const std::string& name, Handler handler);
    /// Gives the value at `index` for an answer, or without one declines. False if the question is
    /// not open.
    bool settle(std::int64_t question, std::optional<duk_idx_t> index);
    /// For the end of the scripts, or of the connection that the questions came by.
    void decline_open_questions();

private:
    void receive(const client::Reply& reply, std::optional<Callback> then);
    void serve(const Handler& handler, std::int64_t question, View args);
    void push_arguments(const Handler& handler, View args);

    Runtime& runtime_;
    std::size_t unanswered_ = 0;
    std::map<std::string, Handler> handlers_;
    /// Each with the type of its answer.
    std::map<std::int64_t, ValueType> open_questions_;
};

}  // namespace strake::game::scripts
