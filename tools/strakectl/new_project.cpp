#include "new_project.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>

namespace strake::ctl {
namespace {

using Path = std::filesystem::path;
using Substitutions = std::array<std::pair<std::string_view, std::string>, 4>;

constexpr std::size_t max_project_name = 40;
constexpr std::size_t max_template_size = std::size_t{16} << 20U;
constexpr std::string_view next_steps_file = "NEXT.in";

/// Its operations would be named like the kernel's or a bundled module's.
bool is_reserved_name(const Path& prefix, const std::string& name) {
    constexpr std::array<std::string_view, 17> reserved{
        "kernel", "modules", "entities", "config",  "schema",  "journal",
        "tasks",  "job",     "system",   "storage", "console", "requests",
        "logs",   "events",  "location", "access",  "strake"};
    return std::ranges::find(reserved, name) != reserved.end() ||
           std::filesystem::exists(prefix / "lib/strake/modules" / (name + ".so"));
}

void check_project_name(const Path& prefix, const std::string& name) {
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_allowed = [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
    };
    if (name.empty() || name.size() > max_project_name || !is_letter(name.front()) ||
        !std::ranges::all_of(name, is_allowed)) {
        refuse("bad_name", "'", printable(name), "' is no name for a project: use at most ",
               max_project_name, " of a-z, 0-9 and _, a letter first. Choose one with name=NAME");
    }
    if (is_reserved_name(prefix, name))
        refuse("bad_name", "Strake itself uses the name '", name,
               "'. Choose another with name=NAME");
}

/// "My-Game" gives "my_game".
std::string name_from_folder(const Path& folder) {
    std::string name = folder.filename();
    for (char& c : name) {
        if (c == '-' || c == ' ') c = '_';
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return name;
}

std::string title_of(std::string_view name) {
    std::string title;
    bool starts_word = true;
    for (const char c : name) {
        if (c != '_') title += starts_word && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
        starts_word = c == '_';
    }
    return title;
}

std::string substituted(std::string_view text, const Substitutions& substitutions) {
    std::string out;
    while (!text.empty()) {
        const auto* found = std::ranges::find_if(
            substitutions, [&](const auto& each) { return text.starts_with(each.first); });
        const bool matches = found != substitutions.end();
        out += matches ? found->second : text.substr(0, 1);
        text.remove_prefix(matches ? found->first.size() : 1);
    }
    return out;
}

void require_vacant(const Path& folder) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(folder))) return;
    if (!std::filesystem::is_directory(folder))
        refuse("exists", as_typed(folder.native()), " exists and is no folder; name a new one");
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (entry.path().filename() == ".git") continue;
        refuse("exists", as_typed(folder.native()),
               " is not empty, and nothing was written; name a new or empty folder");
    }
}

/// Adds each folder and file to `made` before it makes it.
void copy_template(const Path& source, const Path& folder, const Substitutions& substitutions,
                   std::vector<Path>& made) {
    namespace fs = std::filesystem;
    for (const auto& entry : fs::recursive_directory_iterator{source}) {
        const Path relative = entry.path().lexically_relative(source);
        if (entry.is_directory() || relative == next_steps_file) continue;
        Path target = folder / substituted(relative.native(), substitutions);
        std::string text = read_file(entry.path(), max_template_size);
        if (target.extension() == ".in") {
            target.replace_extension();
            text = substituted(text, substitutions);
        }
        Path outermost = target;
        while (!fs::exists(fs::symlink_status(outermost.parent_path())))
            outermost = outermost.parent_path();
        made.push_back(outermost);
        fs::create_directories(target.parent_path());
        const bool runs = (entry.status().permissions() & fs::perms::owner_exec) != fs::perms::none;
        write_file(target, text, runs ? 0755 : 0644);
    }
}

void show_project(Shell& shell, const Project& project) {
    shell.show(Value::map({{"folder", project.folder}, {"name", project.name}}),
               project.next_steps);
}

}  // namespace

Project write_project(std::string_view kind, View args) {
    namespace fs = std::filesystem;
    if (args["folder"].as_text().empty()) refuse("bad_name", "name a folder to write to");
    const Path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    const Path source = prefix / "share/strake/templates" / kind;
    if (!fs::is_directory(source))
        refuse("unreadable", source.native(), " is missing; install Strake again");
    std::vector<Path> made;
    const auto undo = [&] {
        std::error_code ignored;
        for (const Path& each : made) fs::remove_all(each, ignored);
    };
    try {
        Path folder = fs::absolute(args["folder"].as_text()).lexically_normal();
        if (!folder.has_filename()) folder = folder.parent_path();
        const std::string name =
            args["name"].is_nil() ? name_from_folder(folder) : std::string{args["name"].as_text()};
        check_project_name(prefix, name);
        require_vacant(folder);
        const Substitutions substitutions{{{"@NAME@", name},
                                           {"@TITLE@", title_of(name)},
                                           {"@FOLDER@", as_typed(folder.native() + "/")},
                                           {"@PREFIX@", prefix}}};
        copy_template(source, folder, substitutions, made);
        return {folder, name,
                substituted(read_file(source / next_steps_file, max_template_size), substitutions)};
    } catch (const fs::filesystem_error& error) {
        undo();
        refuse("unwritable", "cannot write ", error.path1().native(), ": ", error.code().message());
    } catch (...) {
        undo();
        throw;
    }
}

void new_module(Shell& shell, View args) {
    show_project(shell, write_project("module", args));
}

void new_game(Shell& shell, View args) {
    show_project(shell, write_project("game", args));
}

}  // namespace strake::ctl
