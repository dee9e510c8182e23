// Brings a folder up to date with the files that the server publishes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <strake/client/client.hpp>

namespace strake::client {

struct UpdateResult {
    /// What stopped it. Files installed before that stay, and the others are as they were.
    std::optional<Failure> failure;
    std::vector<std::string> installed;
};

/// Fetches each file that `folder` lacks or has with other bytes, checks it against its hash, and
/// puts it in place in one step. Other files are left alone. `folder` must exist. It goes on as
/// the client is serviced, and then runs `on_done` once.
void update_folder(Client& client, const std::string& folder,
                   std::function<void(const UpdateResult&)> on_done);

}  // namespace strake::client
