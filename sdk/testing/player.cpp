#include <strake/api/client_calls.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/players.hpp>
#include <strake/api/replication.hpp>
#include <strake/internal/wire.hpp>
#include <strake/testing/player.hpp>

#include "network.hpp"

namespace strake::testing {
namespace {
constexpr std::string_view password_of_all = "a password for tests";
}  // namespace

Player::Player(World& world) : world_(world) {
    enter(players::guest.name, {});
}

Player::Player(World& world, std::string_view name) : world_(world) {
    try {
        enter(players::sign_up.name, {name, password_of_all});
    } catch (const Refusal& cause) {
        if (cause.code() != "name_taken") throw;
        enter(players::login.name, {name, password_of_all});
    }
}

Player::~Player() {
    hang_up("peer_closed");
}

void Player::enter(const Name& operation, std::initializer_list<View> args) {
    connection_ = world_.network().connect(*this);
    closed_.clear();
    try {
        resume_token_ = call(operation, args)["resume"].as_text();
    } catch (...) {
        hang_up("quit");
        throw;
    }
}

void Player::hang_up(std::string_view cause) {
    if (connection_ != 0) world_.network().close(connection_, cause);
}

void Player::receive(View message) {
    if (mirror_.apply(message)) {
        for (const client::ViewEvent& event : mirror_.events()) {
            if (event.kind == client::ViewEvent::Kind::happened)
                shown_.push_back({event.id, event.name, event.value});
        }
        return;
    }
    const wire::Tag tag = wire::tag_of(message);
    if (tag == wire::Tag::audit) {
        differences_ = mirror_.differences(message);
    } else if (tag == wire::Tag::client_call) {
        told_.push_back(
            {std::string{message.at(2).as_text()}, message.at(3), message.at(1).as_int()});
    } else if (tag == wire::Tag::gate &&
               decode<players::Gate>(message.at(1)) == players::Gate::connected) {
        mirror_ = {};
    }
}

Id Player::id() {
    const client::MirroredEntity* viewpoint = mirror().self();
    return viewpoint != nullptr ? viewpoint->id : 0;
}

Value Player::call(const Name& operation, std::initializer_list<View> args) {
    return call_with(operation, Value::list(args));
}

Value Player::call_with(const Name& operation, View args) {
    if (!closed().empty()) refuse(closed_, "the player's connection has ended: ", closed_);
    Value result = world_.network().call(connection_, operation, args);
    world_.settle();
    return result;
}

void Player::stand_by(Id entity) {
    world_.run([entity, critter = id()](Job& job) {
        const auto map = job.entity(entity).holder();
        const auto at = job.entity(entity).get(maps::cell);
        if (!map || !at) refuse("not_on_map", "entity ", entity, " stands on no map");
        job.call(maps::place_near, job.entity(critter), *map, *at);
    });
    world_.settle();
}

const client::Mirror& Player::mirror() {
    world_.settle();
    return mirror_;
}

const client::MirroredEntity& Player::view_of(Id entity) {
    const client::MirroredEntity* found = mirror().find(entity);
    if (found == nullptr) refuse("not_in_view", "entity ", entity, " is not in the player's view");
    return *found;
}

std::vector<std::string> Player::differences() {
    differences_ = {"the server sent no view"};
    call(replication::audit.name);
    return differences_;
}

std::vector<Player::Shown> Player::shown() {
    world_.settle();
    return std::exchange(shown_, {});
}

std::vector<Player::Told> Player::told() {
    world_.settle();
    return std::exchange(told_, {});
}

void Player::answer(std::int64_t question, View value) {
    call(players::answer.name, {question, value});
}

void Player::decline(std::int64_t question) {
    call(players::answer.name, {question, View{}, true});
}

void Player::drop() {
    world_.settle();
    hang_up("connection_lost");
    world_.settle();
}

void Player::resume() {
    drop();
    enter(players::resume.name, {resume_token_});
}

void Player::quit() {
    world_.settle();
    hang_up("quit");
    world_.settle();
}

std::string Player::closed() {
    world_.settle();
    return closed_;
}

}  // namespace strake::testing
