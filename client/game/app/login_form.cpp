#include "game/app/login_form.hpp"

#include "game/app/status_panel.hpp"

namespace strake::game {
namespace {

constexpr float form_width = 360;
constexpr float form_margin = 6;
constexpr float section_gap = 14;
constexpr float rule_height = 16;
constexpr float field_row = theme::control + theme::gap;
constexpr TextStyle complaint_style{.size = 13, .color = theme::bad};

}  // namespace

Text LoginForm::text(std::string_view key, std::string_view fallback) const {
    return widgets_.art().language().text(key, fallback);
}

void LoginForm::open() {
    is_open_ = true;
    if (name_.empty()) name_ = session_.remembered().name;
    widgets_.focus(name_.empty() ? "login.name" : "login.password");
}

void LoginForm::close() {
    is_open_ = false;
    if (session_.play() == nullptr) return;
    registering_ = false;
    password_.clear();
    repeated_.clear();
}

Text LoginForm::complaint() const {
    if (!mistake_.empty() || !refusal_holds_ || !session_.problem()) return mistake_;
    return explanation_of(widgets_.art().language(), *session_.problem());
}

void LoginForm::draw(const Rect& room) {
    if (!is_open_) open();
    const float inset = theme::padding + form_margin;
    const Text problem = complaint();
    const TextStyle style = theme::wrapped(complaint_style, form_width - (2 * inset));
    const float problem_height =
        problem.empty() ? 0 : widgets_.canvas().measure(problem, style).y + theme::gap;
    const float height = (2 * inset) + (3 * theme::control) + (registering_ ? 3 : 2) * field_row +
                         problem_height + section_gap + rule_height + (3 * theme::gap);
    const Rect box{room.centre().x - (form_width / 2), room.y, form_width, height};
    Rect rest = widgets_.panel(kept_in(box, widgets_.screen())).inset(form_margin);

    draw_tabs(cut_top(rest, theme::control, section_gap));
    const bool entered = draw_fields(rest);
    if (!problem.empty()) widgets_.paragraph(rest, problem, complaint_style);
    const bool waiting = session_.is_submitting();
    Text label =
        registering_ ? text("login.create", "Create the account") : text("login.enter", "Enter");
    if (waiting) label = text("login.waiting", "One moment…");
    const bool clicked =
        widgets_.button("login.enter", cut_top(rest, theme::control + theme::gap, theme::gap),
                        label, {.primary = true, .enabled = !waiting});
    if ((entered || clicked) && !waiting) submit();
    draw_guests(rest);
}

void LoginForm::draw_tabs(Rect row) {
    const Rect left = cut_left(row, (row.width - theme::gap) / 2, theme::gap);
    const bool to_login = widgets_.button("login.log_in", left, text("login.log_in", "Log in"),
                                          {.selected = !registering_});
    const bool to_register = widgets_.button(
        "login.register", row, text("login.register", "Register"), {.selected = registering_});
    if (!to_login && !to_register) return;
    registering_ = to_register;
    mistake_ = {};
    refusal_holds_ = false;
    widgets_.focus("login.name");
}

bool LoginForm::draw_fields(Rect& rest) {
    const auto field = [&](std::string_view name, std::string& value, const Text& placeholder) {
        const FieldResult result =
            widgets_.field(name, cut_top(rest, theme::control, theme::gap), value,
                           {.placeholder = placeholder, .secret = &value != &name_});
        if (result.changed) mistake_ = {};
        return result.submitted;
    };
    bool entered = field("login.name", name_, text("login.name", "Name"));
    entered |= field("login.password", password_, text("login.password", "Password"));
    if (registering_) {
        entered |= field("login.repeat", repeated_, text("login.repeat", "The password again"));
    }
    return entered;
}

void LoginForm::draw_guests(Rect& rest) {
    const Rect rule = cut_top(rest, rule_height, theme::gap);
    const Text word = text("login.or", "or");
    const float arm = ((rule.width - widgets_.canvas().measure(word, theme::small).x) / 2) - 10;
    for (const float x : {rule.x, rule.right() - arm}) {
        widgets_.canvas().rect({x, rule.centre().y, arm, 1}, theme::edge);
    }
    widgets_.label(rule, word, theme::aligned(theme::small, Align::centre));

    Rect row = cut_top(rest, theme::control);
    const bool enabled = !session_.is_submitting();
    Text label = text("login.guest", "Play as a guest");
    if (!session_.remembered().guest_token.empty()) {
        label = widgets_.art().language().text("login.guest_again", "Go on as {name}",
                                               {{"name", session_.remembered().guest_name}});
        const ButtonOptions options{
            .enabled = enabled,
            .tooltip = text("login.stranger_hint", "A guest for this visit only")};
        if (widgets_.button("login.stranger", cut_right(row, 96, theme::gap),
                            text("login.stranger", "Another"), options)) {
            send({Credentials::Kind::stranger});
        }
    }
    if (widgets_.button("login.guest", row, label, {.enabled = enabled})) {
        send({Credentials::Kind::guest});
    }
}

void LoginForm::submit() {
    refusal_holds_ = false;
    if (name_.empty()) {
        mistake_ = text("login.no_name", "Type your name, or play as a guest.");
        widgets_.focus("login.name");
    } else if (password_.empty()) {
        widgets_.focus("login.password");
    } else if (registering_ && repeated_.empty()) {
        widgets_.focus("login.repeat");
    } else if (registering_ && repeated_ != password_) {
        mistake_ = text("login.mismatch", "The two passwords differ.");
        repeated_.clear();
        widgets_.focus("login.repeat");
    } else {
        using Kind = Credentials::Kind;
        send({registering_ ? Kind::new_account : Kind::account, name_, password_});
    }
}

void LoginForm::send(Credentials credentials) {
    mistake_ = {};
    refusal_holds_ = true;
    session_.enter(std::move(credentials));
}

}  // namespace strake::game
