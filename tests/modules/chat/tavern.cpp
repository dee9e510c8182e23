#include "tavern.hpp"

#include "support/paths.hpp"

namespace online {

Patron::Patron(Client& connected) : client(&connected), box(connected) {
    box.on_message([this](const chat::Message& said) { unread.push_back(client::line_of(said)); });
}

Tavern::Tavern(std::string_view chat, bool stored)
    : Game({.stored = stored,
            .more = cat("  world:\n  chat: {", chat, "}\n  censor: {file: '",
                        support::build_path("tests/modules/chat/censor.so"), "'}\n")}) {}

Patron& Tavern::enter(std::string_view name, Cell at) {
    constexpr std::string_view password = "correct horse";
    refusal_code(
        [&] { world().admin("accounts.create", {{"name", name}, {"password", password}}); });
    Client& client = connect_with({.resumes = false});
    Patron& patron = patrons_.emplace_back(client);
    await([&](Client::OnReply done) { client.log_in(name, password, std::move(done)); });
    until([&] { return client.gate() == players::Gate::ready; });
    teleport(self(client), "field", at);
    return patron;
}

Patron& Tavern::enter_as(std::string_view name, std::string_view role) {
    Patron& patron = enter(name);
    world().admin("accounts.grant", {{"name", name}, {"role", role}});
    return patron;
}

void Tavern::leave(Patron& patron) {
    await([&](Client::OnReply done) { patron.client->log_out(std::move(done)); });
    world().settle();
}

std::string Tavern::type(Patron& patron, std::string_view line) {
    return refusal_code(
        [&] { await([&](Client::OnReply done) { patron.box.send(line, std::move(done)); }); });
}

Lines Tavern::heard(Patron& patron) {
    // Its reply follows all that was committed before.
    differences(*patron.client);
    return std::exchange(patron.unread, {});
}

Lines Tavern::answer(Patron& patron, std::string_view line) {
    heard(patron);
    const std::string refused = type(patron, line);
    if (!refused.empty()) return {refused};
    until([&] { return !patron.unread.empty(); });
    return heard(patron);
}

}  // namespace online
