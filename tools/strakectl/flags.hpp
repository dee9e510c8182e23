// The program's arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace strake::ctl {

/// Texts are empty if they were not given.
struct Flags {
    std::string data_folder;
    std::string server;
    std::string server_key;
    std::string key_file;
    bool json = false;
    double timeout_seconds = 0;
    /// The command and its values.
    std::vector<std::string> words;
    /// Set if the help, the version or a mistake has been printed, and there is no more to do.
    std::optional<int> exit_code;
};

/// `commands` is for the help.
Flags read_flags(int argc, char** argv, const std::string& commands);

}  // namespace strake::ctl
