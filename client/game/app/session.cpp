#include "game/app/session.hpp"

#include <thread>

namespace strake::game {
namespace {

using client::LocalClock;
using players::Gate;

/// A new viewpoint goes through the last gates again, and a new map has its terrain to fetch.
/// Neither is worth a word unless it is slow.
constexpr Millis unremarked_wait{1000};

}  // namespace

Session::Session(const AppOptions& options, Widgets& widgets, Frontend& frontend)
    : options_(options),
      widgets_(widgets),
      frontend_(frontend),
      art_(widgets.art()),
      releases_(options, art_) {
    if (options.guest) credentials_ = Credentials{Credentials::Kind::stranger};
}

Session::~Session() {
    disconnect();
}

void Session::enter(Credentials credentials) {
    credentials_ = std::move(credentials);
    from_form_ = true;
    must_connect_ = true;
}

void Session::start_over() {
    credentials_.reset();
    must_connect_ = true;
}

void Session::do_without_files() {
    needs_files_ = false;
    must_connect_ = true;
}

Screen Session::screen() const {
    if (returning_) return Screen::reconnecting;
    const bool held = phase_ == Screen::playing && is_waiting() &&
                      LocalClock::now() - last_ready_ > unremarked_wait;
    return held ? Screen::entering : phase_;
}

bool Session::is_waiting() const {
    return gate() != Gate::ready || (play_ && play_->awaits_terrain());
}

bool Session::is_submitting() const {
    return credentials_ && from_form_ && !play_ && phase_ != Screen::trouble &&
           releases_.update() == nullptr;
}

void Session::connect() {
    disconnect();
    phase_ = Screen::connecting;
    problem_.reset();
    const auto locate = [this] {
        wire::Endpoint found = options_.locate();
        server_ = found.address.text();
        return found;
    };
    try {
        const wire::Endpoint server = locate();
        remembered_file_ = cat(options_.home, "/servers/", to_hex(server.key.bytes()));
        remembered_ = Remembered::read(remembered_file_);
        client_.emplace(server, client::Options{.backoff = options_.backoff, .locate = locate});
    } catch (const Refusal& cause) {
        fail(Trouble::connection, {cause.code(), cause.what()});
        return;
    }
    client_->on_progress([this] { on_progress(); });
    client_->on_event([this](const client::ViewEvent& event) {
        if (play_) play_->on_event(event);
    });
}

void Session::disconnect() {
    play_.reset();
    releases_.abandon();
    if (client_) client_->quit();
    client_.reset();
    answer_.reset();
    returning_ = false;
}

void Session::fail(Trouble trouble, client::Failure cause) {
    disconnect();
    // Whoever has filled the form in gets it back as it was.
    const bool to_form = credentials_ && from_form_ && trouble == Trouble::connection;
    if (trouble != Trouble::files) credentials_.reset();
    phase_ = to_form ? Screen::login : Screen::trouble;
    trouble_ = trouble;
    problem_ = std::move(cause);
}

void Session::on_progress() {
    // Here, since the view may follow the gate within the same servicing.
    if (!play_ && gate() > Gate::connected) {
        play_.emplace(*client_, widgets_, frontend_, options_);
        play_->interface().on_leave([this](bool for_good) { for_good ? quit() : start_over(); });
    }
    if (client_->state() == client::State::resuming) returning_ = true;
    if (play_) play_->on_progress();
}

void Session::service(Millis timeout) {
    if (std::exchange(must_connect_, false)) connect();
    if (!client_) {
        std::this_thread::sleep_for(timeout);
        return;
    }
    client::pump(std::array{&*client_}, timeout);
    releases_.service();
    if (const auto answer = std::exchange(answer_, std::nullopt)) take_answer(*answer);
    if (!client_) return;
    if (const auto cause = client_->failure()) {
        fail(play_ ? Trouble::login : Trouble::connection, *cause);
        return;
    }
    advance();
}

void Session::flush() {
    if (client_) client_->flush();
}

void Session::advance() {
    if (phase_ == Screen::connecting && gate()) {
        if (needs_files_) releases_.check(*client_);
        art_.language().fetch(*client_, options_.language);
        phase_ = Screen::updating;
    } else if (phase_ == Screen::updating && !releases_.busy() && !art_.language().fetching()) {
        finish_updating();
    } else if (play_ && gate() == Gate::ready) {
        if (play_->shows_world() && client_->login()) phase_ = Screen::playing;
        if (!is_waiting()) last_ready_ = LocalClock::now();
        play_->fetch_terrain();
        keep_current();
    } else if (play_ && gate() == Gate::connected && !returning_) {
        // A script has logged out.
        start_over();
    }
}

void Session::finish_updating() {
    if (needs_files_ && releases_.failure()) {
        fail(Trouble::files, *releases_.failure());
    } else if (credentials_) {
        send_credentials();
    } else {
        disconnect();
        phase_ = Screen::login;
    }
}

void Session::send_credentials() {
    using Kind = Credentials::Kind;
    const auto keep = [this](const client::Reply& reply) { answer_ = reply; };
    const auto& [kind, name, password] = *credentials_;
    if (kind == Kind::account) {
        client_->log_in(name, password, keep);
    } else if (kind == Kind::new_account) {
        client_->sign_up(name, password, keep);
    } else if (kind == Kind::guest && !remembered_.guest_token.empty()) {
        client_->guest(remembered_.guest_token, keep);
    } else {
        client_->guest({}, keep);
    }
    phase_ = Screen::entering;
    next_check_ = LocalClock::now() + options_.release_interval;
}

void Session::take_answer(const client::Reply& reply) {
    if (!reply.failure) {
        if (client_->login()) remember(*credentials_, *client_->login());
        credentials_.reset();
        return;
    }
    const bool has_lapsed = credentials_->kind == Credentials::Kind::guest &&
                            !remembered_.guest_token.empty() &&
                            reply.failure->code == "bad_credentials";
    if (has_lapsed) {
        remembered_.guest_token.clear();
        send_credentials();
        return;
    }
    disconnect();
    credentials_.reset();
    phase_ = Screen::login;
    problem_ = reply.failure;
}

void Session::remember(const Credentials& used, const players::Login& login) {
    if (used.kind == Credentials::Kind::stranger) return;
    if (used.kind != Credentials::Kind::guest) {
        remembered_.name = login.name;
    } else if (login.token) {
        remembered_.guest_name = login.name;
        remembered_.guest_token = *login.token;
    }
    try {
        remembered_.write(remembered_file_);
    } catch (const Refusal& cause) {
        art_.warnings().warn(cause.what());
    }
}

void Session::keep_current() {
    const bool has_returned = std::exchange(returning_, false);
    if (!has_returned && LocalClock::now() < next_check_) return;
    next_check_ = LocalClock::now() + options_.release_interval;
    if (!art_.language().fetching()) art_.language().fetch(*client_, options_.language);
    if (!needs_files_ || releases_.busy()) return;
    if (const auto& failure = releases_.failure(); failure && !has_returned) {
        art_.warnings().warn(cat("the game's files were not updated: ", failure->message));
    }
    releases_.check(*client_);
}

}  // namespace strake::game
