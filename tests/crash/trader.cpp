#include "trader.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "bazaar.hpp"

namespace crash {
namespace {

/// What a move may meet in a world that others are changing.
const auto& everyday_refusals() {
    static const auto codes =
        ::testing::AnyOf("away", "bad_count", "bad_holder", "cannot_resume", "holds_itself",
                         "not_enough", "not_yours", "same_holder", "too_deep", "unseen");
    return codes;
}

}  // namespace

void Trader::connect(const wire::Endpoint& server) {
    client::Client& fresh = client_.emplace(server, client::Options{.resumes = false});
    fresh.on_event([this](const client::ViewEvent& event) {
        if (event.entity == nullptr) return;
        books_->highest_id = std::max(books_->highest_id, event.entity->id);
    });
    awaited_ = 0;
    if (resume_.empty() || books_->below(2) == 0) {
        log_in();
        return;
    }
    call(players::resume.name, {resume_}, [this](const client::Reply& reply) {
        if (reply.failure) {
            log_in();
        } else {
            note_login(reply.result);
        }
    });
}

void Trader::call(const Name& operation, std::initializer_list<View> args,
                  std::function<void(const client::Reply&)> then) {
    ++awaited_;
    const auto on_reply = [this, name = std::string{operation.view()},
                           then = std::move(then)](const client::Reply& reply) {
        // Not the server's answer, but the end of the connection.
        if (reply.failure && client()->failure()) return;
        --awaited_;
        ++books_->replies;
        if (reply.failure) {
            EXPECT_THAT(reply.failure->code, everyday_refusals())
                << name << ": " << reply.failure->message;
        } else {
            ++books_->done[name];
        }
        if (then) then(reply);
    };
    client()->call(operation, args, on_reply);
}

void Trader::log_in() {
    call(players::guest.name, {token_}, [this](const client::Reply& reply) {
        if (!reply.failure) note_login(reply.result);
    });
}

void Trader::note_login(View login) {
    resume_ = login["resume"].as_text();
    if (character_ != 0) return;
    token_ = login["token"];
    character_ = decode<Id>(login["critter"]);
    books_->characters.push_back(character_);
}

void Trader::act() {
    if (awaited_ > 0 || client()->gate() != players::Gate::ready) return;
    const client::Mirror& mirror = client()->mirror();
    ASSERT_EQ(mirror.self()->id, character_);
    if (map_ == 0) map_ = mirror.map()->id;
    ASSERT_EQ(mirror.map()->id, map_) << "character " << character_ << " is on the wrong map";

    // Only trades move silver and gems, so that those alone decide how many each has.
    const std::size_t choice = books_->below(10);
    if (choice == 0) {
        cross();
    } else if (choice == 1) {
        rejoin();
    } else if (const Id stack = choice == 2 ? any_item({"coin", "silver"}, character_) : 0) {
        call(bazaar::split.name, {stack});
    } else if (const Id own = choice == 3 ? any_item({"coin", "relic", "bag"}, character_) : 0) {
        call("items.drop", {own, books_->below(2) == 0 ? View{1} : View{}});
    } else if (const Id seen = choice <= 5 ? any_item({"coin", "relic", "bag"}, map_) : 0) {
        call("items.pick_up", {seen});
    } else if (const Id bag = choice == 6 ? any_item({"bag"}, character_) : 0) {
        if (const Id small = any_item({"coin", "relic"}, character_)) {
            call("items.put", {small, bag, 1});
        }
    } else if (const Id any = choice == 7 ? any_item({"coin", "relic"}) : 0) {
        call("items.pick_up", {any});
    } else {
        buy();
    }
}

Id Trader::any_item(std::initializer_list<std::string_view> protos, std::optional<Id> holder) {
    std::vector<Id> found;
    for (const auto& [id, entity] : client()->mirror().entities()) {
        if (holder && entity.holder != holder) continue;
        if (std::ranges::find(protos, entity.proto) != protos.end()) found.push_back(id);
    }
    std::ranges::sort(found);
    return found.empty() ? 0 : found[books_->below(found.size())];
}

void Trader::buy() {
    const Trade trade{books_->characters[books_->below(books_->characters.size())],
                      static_cast<std::int64_t>(books_->below(3)) + 1};
    unanswered_ = trade;
    call(bazaar::buy.name, {std::ssize(trades_) + 1, trade.seller, trade.silver},
         [this, trade](const client::Reply& reply) {
             unanswered_.reset();
             if (!reply.failure) trades_.push_back(trade);
         });
}

void Trader::cross() {
    map_ = 0;
    call(bazaar::cross.name, {}, [this](const client::Reply& reply) {
        if (!reply.failure) map_ = decode<Id>(reply.result);
    });
}

void Trader::rejoin() {
    if (books_->below(2) == 0) {
        call(players::logout.name, {}, [this](const client::Reply& /*reply*/) { log_in(); });
    } else {
        call(players::logout.name, {});
        log_in();
    }
}

void Trader::reconcile(std::int64_t stored) {
    if (unanswered_ && stored == std::ssize(trades_) + 1) trades_.push_back(*unanswered_);
    unanswered_.reset();
    EXPECT_EQ(stored, std::ssize(trades_))
        << "the stored trades of character " << character_ << " are not the acknowledged ones";
}

}  // namespace crash
