#include <strake/api/players/door.hpp>
#include <strake/client/chat.hpp>

namespace strake::client {

struct Chat::Box {
    void add(const chat::Message& message) {
        if (history.size() == max_history) history.pop_front();
        history.push_back(message);
        if (on_message) on_message(message);
    }

    std::deque<chat::Message> history;
    std::function<void(const chat::Message&)> on_message;
};

Chat::Chat(Client& client) : client_(&client), box_(std::make_shared<Box>()) {
    client.on_call(chat::message, [box = box_](const chat::Message& said) { box->add(said); });
    client.on_call(players::announcement,
                   [box = box_](std::string_view text) { box->add({.text = std::string{text}}); });
}

Chat::~Chat() {
    box_->on_message = nullptr;
}

void Chat::send(std::string_view line, Client::OnReply on_reply) {
    call(chat::send.name, {line}, std::move(on_reply));
}

void Chat::say(std::string_view text, Client::OnReply on_reply) {
    call(chat::say.name, {text}, std::move(on_reply));
}

void Chat::whisper(std::string_view player, std::string_view text, Client::OnReply on_reply) {
    call(chat::whisper.name, {player, text}, std::move(on_reply));
}

void Chat::global(std::string_view text, Client::OnReply on_reply) {
    call(chat::global.name, {text}, std::move(on_reply));
}

void Chat::on_message(std::function<void(const chat::Message&)> body) {
    box_->on_message = std::move(body);
}

const std::deque<chat::Message>& Chat::history() const {
    return box_->history;
}

void Chat::call(const Name& operation, std::initializer_list<View> args, Client::OnReply on_reply) {
    if (!on_reply) {
        on_reply = [box = box_](const Reply& reply) {
            if (reply.failure) box->add({.text = reply.failure->message});
        };
    }
    // The server would end the connection.
    for (const View text : args) {
        if (is_utf8(text.as_text())) continue;
        on_reply({Failure{"bad_text", "the text is not UTF-8"}, {}});
        return;
    }
    client_->call(operation, args, std::move(on_reply));
}

std::string line_of(const chat::Message& message) {
    switch (message.mode) {
        case chat::Mode::say:
            return printable(cat(message.from, ": ", message.text));
        case chat::Mode::whisper:
            return printable(cat("[", message.from, " > ", message.to, "] ", message.text));
        case chat::Mode::global:
            return printable(cat("[all] ", message.from, ": ", message.text));
        case chat::Mode::server:
            break;
    }
    return printable(cat("* ", message.text));
}

}  // namespace strake::client
