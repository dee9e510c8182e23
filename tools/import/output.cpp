#include "output.hpp"

#include <set>

#include <strake/failure.hpp>
#include <strake/files.hpp>

namespace strake::importer {

void check_unused(const std::filesystem::path& folder) {
    if (!exists(folder) || (is_directory(folder) && is_empty(folder))) return;
    refuse("unwritable", folder.string(), " is in use, and an import overwrites nothing; ",
           "name a new or empty folder");
}

void publish(const Files& files, const std::filesystem::path& folder) {
    check_unused(folder);
    const bool is_new = create_directories(folder);
    const std::filesystem::path draft = folder / "unfinished_import";
    // Of two imports at once, only one makes the draft.
    if (!create_directory(draft)) check_unused(folder);
    std::set<std::filesystem::path> tops;
    try {
        for (const auto& [name, content] : files) {
            const std::filesystem::path relative{name};
            create_directories((draft / relative).parent_path());
            write_file(draft / relative, content);
            tops.insert(*relative.begin());
        }
        // By name, which puts server.yaml last.
        for (const std::filesystem::path& top : tops) rename(draft / top, folder / top);
        remove(draft);
    } catch (const std::exception&) {
        std::error_code ignored;
        for (const std::filesystem::path& top : tops) remove_all(folder / top, ignored);
        remove_all(draft, ignored);
        if (is_new) remove(folder, ignored);
        throw;
    }
}

}  // namespace strake::importer
