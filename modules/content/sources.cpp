#include "sources.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace strake::content {
namespace {

namespace fs = std::filesystem;

bool is_yaml(const fs::path& file) {
    std::string extension = file.extension();
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension == ".yaml" || extension == ".yml";
}

class Reader {
public:
    explicit Reader(Problems& problems) : problems_(problems) {}

    void read(const fs::path& path) {
        try {
            // Also ends a loop of links.
            if (!seen_.insert(fs::canonical(path)).second) return;
            if (fs::is_directory(path)) {
                read_folder(path);
            } else {
                sources_.push_back({path.parent_path(), read_yaml(path)});
            }
        } catch (const fs::filesystem_error& cause) {
            problems_.add(path.string(), "cannot read it: ", cause.code().message());
        } catch (const Refusal& cause) {
            problems_.add_placed(cause.what());
        }
    }

    std::vector<Source> take() { return std::move(sources_); }

private:
    void read_folder(const fs::path& folder) {
        std::vector<std::string> entries;
        for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
            if (entry.path().filename().string().starts_with('.')) continue;
            if (is_yaml(entry.path()) || entry.is_directory()) entries.push_back(entry.path());
        }
        std::ranges::sort(entries);
        for (const std::string& entry : entries) read(entry);
    }

    Problems& problems_;
    std::set<std::string> seen_;
    std::vector<Source> sources_;
};

}  // namespace

std::vector<Source> read_sources(std::span<const std::string> paths, Problems& problems) {
    Reader reader{problems};
    for (const std::string& path : paths) reader.read(path);
    return reader.take();
}

}  // namespace strake::content
