// Brings an install up to date with the release that the server publishes.
//
//     Update update{client, {.folder = "game", .key = publisher_key}};
//     while (update.service()) pump(std::array{&client}, Millis{10});
//     if (!update.failure()) start("game/current");
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <strake/client/client.hpp>

namespace strake::client {

struct UpdateOptions {
    /// Made if need be. The release appears in its `current`; a program's own files go beside that.
    std::string folder;
    /// The publisher's public key in hex. Build it into the program: one that came from the server
    /// would prove nothing.
    std::string key;
    /// If empty, only the files that all platforms share.
    std::string platform{};
};

/// Fetches the files that the install lacks or has damaged, verifies all, and then switches to the
/// new release in one step. Until then the old one is untouched, whatever fails. A later Update
/// goes on from the bytes that this one fetched.
///
/// For the client's thread; hashing runs on another. The client must outlive it.
class Update {
public:
    enum class Stage : std::uint8_t { asking, checking, fetching, installing, done, failed };

    Update(Client& client, const UpdateOptions& options);
    Update(const Update&) = delete;
    Update& operator=(const Update&) = delete;
    /// Gives up, if it has not ended.
    ~Update();

    /// Call it after each servicing of the client. False once it is done or has failed.
    bool service();

    Stage stage() const;
    const std::optional<Failure>& failure() const;
    /// Of files, for a progress bar. What an earlier Update fetched counts in neither.
    std::int64_t bytes_fetched() const;
    std::int64_t bytes_wanted() const;
    /// When done: the paths that are new, changed or mended.
    const std::vector<std::string>& changed() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace strake::client
