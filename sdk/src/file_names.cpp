#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <filesystem>

#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/text_file.hpp>

namespace strake {
namespace {

/// A name in lower case with `?` for each letter beyond ASCII, whether that is one code point or,
/// as macOS may store it, a plain letter and combining accents.
std::string outline_of(std::string_view name) {
    std::string outline;
    for (const char c : lower_case(name)) {
        const auto byte = static_cast<unsigned char>(c);
        const bool starts_accent = byte == 0xcc || byte == 0xcd;
        if (starts_accent && !outline.empty()) outline.pop_back();
        if (byte < 0x80) outline += c;
        if (byte >= 0xc0) outline += '?';
    }
    return outline;
}

}  // namespace

std::string with_slashes(std::string_view path) {
    std::string slashed{path};
    std::ranges::replace(slashed, '\\', '/');
    return slashed;
}

std::string path_from(std::string_view folder, std::string_view written) {
    const std::string path = with_slashes(written);
    if (path.find(":/") == 1) {
        refuse("bad_path", "'", printable(written),
               "' is on a Windows drive; give the path from this file's folder");
    }
    return path.starts_with('/') || folder.empty() ? path : cat(folder, "/", path);
}

bool has_ending(std::string_view name, std::string_view ending) {
    return lower_case(name).ends_with(ending);
}

bool is_clutter(std::string_view name) {
    constexpr std::array<std::string_view, 5> names{"__macosx", "desktop.ini", "ehthumbs.db",
                                                    "icon\r", "thumbs.db"};
    // The last is how Linux sees the mark that Windows puts on a download.
    constexpr std::array<std::string_view, 4> endings{"~", ".bak", ".orig", ":zone.identifier"};
    const std::string lower = lower_case(name);
    return name.starts_with('.') || name.starts_with("~$") ||
           (name.starts_with('#') && name.ends_with('#')) ||
           std::ranges::find(names, lower) != names.end() ||
           std::ranges::any_of(endings, [&](std::string_view end) { return lower.ends_with(end); });
}

std::string hint_on_absent(const std::string& path) {
    std::error_code failed;
    std::filesystem::path absent = std::filesystem::absolute(path, failed);
    while (absent.has_relative_path() && !std::filesystem::exists(absent.parent_path(), failed)) {
        absent = absent.parent_path();
    }
    if (std::filesystem::exists(std::filesystem::symlink_status(absent, failed))) return "";
    const std::string wanted = outline_of(absent.filename().native());
    for (std::filesystem::directory_iterator entry{absent.parent_path(), failed};
         !failed && entry != end(entry); entry.increment(failed)) {
        const std::string name = entry->path().filename();
        const std::string outline = outline_of(name);
        if (outline != wanted && outline != wanted + ".txt") continue;
        return cat("; did you mean '", printable(name), "'? ",
                   outline == wanted ? "Letter case and the encoding of accents must match"
                                     : "An editor may have added the ending");
    }
    return "";
}

std::string as_typed(std::string_view path) {
    std::array<char, PATH_MAX> buffer{};
    if (::getcwd(buffer.data(), buffer.size()) != nullptr) {
        const std::string here = cat(buffer.data(), "/");
        // A bare name would be looked for on the PATH.
        const bool is_deeper = path.find('/', here.size()) != std::string_view::npos;
        if (path.starts_with(here) && is_deeper) path.remove_prefix(here.size());
    }
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view{"/._-"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (std::ranges::all_of(path, is_plain)) return std::string{path};
    std::string quoted = "'";
    for (const char c : path) quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
    return quoted + "'";
}

}  // namespace strake
