#include "commands.hpp"

#include <array>
#include <filesystem>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/msgpack.hpp>

#include "reference.hpp"
#include "typescript.hpp"

namespace strake::ctl {
namespace {

constexpr std::size_t max_generated_size = std::size_t{1} << 28U;
constexpr std::string_view types_mark =
    "// Written by `strakectl types` from the declarations. Edit those instead.\n";

std::filesystem::path installed(std::string_view relative) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / relative;
}

/// Nothing if it fails; it has then said why on standard error.
std::optional<std::string> output_of(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) refuse("failed", "no pipe: ", error_text(errno));
    const Descriptor reading{ends[0]};
    Descriptor writing{ends[1]};
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, writing.get(), STDOUT_FILENO);
    pid_t child = 0;
    const int error = ::posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) refuse("failed", "cannot run ", command[0], ": ", error_text(error));
    writing = Descriptor{};

    std::string output;
    std::array<char, 16384> piece{};
    for (ssize_t size = -1; size != 0;) {
        size = ::read(reading.get(), piece.data(), piece.size());
        if (size > 0) output.append(piece.data(), static_cast<std::size_t>(size));
        if (size < 0 && errno != EINTR) break;
    }
    int status = -1;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0 ? std::optional{std::move(output)} : std::nullopt;
}

Schema schema_of(View args) {
    const std::string config{args["config"].as_text()};
    std::vector<std::string> command{installed("bin/strake"), "schema", "--msgpack"};
    for (const View each : args["set"].items()) command.push_back(cat("--set=", each.as_text()));
    command.insert(command.end(), {"--", config});
    const std::optional<std::string> packed = output_of(std::move(command));
    if (!packed) refuse("bad_config", config, " does not load, and nothing was written");
    Arena arena;
    return Schema{unpack_trusted(*packed, arena)};
}

/// Empty if it is absent.
std::string text_in(const std::filesystem::path& path) {
    return std::filesystem::exists(path) ? read_file(path, max_generated_size) : "";
}

/// Refuses if writing it would lose something that was not generated.
bool would_change(const std::filesystem::path& path, std::string_view text, std::string_view mark) {
    const std::string old = text_in(path);
    if (!old.empty() && !old.starts_with(mark.substr(0, mark.size() - 1))) {
        refuse("exists", path.native(),
               " was not generated, and nothing was written; move it or name another place");
    }
    return old != text;
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error) refuse("unwritable", "cannot make ", folder.native(), ": ", error.message());
}

/// Generated pages of modules that are gone.
std::vector<std::string> orphans_in(const std::filesystem::path& folder,
                                    const std::map<std::string, std::string>& pages) {
    std::vector<std::string> names;
    if (!std::filesystem::is_directory(folder)) return names;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        const std::string name = entry.path().filename();
        if (entry.is_regular_file() && name.ends_with(".md") && !pages.contains(name) &&
            text_in(entry.path()).starts_with(reference_mark)) {
            names.push_back(name);
        }
    }
    return names;
}

void show_changes(Shell& shell, const std::filesystem::path& place,
                  const std::vector<std::string>& changed) {
    shell.show(Value::map({{"changed", to_value(changed)}}),
               cat(printable(place.native()), changed.empty() ? " is current\n" : " written\n"));
}

}  // namespace

void write_types(Shell& shell, View args) {
    const std::filesystem::path file{args["file"].as_text()};
    const Schema schema = schema_of(args);
    const auto fixed = [](std::string_view name) {
        return read_file(installed("share/strake/scripting") / name, max_generated_size);
    };
    const std::string text =
        cat(types_mark, "\n", fixed("common.d.ts"), "\n", fixed("strake.d.ts"), "\n",
            fixed("test.d.ts"), "\n", typescript::declare_entities(schema), "\n",
            typescript::declare_calls(schema));
    std::vector<std::string> changed;
    if (would_change(file, text, types_mark)) {
        make_folder(file.parent_path());
        write_file(file, text);
        changed.push_back(file.filename());
    }
    show_changes(shell, file, changed);
}

void write_reference(Shell& shell, View args) {
    const std::filesystem::path folder{args["folder"].as_text()};
    const std::map<std::string, std::string> pages = reference_pages(schema_of(args));
    std::vector<std::string> changed = orphans_in(folder, pages);
    for (const auto& [name, text] : pages) {
        if (would_change(folder / name, text, reference_mark)) changed.push_back(name);
    }
    if (args["check"] == View{true} && !changed.empty()) {
        const auto typed = [](const std::filesystem::path& path) {
            return as_typed(std::filesystem::absolute(path).native());
        };
        refuse("stale", "the reference is out of date (", join(changed, ", "),
               "). Refresh it with: ", typed(installed("bin/strakectl")), " reference ",
               typed(args["config"].as_text()), " ", typed(folder),
               args["set"].is_nil() ? "" : cat(" set='", to_json(args["set"]), "'"));
    }
    make_folder(folder);
    for (const std::string& name : changed) {
        if (pages.contains(name)) {
            write_file(folder / name, pages.at(name));
        } else {
            std::filesystem::remove(folder / name);
        }
    }
    show_changes(shell, folder, changed);
}

}  // namespace strake::ctl
