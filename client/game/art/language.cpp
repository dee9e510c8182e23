#include "game/art/language.hpp"

#include <algorithm>
#include <utility>

#include <strake/client/client.hpp>

namespace strake::game {
namespace {

/// `de_AT` of `de_AT.UTF-8`. The environment may hold anything, and the server takes only text.
std::string_view tag_in(std::string_view locale) {
    constexpr std::size_t longest = 35;
    constexpr std::string_view allowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return locale.substr(0, std::min(locale.find_first_not_of(allowed), longest));
}

}  // namespace

struct Language::State : std::enable_shared_from_this<State> {
    /// Of all the pieces of one fetch, those of abandoned versions included.
    static constexpr std::size_t max_bytes = std::size_t{64} << 20U;
    static constexpr std::size_t max_pieces = 4096;

    struct Pack {
        std::string name;
        Value version;
        Texts texts;
    };
    /// What was asked for, and the server's list of packs at the time.
    struct Request {
        std::string wanted{};
        Value packs{};
    };
    struct Fetch {
        /// Only used while it reports a reply, when it is sure to be alive.
        client::Client* client = nullptr;
        Request request{};
        Pack pack{};
        std::size_t bytes = 0;
        std::size_t pieces = 0;
    };
    using Step = void (State::*)(const std::shared_ptr<Fetch>&, View);

    void ask(const std::shared_ptr<Fetch>& asking, const Name& operation,
             std::initializer_list<View> arguments, Step step);
    void ask_piece(const std::shared_ptr<Fetch>& asking, View offset);
    void take_list(const std::shared_ptr<Fetch>& asking, View list);
    void take_piece(const std::shared_ptr<Fetch>& asking, View piece);

    Pack pack;
    /// The last that `pack` is known to answer.
    Request answered;
    /// The latest. It is owned by the call that it waits for, and so ends with the client.
    std::weak_ptr<Fetch> fetch;
};

void Language::State::ask(const std::shared_ptr<Fetch>& asking, const Name& operation,
                          std::initializer_list<View> arguments, Step step) {
    asking->client->call(operation, arguments,
                         [weak = weak_from_this(), asking, step](const client::Reply& reply) {
                             const auto self = weak.lock();
                             if (!self || self->fetch.lock() != asking || reply.failure) return;
                             try {
                                 ((*self).*step)(asking, reply.result);
                             } catch (const Refusal&) {
                                 self->fetch.reset();
                             }
                         });
}

void Language::State::ask_piece(const std::shared_ptr<Fetch>& asking, View offset) {
    const std::string& wanted = asking->request.wanted;
    const View language = wanted.empty() ? View{} : View{wanted};
    ask(asking, "content.pack", {language, offset}, &State::take_piece);
}

void Language::State::take_list(const std::shared_ptr<Fetch>& asking, View list) {
    if (asking->request.wanted == answered.wanted && list == View{answered.packs}) return;
    asking->request.packs = Value{list};
    if (list.size() > 0) ask_piece(asking, {});
}

void Language::State::take_piece(const std::shared_ptr<Fetch>& asking, View piece) {
    const std::string_view name = piece["language"].as_text();
    const View version = piece["version"];
    if (name == pack.name && version == View{pack.version}) {
        answered = asking->request;
        return;
    }
    if (++asking->pieces > max_pieces) return;
    Pack& coming = asking->pack;
    if (!coming.name.empty() && (name != coming.name || version != View{coming.version})) {
        coming = {};
        ask_piece(asking, {});
        return;
    }
    coming.name = name;
    coming.version = Value{version};
    for (const auto [key, text] : piece["texts"].entries()) {
        coming.texts.emplace(key.as_text(), text.as_text());
        asking->bytes += key.size() + text.size();
    }
    if (asking->bytes > max_bytes) return;
    if (piece["next"].is_nil()) {
        pack = std::move(coming);
        answered = asking->request;
    } else {
        ask_piece(asking, piece["next"]);
    }
}

Language::Language() : state_(std::make_shared<State>()) {}

void Language::fetch(client::Client& client, std::string_view language) {
    const auto asking = std::make_shared<State::Fetch>();
    asking->client = &client;
    asking->request.wanted = tag_in(language);
    state_->fetch = asking;
    state_->ask(asking, "content.packs", {}, &State::take_list);
}

bool Language::fetching() const {
    return !state_->fetch.expired();
}

const std::string& Language::name() const {
    return state_->pack.name;
}

void Language::set(std::string name, Texts texts) {
    state_->pack = {std::move(name), {}, std::move(texts)};
    state_->answered = {};
}

bool Language::has(std::string_view key) const {
    return state_->pack.texts.contains(key);
}

Text Language::text(std::string_view key, std::string_view fallback,
                    std::initializer_list<TextArgument> arguments) const {
    return text(key, fallback, std::span{arguments.begin(), arguments.size()});
}

Text Language::text(std::string_view key, std::string_view fallback,
                    std::span<const TextArgument> arguments) const {
    const auto found = state_->pack.texts.find(key);
    return Text::markup(found == state_->pack.texts.end() ? fallback : found->second, arguments);
}

Text Language::name_of(std::string_view prototype) const {
    if (const std::string key = cat(prototype, ".name"); has(key)) return text(key, "");
    std::string words{prototype};
    std::ranges::replace(words, '_', ' ');
    return capitalised(std::move(words));
}

}  // namespace strake::game
