// The part of Client that logs in, follows the gates and resumes.
#include <algorithm>
#include <array>

#include <strake/client/client.hpp>

namespace strake::client {
namespace {

using players::Gate;

/// Whether a later attempt may succeed. A takeover, kick or ban is the server's last word.
bool is_passing(std::string_view code) {
    constexpr std::array<std::string_view, 10> passing{
        "connecting_too_often", "shutdown",         "stopping",      "unreachable",
        "bad_handshake",        "server_full",      "login_timeout", "busy",
        "too_many_connections", "unknown_operation"};
    return wire::is_drop(code) || std::ranges::find(passing, code) != passing.end();
}

/// Whether the connection failed before anything could be sent on it.
bool never_opened(std::string_view code) {
    return code == "unreachable" || code == "bad_handshake";
}

}  // namespace

void Client::log_in(std::string_view name, std::string_view password, OnReply on_reply) {
    enter(players::login.name, {name, password}, std::move(on_reply));
}

void Client::sign_up(std::string_view name, std::string_view password, OnReply on_reply) {
    enter(players::sign_up.name, {name, password}, std::move(on_reply));
}

void Client::guest(std::optional<std::string_view> token, OnReply on_reply) {
    enter(players::guest.name, {to_value(token)}, std::move(on_reply));
}

void Client::enter(const Name& operation, std::initializer_list<View> args, OnReply on_reply) {
    call(operation, args, [this, on_reply = std::move(on_reply)](Reply reply) {
        try {
            if (!reply.failure) login_ = decode<players::Login>(reply.result);
        } catch (const Refusal& cause) {
            reply.failure = {"bad_message", cat("the server sent a bad login: ", cause.what())};
        }
        if (on_reply) on_reply(reply);
    });
}

std::function<void()> Client::handle_gate(View message) {
    // A newer server may have more gates.
    constexpr auto known = names_of(Gate{});
    if (std::ranges::find(known, message.at(1).as_text()) == known.end()) return {};
    gate_ = decode<Gate>(message.at(1));
    ++gates_told_;
    if (gate_ == Gate::view_sent && options_.says_ready) ready();
    if (gate_ != Gate::connected) return {};
    // A logout. Its reply waits for the disk, and so may come after the view of the next login.
    const Value nothing =
        Value::list({static_cast<int>(wire::Tag::reset), 0, Value::list(), false});
    mirror_.apply(nothing);
    return [this, nothing] { report_update(nothing); };
}

void Client::ready() {
    send_call(players::ready.name, Value::list(), [this, told = gates_told_](const Reply& reply) {
        if (!reply.failure && told == gates_told_ && gate_ == Gate::view_sent) gate_ = Gate::ready;
    });
}

void Client::log_out(OnReply on_reply) {
    // At once, so that a drop before the reply does not bring the player back.
    login_.reset();
    if (retries_) quit();
    call(players::logout.name, {}, [this, on_reply = std::move(on_reply)](const Reply& reply) {
        // The reply to the login may have come only meanwhile.
        if (!reply.failure) login_.reset();
        if (on_reply) on_reply(reply);
    });
}

void Client::quit() {
    if (!failure()) last_word_ = {"quit", "the client has quit"};
    login_.reset();
    retries_.reset();
    connection_->quit();
}

void Client::drop() {
    connection_->fail({"connection_lost", "the client gave the connection up"});
}

State Client::state() const {
    if (failure()) return State::ended;
    if (retries_ || connection_->failure()) return State::resuming;
    return gate_ ? State::online : State::connecting;
}

const std::optional<Failure>& Client::failure() const {
    return last_word_ || will_resume() ? last_word_ : connection_->failure();
}

bool Client::will_resume() const {
    const auto& cause = connection_->failure();
    return options_.resumes && login_ && cause && is_passing(cause->code);
}

void Client::handle_loss() {
    const Failure cause = connection_->failure().value_or(Failure{});
    const bool is_news = !std::exchange(lost_, true);
    if (is_news) {
        gate_.reset();
        const LocalClock::time_point now = LocalClock::now();
        if (login_ && will_resume()) {
            if (!retries_) retries_.emplace(options_.backoff, now, Name::hash_of(login_->resume));
            if (!retries_->wait(now)) {
                last_word_ = {"gave_up", cat("cannot resume: ", cause.code, ": ", cause.message)};
            }
        }
        if (failure()) {
            login_.reset();
            retries_.reset();
        }
    }
    for (const auto& [request, on_reply] : std::exchange(awaited_, {})) {
        on_reply({cause, {}, !never_opened(cause.code)});
    }
}

void Client::keep_resuming() {
    const LocalClock::time_point now = LocalClock::now();
    if (!retries_ || !login_ || now < retries_->due()) return;
    if (!connection_->failure()) {
        connection_->fail({"unreachable", "the server did not answer in time"});
        return;
    }
    if (!lost_) return;
    lost_ = false;
    retries_->start_attempt(now);
    try {
        if (options_.locate) server_ = options_.locate();
    } catch (const Refusal&) {
        // The old connection's failure stands for this attempt's.
        return;
    }
    connection_ = std::make_unique<Connection>(server_);
    pinged_ = now;
    send_call(players::resume.name, Value::list({login_->resume}),
              [this](const Reply& reply) { finish_resuming(reply); });
}

void Client::finish_resuming(const Reply& reply) {
    if (reply.failure) {
        connection_->fail(*reply.failure);
        return;
    }
    retries_.reset();
}

void Client::report_progress() {
    const std::pair present{state(), gate_};
    if (std::exchange(reported_, present) != present && on_progress_) on_progress_();
}

}  // namespace strake::client
