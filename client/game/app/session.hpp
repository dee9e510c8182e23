// The way from the start to the world and back: connecting, updating, logging in and resuming.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "game/app/play.hpp"
#include "game/app/releases.hpp"
#include "game/app/remembered.hpp"

namespace strake::game {

struct Credentials {
    /// A `guest` is the remembered one, or becomes that. A `stranger` is a guest for one visit.
    enum class Kind : std::uint8_t { account, new_account, guest, stranger };

    Kind kind = Kind::guest;
    std::string name{};
    std::string password{};
};

/// Each attempt to log in has a connection of its own, so the form may wait for any time. What the
/// player asks for takes effect in the next `service`, and so may be asked for while drawing.
class Session {
public:
    /// What went wrong, for the screen `trouble`.
    enum class Trouble : std::uint8_t { connection, files, login };

    /// All three outlive it.
    Session(const AppOptions& options, Widgets& widgets, Frontend& frontend);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Between frames. Waits for the server for at most `timeout`.
    void service(Millis timeout);
    /// Sends what has been queued.
    void flush();
    /// Nothing can happen until the player does something.
    bool is_idle() const { return !client_ && !must_connect_; }

    void enter(Credentials credentials);
    /// Ends whatever is under way, a login too, and starts over.
    void start_over();
    /// After trouble with the files: goes on with those that there are.
    void do_without_files();
    bool wants_to_quit() const { return quitting_; }
    void quit() { quitting_ = true; }

    Screen screen() const;
    /// The form has been sent, and has no answer yet.
    bool is_submitting() const;
    /// Whether the world has been on the screen in this login.
    bool has_arrived() const { return phase_ == Screen::playing; }
    Trouble trouble() const { return trouble_; }
    const std::optional<client::Failure>& problem() const { return problem_; }
    /// The address of the last connection.
    const std::string& server() const { return server_; }
    const Remembered& remembered() const { return remembered_; }
    const Releases& releases() const { return releases_; }
    /// The last gate that was passed.
    std::optional<players::Gate> gate() const { return client_ ? client_->gate() : std::nullopt; }
    /// Both are null while there is no login.
    client::Client* client() { return play_ ? &*client_ : nullptr; }
    Play* play() { return play_ ? &*play_ : nullptr; }

private:
    /// For a gate, or for the map.
    bool is_waiting() const;
    void connect();
    void disconnect();
    void fail(Trouble trouble, client::Failure cause);
    void on_progress();
    void advance();
    void finish_updating();
    void send_credentials();
    void take_answer(const client::Reply& reply);
    void remember(const Credentials& used, const players::Login& login);
    void keep_current();

    const AppOptions& options_;
    Widgets& widgets_;
    Frontend& frontend_;
    Art& art_;
    std::optional<client::Client> client_;
    Releases releases_;
    std::optional<Play> play_;

    /// Never `reconnecting`, and `playing` from the arrival on.
    Screen phase_ = Screen::connecting;
    Trouble trouble_ = Trouble::connection;
    std::optional<client::Failure> problem_;
    std::string server_;
    std::string remembered_file_;
    Remembered remembered_;
    /// Until the server has answered.
    std::optional<Credentials> credentials_;
    std::optional<client::Reply> answer_;
    bool from_form_ = false;
    bool must_connect_ = true;
    bool needs_files_ = true;
    bool quitting_ = false;
    /// From a drop until the last gate has been passed again.
    bool returning_ = false;
    client::LocalClock::time_point last_ready_;
    client::LocalClock::time_point next_check_;
};

}  // namespace strake::game
