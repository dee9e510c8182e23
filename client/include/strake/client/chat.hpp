// A client's chat box.
//
//     Chat chat{client};
//     chat.on_message([](const chat::Message& said) { std::puts(line_of(said).c_str()); });
//     chat.send("/w Ada hello");
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <strake/api/chat.hpp>
#include <strake/client/client.hpp>

namespace strake::client {

/// One for each Client, which must outlive it. Announcements, and refusals of what it sends, arrive
/// as `server` messages.
class Chat {
public:
    static constexpr std::size_t max_history = 200;

    explicit Chat(Client& client);
    Chat(const Chat&) = delete;
    Chat& operator=(const Chat&) = delete;
    ~Chat();

    /// A line as it was typed, which may be a `/command`. With `on_reply`, here and below, a
    /// refusal goes there instead.
    void send(std::string_view line, Client::OnReply on_reply = {});
    void say(std::string_view text, Client::OnReply on_reply = {});
    void whisper(std::string_view player, std::string_view text, Client::OnReply on_reply = {});
    void global(std::string_view text, Client::OnReply on_reply = {});

    /// It may not destroy the Chat or replace itself.
    void on_message(std::function<void(const chat::Message&)> body);
    /// Oldest first.
    const std::deque<chat::Message>& history() const;

private:
    struct Box;
    void call(const Name& operation, std::initializer_list<View> args, Client::OnReply on_reply);

    Client* client_;
    /// Shared with the client's callbacks, which may outlive this.
    std::shared_ptr<Box> box_;
};

/// `Ada: hi`, `[Ada > Bob] hi`, `[all] Ada: hi` or `* text`. Safe for a terminal, whatever the
/// server sent.
std::string line_of(const chat::Message& message);

}  // namespace strake::client
