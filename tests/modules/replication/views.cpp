#include "views.hpp"

#include <gtest/gtest.h>

#include <strake/api/content.hpp>

namespace online {

const client::Mirror& checked(Game& game, Client& client) {
    EXPECT_EQ(game.differences(client), "[]");
    return client.mirror();
}

Id coin_of(const Client& client) {
    return client.mirror().children(self(client)).at(0)->id;
}

Entity make_charm(Job& job, Entity holder, Audience audience) {
    const Entity charm = job.create(probe::charm, {}, holder);
    charm.set(content::audience, audience);
    return charm;
}

std::string_view name_of(client::ViewEvent::Kind kind) {
    constexpr std::array names{"appeared",    "changed", "moved",   "mode_changed",
                               "disappeared", "reset",   "happened"};
    return names.at(static_cast<std::size_t>(kind));
}

void expect_orderly_stream(Client& client) {
    client.on_update([&client](View update) {
        const wire::Tag tag = wire::tag_of(update);
        if (tag != wire::Tag::set && tag != wire::Tag::set_element) return;
        const bool is_short = update.at(0).as_int() >= wire::first_property_number;
        const client::Mirror& mirror = client.mirror();
        EXPECT_NE(mirror.find(decode<Id>(update.at(1))), nullptr) << to_json(update);
        EXPECT_NE(mirror.properties().name_of(update.at(is_short ? 0 : 2)), "") << to_json(update);
    });
}

Diary::Diary(Game& game, Client& client) : game_(game), client_(client) {
    checked(game, client);
    client.on_event([this](const client::ViewEvent& event) {
        std::string text{name_of(event.kind)};
        if (!event.name.empty()) text += cat(" ", event.name);
        if (event.kind == client::ViewEvent::Kind::happened) text += cat(" ", to_json(event.value));
        entries_.emplace_back(event.id, text);
    });
}

std::string Diary::about(Id entity) {
    checked(game_, client_);
    std::vector<std::string> texts;
    for (const auto& [id, text] : entries_) {
        if (entity == 0 || id == entity) texts.push_back(text);
    }
    return join(texts, ", ");
}

}  // namespace online
