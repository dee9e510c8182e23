#include "visit.hpp"

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

namespace strake::bot {
namespace {
constexpr Millis wait_when_full{1000};
}  // namespace

Visit::Visit(std::vector<wire::Endpoint> servers, Tally& tally,
             std::function<void(client::Client&)> set_up)
    : servers_(std::move(servers)), tally_(tally), set_up_(std::move(set_up)) {
    log_in();
}

void Visit::log_in() {
    client_.emplace(servers_[logins_++ % servers_.size()]);
    set_up_(*client_);
    awaits_login_ = true;
    client_->guest(token_, [this](const client::Reply& reply) {
        awaits_login_ = false;
        if (stage_ == Stage::ended) return;
        turned_away_ = reply.failure && reply.failure->code == "server_full";
        if (turned_away_) {
            ++tally_.turned_away;
            next_try_ = client::LocalClock::now() + wait_when_full;
            return;
        }
        if (reply.failure) {
            tally_.complain("cannot log in", *reply.failure);
            stage_ = Stage::ended;
            return;
        }
        ++tally_.logins[std::string{name_of(client_->transport())}];
        if (!token_) token_ = decode<players::Login>(reply.result).token;
    });
}

void Visit::tend() {
    if (stage_ == Stage::ended) return;
    if (next_try_) {
        if (client::LocalClock::now() < *next_try_) return;
        next_try_.reset();
        client_->quit();
        log_in();
    }
    const bool is_resuming = client_->state() == client::State::resuming;
    // The client would resume by itself, but a drop that nobody asked for is what bots look for.
    if (client_->failure() || (is_resuming && errand_ != Errand::resuming)) {
        const auto& cause = client_->failure() ? client_->failure() : client_->connection_failure();
        ++tally_.disconnects;
        tally_.complain("disconnected", cause.value_or(client::Failure{"connection_lost", ""}));
        client_->quit();
        stage_ = Stage::ended;
    } else if (errand_ == Errand::to_drop || errand_ == Errand::to_quit) {
        if (stands_still_) go_away();
    } else if (stage_ != Stage::present && !is_resuming && !awaits_login_ &&
               client_->gate() == players::Gate::ready) {
        come_back();
    }
}

void Visit::interrupt(bool quitting, bool in_play) {
    stage_ = Stage::away;
    in_play_ = in_play;
    errand_ = quitting ? Errand::to_quit : Errand::to_drop;
    stands_still_ = false;
    // The reply follows the changes that it makes to the view.
    client_->call(critters::stop.name, {}, [this](const client::Reply&) { stands_still_ = true; });
}

void Visit::go_away() {
    place_ = place();
    if (errand_ == Errand::to_quit) {
        errand_ = Errand::rejoining;
        client_->quit();
        log_in();
    } else {
        errand_ = Errand::resuming;
        client_->drop();
    }
}

void Visit::come_back() {
    if (stage_ == Stage::logging_in) ++tally_.connected;
    if (errand_ == Errand::resuming) ++tally_.resumes;
    if (errand_ == Errand::rejoining) ++tally_.rejoins;
    if (errand_ != Errand::none && place() != place_) {
        ++tally_.lost_places;
        tally_.complain(cat("left as ", place_, " and came back as ", place()));
    }
    errand_ = Errand::none;
    stage_ = Stage::present;
}

std::string Visit::place() const {
    const client::Mirror& mirror = client_->mirror();
    const client::MirroredEntity* self = mirror.self();
    if (self == nullptr) return "nobody";
    if (in_play_) return cat("critter ", self->id);
    std::string text = cat(
        "critter ", self->id, " in ", self->holder, " at ",
        self->get(maps::position.name).is_nil() ? "no cell" : to_text(*self->get(maps::position)),
        " with");
    for (const client::MirroredEntity* held : mirror.children(self->id)) {
        text += cat(" ", held->id, "x", held->get(items::stack));
    }
    return text;
}

}  // namespace strake::bot
