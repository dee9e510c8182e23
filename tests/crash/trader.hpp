// A bot that plays at random and remembers what the server has acknowledged.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <strake/client/client.hpp>

namespace crash {
using namespace strake;

struct Trade {
    Id seller = 0;
    std::int64_t silver = 0;
};

/// What all traders share.
struct Books {
    std::mt19937_64 random;
    std::vector<Id> characters{};
    /// Acknowledged calls, by operation.
    std::map<std::string, std::int64_t> done{};
    std::int64_t replies = 0;
    /// The highest id that a client has been shown, stored or not.
    Id highest_id = 0;

    /// From 0 to `limit` - 1.
    std::size_t below(std::size_t limit) { return random() % limit; }
};

class Trader {
public:
    explicit Trader(Books& books) : books_(&books) {}

    /// Resumes or logs in.
    void connect(const wire::Endpoint& server);
    /// Makes its next move, unless it is waiting.
    void act();
    /// Null before `connect`.
    client::Client* client() { return client_ ? &*client_ : nullptr; }

    /// After a restart, given the number of its last stored trade: only the one that had no answer
    /// may or may not be there.
    void reconcile(std::int64_t stored);
    Id character() const { return character_; }
    const std::vector<Trade>& trades() const { return trades_; }

private:
    void call(const Name& operation, std::initializer_list<View> args,
              std::function<void(const client::Reply&)> then = {});
    void log_in();
    void note_login(View login);
    void buy();
    void cross();
    void rejoin();
    /// An item that it sees, in the holder if one is given, or 0.
    Id any_item(std::initializer_list<std::string_view> protos, std::optional<Id> holder = {});

    Books* books_;
    std::optional<client::Client> client_;
    int awaited_ = 0;
    Value token_;
    std::string resume_;
    Id character_ = 0;
    /// Where it must be; 0 if a crossing had no answer.
    Id map_ = 0;
    std::vector<Trade> trades_;
    std::optional<Trade> unanswered_;
};

}  // namespace crash
