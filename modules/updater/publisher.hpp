// Turns the published folders into signed releases on the shelf.
#pragma once

#include <map>
#include <string>

#include <strake/api/updater.hpp>
#include <strake/task.hpp>

namespace strake::updater {

/// All paths are absolute.
struct Publisher {
    /// By platform. A platform's files are laid over those of "", which all share.
    std::map<std::string, std::string> folders;
    std::string shelf;
    std::string key_file;
    std::string public_key_file;
    /// Further folders that all share, by the folder that each becomes in a release.
    std::map<std::string, std::string> included{};

    /// Makes the key at the first start, and a release if the folders or the key have changed.
    void boot(const Task& task) const;
    Publication publish(const Task& task) const;
};

}  // namespace strake::updater
