// Which server to talk to, and as whom.
#pragma once

#include <string>

namespace strake::ctl {

struct Target {
    /// Of a local server.
    std::string data_folder{};
    /// HOST:PORT of a remote one. The keys are for that, each as 32 bytes.
    std::string address{};
    std::string server_key{};
    std::string secret_key{};

    bool is_remote() const { return !address.empty(); }
    /// To follow "the server".
    std::string place() const { return is_remote() ? "at " + address : "in " + data_folder; }
};

}  // namespace strake::ctl
