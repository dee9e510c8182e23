// Keeps the art on the latest release of the game's files.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <strake/client/update.hpp>

#include "game/app/app_options.hpp"
#include "game/art/art.hpp"

namespace strake::game {

/// The options and the art outlive it.
class Releases {
public:
    /// Opens the files that an earlier run installed.
    Releases(const AppOptions& options, Art& art);

    /// Asks for the latest release, and installs it if it is new. It does nothing while `busy`.
    void check(client::Client& client);
    /// Call it before that client goes.
    void abandon();
    /// Between frames, after each servicing of the client. It may call `Art::open`.
    void service();

    bool busy() const { return client_ != nullptr; }
    /// Null unless a release is being installed.
    const client::Update* update() const { return update_ ? &*update_ : nullptr; }
    /// Of the last check. A server without an updater is none.
    const std::optional<client::Failure>& failure() const { return failure_; }

private:
    /// In hex. Refuses with `no_release_key`.
    std::string key() const;
    std::string folder() const;
    void take_answer(const client::Reply& reply);
    void finish();
    void open(bool mended);

    const AppOptions& options_;
    Art& art_;
    client::Client* client_ = nullptr;
    /// Shared with the client's callback.
    std::shared_ptr<std::optional<client::Reply>> answer_;
    /// The signed statements of what is being installed, and of what has been.
    Value offered_;
    Value installed_;
    /// Set while waiting to begin an update.
    std::optional<client::LocalClock::time_point> begin_;
    std::optional<client::Update> update_;
    std::optional<client::Failure> failure_;
};

}  // namespace strake::game
