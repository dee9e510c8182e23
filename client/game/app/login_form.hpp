// The form for logging in, registering and playing as a guest.
#pragma once

#include <optional>
#include <string>

#include "game/app/session.hpp"

namespace strake::game {

class LoginForm {
public:
    /// Both outlive it.
    LoginForm(Session& session, Widgets& widgets) : session_(session), widgets_(widgets) {}

    /// Within `Widgets::frame`, at the top of `room`.
    void draw(const Rect& room);
    /// Forgets the password.
    void close();

private:
    Text text(std::string_view key, std::string_view fallback) const;
    void open();
    /// What is wrong with the form, or what the server said of it.
    Text complaint() const;
    void draw_tabs(Rect row);
    /// True on Enter.
    bool draw_fields(Rect& rest);
    void draw_guests(Rect& rest);
    void submit();
    void send(Credentials credentials);

    Session& session_;
    Widgets& widgets_;
    bool is_open_ = false;
    bool registering_ = false;
    std::string name_;
    std::string password_;
    std::string repeated_;
    Text mistake_;
    /// The server's refusal is of the form as it stands.
    bool refusal_holds_ = true;
};

}  // namespace strake::game
