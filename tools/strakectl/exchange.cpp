#include "exchange.hpp"

#include <optional>
#include <random>

namespace strake::ctl {
namespace {

/// How long the server gets to say how a request ended, once we no longer want to wait.
constexpr std::chrono::seconds verdict_limit{2};

Stage stage_named(View state) {
    if (state == "waiting") return Stage::waiting;
    return state == "storing" ? Stage::storing : Stage::running;
}

class Exchange {
public:
    using Clock = std::chrono::steady_clock;

    Exchange(Link& link, Patience patience, const Attendant& attendant)
        : link_(link), patience_(patience), attendant_(attendant) {}

    Value run(Value request) {
        request.set("id", id_);
        link_.send(request);
        while (true) {
            const Link::News news = link_.wait(poll_interval, attendant_.descriptor);
            if (news == Link::News::closed) {
                give_up(
                    "the server went away before it replied; check whether the command took "
                    "effect");
            }
            if (news == Link::News::reply) {
                Value reply = link_.take_reply();
                if (answers(reply, id_)) return explained(std::move(reply));
                if (reply["id"] == question_id_) hear(reply["result"]);
                continue;
            }
            tend();
        }
    }

private:
    [[noreturn]] static void give_up(const std::string& why) {
        throw Unreachable(outcome_unknown, why);
    }

    Clock::time_point expiry() const { return sent_ + patience_.timeout; }

    void ask(std::string_view operation, const std::string& id) {
        link_.send(
            Value::map({{"op", operation}, {"args", Value::map({{"request", id_}})}, {"id", id}}));
    }

    void hear(View standing) {
        asked_.reset();
        if (standing.is_nil()) return;
        progress_.stage = stage_named(standing["state"]);
        progress_.done = standing["progress"].is_nil() ? 0 : standing["progress"].as_real();
    }

    bool is_overdue(Clock::time_point now) const {
        if (now < expiry()) return false;
        if (patience_.ends_tasks || attendant_.is_job || progress_.stage != Stage::running)
            return true;
        return asked_ && now - *asked_ > patience_.timeout;
    }

    void tend() {
        const Clock::time_point now = Clock::now();
        const Wish wish = attendant_.wish();
        const bool overdue = is_overdue(now);
        if (!progress_.cancelling && (wish != Wish::wait || overdue)) {
            progress_.cancelling = true;
            timed_out_ = wish == Wish::wait;
            ask("requests.cancel", id_ + "!");
        }
        const bool cannot_stop = progress_.cancelling && progress_.stage == Stage::storing;
        if (!leaving_ && (wish == Wish::leave || overdue || cannot_stop)) leaving_ = now;
        progress_.silent = asked_ && now - *asked_ > verdict_limit / 2;
        if (leaving_ && now - *leaving_ > verdict_limit) give_up(account(now));
        if (!asked_) {
            asked_ = now;
            ask("requests.get", question_id_);
        }
        progress_.elapsed = now - sent_;
        attendant_.report(progress_);
    }

    std::string account(Clock::time_point now) const {
        if (progress_.stage == Stage::storing) {
            return "the command has run but is not on disk yet, and is lost if the server ends "
                   "first. Do not repeat it; 'status' says whether storage is stalled";
        }
        if (progress_.stage == Stage::running) {
            if (attendant_.is_job && !progress_.silent && now > expiry() + verdict_limit) {
                return "its job is stuck, and will be undone if it ever ends; see 'status'";
            }
            return cat(
                "the command is under way and may still finish, though it was asked to stop; ",
                progress_.silent ? "the server no longer answers" : "see 'tasks.list'");
        }
        const auto left = std::chrono::ceil<std::chrono::seconds>(expiry() - now).count();
        return cat("the server stopped answering after the command was sent, so it may have run. ",
                   left > 0 ? cat("It may still begin in the next ", left, " s, but no later")
                            : "If it has not begun, it never will");
    }

    /// To the server, a request that we cancel for its timeout is like any that is cancelled.
    Value explained(Value reply) const {
        if (!timed_out_ || reply["error"]["code"] != "cancelled") return reply;
        const std::string message =
            cat("timed out after ", static_cast<double>(patience_.timeout.count()) / 1000,
                " s: ", reply["error"]["message"].as_text());
        reply.set("error", Value::map({{"code", "expired"}, {"message", message}}));
        return reply;
    }

    Link& link_;
    Patience patience_;
    const Attendant& attendant_;
    std::string id_ = new_request_id();
    std::string question_id_ = id_ + "?";
    Clock::time_point sent_ = Clock::now();
    /// When the question that is still unanswered was sent.
    std::optional<Clock::time_point> asked_;
    std::optional<Clock::time_point> leaving_;
    bool timed_out_ = false;
    Progress progress_;
};

}  // namespace

Value exchange(Link& link, Value request, Patience patience, const Attendant& attendant) {
    return Exchange{link, patience, attendant}.run(std::move(request));
}

std::string new_request_id() {
    std::random_device source;
    return cat(source(), "-", source(), "-", source());
}

bool answers(View reply, std::string_view id) {
    // A request that is too large to be read is refused without its id.
    return reply["id"].is_nil() || reply["id"] == id;
}

Value result_of(View reply) {
    if (reply["ok"].as_bool()) return reply["result"];
    refuse(reply["error"]["code"].as_text(), reply["error"]["message"].as_text());
}

}  // namespace strake::ctl
