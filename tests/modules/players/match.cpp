#include "match.hpp"

#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>

#include "support/paths.hpp"

namespace online {
namespace {

Settings with_referee(Settings settings) {
    settings.more =
        cat("  referee: {file: '", support::build_path("tests/modules/players/referee.so"), "'}\n",
            settings.more);
    return settings;
}

}  // namespace

Match::Match(Settings settings) : Game(with_referee(std::move(settings))) {}

Client& Match::join(Cell at, client::Options options) {
    Client& client = connect_with(std::move(options));
    await([&](Client::OnReply done) { client.guest({}, std::move(done)); });
    until_ready(client);
    teleport(self(client), "field", at);
    call(client, "probe.actor");
    return client;
}

Client& Match::sign_up(std::string_view name, client::Options options) {
    Client& client = connect_with(std::move(options));
    await([&](Client::OnReply done) { client.sign_up(name, any_password, std::move(done)); });
    until_ready(client);
    return client;
}

std::string Match::refusal_of(const Name& operation, std::initializer_list<View> args) {
    return refusal_of(connect(), operation, args);
}

std::string Match::refusal_of(Client& client, const Name& operation,
                              std::initializer_list<View> args) {
    return refusal_code([&] { call(client, operation, args); });
}

void Match::until_ready(const Client& client) {
    until([&] { return client.state() == State::online && client.gate() == Gate::ready; });
}

void Match::drop(Client& client) {
    const std::int64_t before = players();
    client.drop();
    until([&] { return players() == before - 1; });
    world().settle();
}

void Match::set_mood(const std::string& mood) {
    world().run([&](Job& job) { job.world().set(referee::mood, mood); });
}

std::vector<std::string> Match::heard() {
    world().settle();
    return world().run([](Job& job) {
        auto lines = job.world().get(referee::heard);
        job.world().reset(referee::heard);
        return lines;
    });
}

std::string Match::where(Id entity) {
    world().settle();
    return decode<std::string>(world().admin("storage.where", {{"id", entity}}));
}

Id Match::holder_of(Id entity) {
    world().settle();
    if (world().run([](Job& job) { return storage::is_available(job); })) {
        world().admin("storage.load", {{"id", entity}});
    }
    return world().run([&](Job& job) { return job.entity(entity).describe().holder; });
}

bool Match::exists(Id entity) {
    return world().run([&](Job& job) { return job.entity(entity).exists(); });
}

void Match::destroy(Id entity) {
    world().run([&](Job& job) { job.entity(entity).destroy(); });
    world().settle();
}

Id Match::villager(std::string_view map_proto, Cell at) {
    return decode<Id>(world().admin(
        "critters.create", {{"proto", "villager"}, {"map", map(map_proto)}, {"at", to_value(at)}}));
}

std::string Match::listed(std::string_view field) {
    world().settle();
    const Value rows = world().admin("players.list");
    std::vector<std::string> found;
    for (const View row : rows.items()) {
        if (!row["player"].is_nil()) found.emplace_back(row[field].as_text());
    }
    return strake::join(found, " ");
}

void Match::expect_at(Client& client, std::string_view map_proto, Cell at) {
    // The first may be refused, if the viewpoint has just changed; its reply follows the new view.
    refusal_of(client, "referee.look");
    until_ready(client);
    EXPECT_EQ(differences(client), "[]");
    ASSERT_NE(client.mirror().map(), nullptr);
    EXPECT_EQ(client.mirror().map()->id, map(map_proto));
    EXPECT_EQ(client.mirror().self()->get(maps::position), at);
}

players::Login login_of(const Client& client) {
    return client.login().value_or(players::Login{});
}

}  // namespace online
