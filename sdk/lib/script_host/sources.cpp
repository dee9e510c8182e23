#include <filesystem>

#include <strake/files.hpp>
#include <strake/internal/duktape/values.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/internal/script_host/sources.hpp>
#include <strake/text_file.hpp>

namespace strake::script_host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_files = 10'000;
constexpr std::size_t max_entries = 100'000;
constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_total_bytes = std::size_t{64} << 20U;
constexpr int max_folder_depth = 32;

class FolderReader {
public:
    FolderReader(const fs::path& root, const Warn& warn) : root_(fs::canonical(root)), warn_(warn) {
        read(root, "", 0);
    }
    Value take() { return std::move(files_); }

private:
    void read(const fs::path& folder, const std::string& prefix, int depth) {
        if (depth > max_folder_depth) {
            fail(folder, "folders are nested more than ", max_folder_depth,
                 " deep; does a link lead back to its own folder?");
        }
        for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
            const std::string name = entry.path().filename();
            if (is_clutter(name) || name == "node_modules") continue;
            if (++entries_ > max_entries) fail(root_, "it has more than ", max_entries, " entries");
            if (has_ending(name, ".js.txt") || has_ending(name, ".json.txt")) {
                warn_(cat(printable(as_typed(entry.path().native())),
                          " is not read; take '.txt' off its name"));
            }
            std::error_code dangling;
            const bool is_folder = entry.is_directory(dangling);
            const bool is_source =
                has_ending(name, ".js") || has_ending(name, ".json") || name.ends_with(".js.map");
            if (!is_folder && !is_source) continue;
            if (entry.is_symlink()) check_link(entry.path());
            if (is_folder) {
                read(entry.path(), cat(prefix, name, "/"), depth + 1);
            } else {
                add(entry.path(), prefix + name);
            }
        }
    }

    void check_link(const fs::path& link) const {
        const fs::path target = fs::weakly_canonical(link).lexically_relative(root_);
        if (!target.empty() && *target.begin() != "..") return;
        fail(link, "this link leads out of the scripts' folder; put a copy there instead");
    }

    void add(const fs::path& file, const std::string& path) {
        const std::string bytes = read_file(file, max_file_bytes);
        bytes_ += bytes.size();
        files_.set(path, View::bytes(bytes));
        if (files_.size() <= max_files && bytes_ <= max_total_bytes) return;
        fail(root_, "scripts may have ", max_files, " files and ", max_total_bytes >> 20U, " MiB");
    }

    template <class... Pieces>
    [[noreturn]] static void fail(const fs::path& path, const Pieces&... why) {
        refuse("bad_scripts", as_typed(path.native()), ": ", why...);
    }

    fs::path root_;
    const Warn& warn_;
    Value files_ = Value::map();
    std::size_t entries_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace

Value read_scripts(const std::string& folder, const Warn& warn) {
    try {
        return FolderReader{folder, warn}.take();
    } catch (const fs::filesystem_error& error) {
        refuse("unreadable", "cannot read ", as_typed(error.path1().native()), ": ",
               error.code().message(), hint_on_absent(error.path1()));
    }
}

Sources::Sources(const std::string& folder, View files) {
    for (const auto [path, bytes] : files.entries()) {
        const fs::path whole = (fs::path{folder} / path.as_text()).lexically_normal();
        files_.emplace(path.as_text(),
                       File{as_typed(whole.native()), std::string{bytes.as_bytes()}});
    }
    for (const auto& [path, file] : files_) {
        const auto map = files_.find(path + ".map");
        if (map != files_.end()) maps_.try_emplace(path, file.shown, map->second.bytes);
    }
}

std::vector<std::string> Sources::scripts() const {
    std::vector<std::string> paths;
    for (const auto& [path, file] : files_) {
        if (has_ending(path, ".js")) paths.push_back(path);
    }
    return paths;
}

std::string Sources::text(std::string_view path) const {
    const File& file = files_.at(std::string{path});
    return decode_text(file.bytes, file.shown, "bad_scripts");
}

std::string Sources::resolve(std::string_view from, std::string_view request) const {
    const auto fail = [&](const auto&... why) {
        return duktape::Mistake("cannot require '", printable(request), "': ", why...);
    };
    const std::string given = with_slashes(request);
    if (!given.starts_with("./") && !given.starts_with("../") && given != "." && given != "..") {
        throw fail("a path starts with ./ or ../ and stays within the scripts' folder");
    }
    const fs::path wanted = (fs::path{from}.parent_path() / given).lexically_normal();
    if (*wanted.begin() == "..") throw fail("it leads out of the scripts' folder");
    for (const char* ending : {"", ".js", ".json", "/index.js"}) {
        std::string path = fs::path{wanted.native() + ending}.lexically_normal();
        if (has(path) && !path.ends_with(".map")) return path;
    }
    throw fail("the scripts' folder has no such file",
               did_you_mean(wanted.has_extension() ? wanted.native() : wanted.native() + ".js",
                            scripts()));
}

std::string Sources::place(std::string_view path, int line) const {
    const auto file = files_.find(path);
    if (file == files_.end()) return cat(path, ":", line);
    const auto map = maps_.find(path);
    return map != maps_.end() ? map->second.place(line) : cat(file->second.shown, ":", line);
}

}  // namespace strake::script_host
