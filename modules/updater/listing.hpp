// What a folder that is to be published holds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <strake/internal/release_folder.hpp>

namespace strake::updater {

struct Listing {
    /// Follows no link below the folder, and passes over names that start with a dot. Refuses with
    /// `unreadable` or `bad_manifest`.
    explicit Listing(const std::string& path);

    std::string place;
    /// Goes before each path in a release.
    std::string published_under{};
    release::Folder folder;
    /// Regular files by path, each with text that changes whenever the file does.
    std::map<std::string, std::string> stamps;
    /// Links, pipes and devices.
    std::vector<std::string> left_out;

private:
    void add(int parent, const char* name, const std::string& prefix);
};

}  // namespace strake::updater
