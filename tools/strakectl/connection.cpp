#include "connection.hpp"

#include "keys.hpp"

namespace strake::ctl {

Connection::Connection(Target target, Timeout timeout, const Attendant& attendant)
    : target_(std::move(target)), timeout_(timeout), link_(target_) {
    const Link::News news = await_news(std::chrono::steady_clock::now(), attendant);
    if (news == Link::News::connected) return;
    if (news == Link::News::key_refused) {
        refuse("wrong_key", "the server ", target_.place(),
               " does not allow your key; its admin_keys file must list ",
               to_hex(public_key_of(target_.secret_key)));
    }
    if (news == Link::News::handshake_failed && target_.is_remote()) {
        throw Unreachable("wrong_server_key",
                          cat("the handshake with ", target_.address,
                              " failed: --key is not the key in that server's admin.pub, "
                              "or this is not its admin port"));
    }
    throw_no_server(target_);
}

Link::News Connection::await_news(std::chrono::steady_clock::time_point since,
                                  const Attendant& attendant) {
    const auto limit = timeout_.value_or(usual_greeting_limit);
    while (true) {
        const Link::News news = link_.wait(std::min(limit, poll_interval), attendant.descriptor);
        if (attendant.wish() != Wish::wait) refuse("cancelled", "interrupted; nothing was sent");
        if (news != Link::News::nothing) return news;
        const auto waited = std::chrono::steady_clock::now() - since;
        attendant.report({.stage = Stage::connecting, .elapsed = waited});
        if (waited < limit) continue;
        throw Unreachable("timeout", cat("the server ", target_.place(), " does not answer",
                                         target_.is_remote() ? "" : ": it is frozen or overloaded",
                                         "; nothing was sent"));
    }
}

Value Connection::greet(const Attendant& attendant) {
    const std::string id = new_request_id();
    const auto since = std::chrono::steady_clock::now();
    link_.send(Value::map({{"op", "hello"}, {"id", id}}));
    while (await_news(since, attendant) == Link::News::reply) {
        const Value reply = link_.take_reply();
        if (answers(reply, id)) return result_of(reply);
    }
    throw Unreachable("unreachable",
                      cat("the server ", target_.place(), " went away; nothing was sent"));
}

Value Connection::call(std::string_view operation, View args, const Attendant& attendant) {
    const std::int64_t now = greet(attendant)["now"].as_int();
    const auto timeout = timeout_.value_or(usual_timeout);
    const Value request =
        Value::map({{"op", operation}, {"args", args}, {"expires", now + timeout.count()}});
    return result_of(exchange(link_, request, {timeout, timeout_.has_value()}, attendant));
}

}  // namespace strake::ctl
