#include "streams.hpp"

#include <strake/internal/command_line.hpp>

#include "display.hpp"

namespace strake::ctl {
namespace {

constexpr std::chrono::milliseconds stream_interval{200};
constexpr std::int64_t usual_past_entries = 20;
constexpr std::int64_t max_entries_a_read = 1000;

using Describe = std::string (*)(View entry, const Canvas& canvas);

std::string log_line(View entry, const Canvas& canvas) {
    const View level = entry["level"];
    Ink ink = level == "debug" ? Ink::dim : Ink::plain;
    if (level == "warning") ink = Ink::yellow;
    if (level == "error") ink = Ink::red;
    return cat(canvas.paint(ink, pad_right(in_one_line(level), std::string_view{"warning"}.size())),
               " ", canvas.paint(Ink::cyan, in_one_line(entry["source"]) + ":"), " ",
               in_one_line(entry["text"]));
}

/// Values are JSON, so that a player's text cannot pass for another field.
std::string event_line(View entry, const Canvas& canvas) {
    std::string line = canvas.paint(Ink::cyan, in_one_line(entry["name"]));
    for (const auto [name, value] : entry["data"].entries())
        line += cat(" ", in_one_line(name), "=", printable(to_json(value)));
    return line;
}

class Follower {
public:
    /// `args` are the operation's own, and `lines`.
    Follower(Shell& shell, std::string_view operation, Value args, Describe describe)
        : shell_(shell), operation_(operation), args_(std::move(args)), describe_(describe) {
        const Value lines = args_.erase("lines");
        past_ = lines.is_nil() ? usual_past_entries : lines.as_int();
        if (past_ < 0 || past_ > max_entries_a_read)
            refuse(bad_usage, "'lines' is from 0 to ", max_entries_a_read);
    }

    void run() {
        const bool follows = args_.erase("follow") != false;
        args_.set("limit", std::max<std::int64_t>(past_, 1));
        Value first = shell_.peek(operation_, args_);
        if (past_ == 0) first.erase("entries");
        started_ = first["started"];
        take(first);
        args_.set("limit", max_entries_a_read);
        while (follows &&
               shell_.terminal().pause(more_ ? std::chrono::milliseconds{0} : stream_interval) !=
                   Terminal::Event::interrupt) {
            if (const std::optional<Value> reply = read()) take(*reply);
        }
    }

private:
    std::optional<Value> read() {
        more_ = false;
        try {
            Value reply = shell_.peek(operation_, args_);
            const bool was_lost = std::exchange(lost_, false);
            if (reply["started"] == started_) {
                if (was_lost) Terminal::note("the server answers again");
                return reply;
            }
            Terminal::note("the server has restarted");
            started_ = reply["started"];
            args_.set("after", 0);
        } catch (const Refusal& error) {
            if (shell_.terminal().interrupts() > 0) return std::nullopt;
            const bool may_pass =
                dynamic_cast<const Unreachable*>(&error) != nullptr || error.code() == "expired";
            if (!may_pass) throw;
            if (!std::exchange(lost_, true)) Terminal::note("lost the server; waiting for it");
        }
        return std::nullopt;
    }

    void take(View reply) {
        if (!args_["after"].is_nil() && reply["missed"] != 0) {
            Terminal::note(
                cat(in_one_line(reply["missed"]), " entries went by too fast to be read"));
        }
        const Canvas canvas = Terminal::canvas();
        for (const View entry : reply["entries"].items()) {
            shell_.show(entry, cat(canvas.paint(Ink::dim, in_one_line(entry["time"])), " ",
                                   describe_(entry, canvas), "\n"));
        }
        args_.set("after", reply["last"]);
        more_ = reply["more"] == true;
    }

    Shell& shell_;
    std::string_view operation_;
    Value args_;
    Describe describe_;
    std::int64_t past_ = 0;
    Value started_;
    bool more_ = false;
    bool lost_ = false;
};

}  // namespace

void follow_logs(Shell& shell, View args) {
    Follower{shell, "logs.read", args, log_line}.run();
}

void follow_events(Shell& shell, View args) {
    Follower{shell, "events.read", args, event_line}.run();
}

}  // namespace strake::ctl
