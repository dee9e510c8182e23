#include "game/art/game_files.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/text_file.hpp>

namespace strake::game {

namespace fs = std::filesystem;

Warnings::Warnings(Sink sink) : sink_(std::move(sink)) {
    if (sink_) return;
    sink_ = [](const std::string& message) {
        static_cast<void>(std::fputs(cat("warning: ", message, '\n').c_str(), stderr));
    };
}

void Warnings::warn(std::string_view message) {
    constexpr std::size_t max_length = 1000;
    if (given_.size() >= limit) return;
    const auto [entry, is_new] = given_.insert(printable(message.substr(0, max_length)));
    if (is_new) sink_(*entry);
    if (given_.size() == limit) sink_(cat("that was the last of ", limit, " warnings to be shown"));
}

GameFiles::GameFiles(const std::string& folder) {
    std::error_code absent;
    const fs::path real = fs::canonical(folder, absent);
    if (fs::is_directory(real, absent)) folder_ = real.string();
}

std::string GameFiles::locate(std::string_view path) const {
    const std::string slashed = with_slashes(path);
    if (folder_.empty() || slashed.starts_with('/') || slashed.find('\0') != std::string::npos) {
        return {};
    }
    std::error_code absent;
    const fs::path real = fs::canonical(fs::path{folder_} / slashed, absent);
    if (absent || *real.lexically_relative(folder_).begin() == "..") return {};
    return real.string();
}

bool GameFiles::has(std::string_view path) const {
    std::error_code absent;
    return fs::is_regular_file(locate(path), absent);
}

std::optional<std::string> GameFiles::read(std::string_view path) const {
    if (!has(path)) return {};
    try {
        return read_file(locate(path), max_bytes);
    } catch (const Refusal&) {
        return {};
    }
}

std::string GameFiles::hint_on(std::string_view path) const {
    const bool is_inside = !folder_.empty() && path.find("..") == std::string_view::npos;
    return is_inside ? hint_on_absent(cat(folder_, "/", with_slashes(path))) : "";
}

std::vector<std::string> GameFiles::list(std::string_view under, std::string_view suffix) const {
    std::vector<std::string> paths;
    std::error_code failed;
    fs::recursive_directory_iterator entry{locate(under),
                                           fs::directory_options::skip_permission_denied, failed};
    for (; !failed && entry != end(entry); entry.increment(failed)) {
        std::string path = entry->path().lexically_relative(folder_).string();
        if (is_clutter(entry->path().filename().native())) {
            entry.disable_recursion_pending();
        } else if (has_ending(path, lower_case(suffix)) && has(path)) {
            paths.push_back(std::move(path));
        }
    }
    std::ranges::sort(paths);
    return paths;
}

std::string GameFiles::why_unread(std::string_view path, std::string_view kind) const {
    if (!has(path)) return cat(path, ": no such ", kind, " among the game's files", hint_on(path));
    return cat(path, ": the ", kind, " cannot be read, or is over ", max_bytes >> 20U, " MiB");
}

}  // namespace strake::game
