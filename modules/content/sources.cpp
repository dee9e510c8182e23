#include "sources.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/text_file.hpp>

namespace strake::content {
namespace {

namespace fs = std::filesystem;

/// Of all paths together. Folders count as files.
constexpr std::size_t max_content_files = 20'000;
constexpr std::size_t max_content_bytes = std::size_t{64} << 20U;

std::vector<std::string> content_in(const fs::path& folder, const Host& host) {
    std::vector<std::string> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
        const std::string name = entry.path().filename();
        if (is_clutter(name)) continue;
        if (has_ending(name, ".yaml") || has_ending(name, ".yml") || entry.is_directory()) {
            entries.push_back(entry.path());
        } else if (has_ending(name, ".yaml.txt") || has_ending(name, ".yml.txt")) {
            host.warn(printable(entry.path().native()), " is not read; take '.txt' off its name");
        }
    }
    std::ranges::sort(entries);
    return entries;
}

/// A zero byte means UTF-16, in which the names are spelled otherwise.
bool may_declare(std::string_view bytes) {
    constexpr std::array signs{enums_section, types_section, properties_section,
                               std::string_view{"\0", 1}};
    return std::ranges::any_of(
        signs, [&](std::string_view sign) { return bytes.find(sign) != std::string_view::npos; });
}

struct Gathered {
    bool is_too_much() const {
        return seen.size() > max_content_files || bytes > max_content_bytes;
    }

    std::set<std::string> seen;
    Value files = Value::list();
    std::size_t bytes = 0;
};

void read_path(const std::string& path, Gathered& gathered, Problems& problems, const Host& host) {
    try {
        // Also ends a loop of links.
        if (gathered.is_too_much() || !gathered.seen.insert(fs::canonical(path)).second) return;
        if (fs::is_directory(path)) {
            for (const std::string& entry : content_in(path, host)) {
                read_path(entry, gathered, problems, host);
            }
        } else {
            const std::string bytes = read_file(path, max_yaml_bytes);
            gathered.bytes += bytes.size();
            gathered.files.push(Value::list({View::bytes(path), View::bytes(bytes)}));
        }
    } catch (const fs::filesystem_error& cause) {
        problems.add(path, "cannot read it: ", cause.code().message(), hint_on_absent(path));
    } catch (const Refusal& cause) {
        problems.add_placed(cause.what());
    }
}

}  // namespace

Value read_content_files(std::span<const std::string> paths, Problems& problems, const Host& host) {
    Gathered gathered;
    for (const std::string& path : paths) {
        read_path(path, gathered, problems, host);
        if (!gathered.is_too_much()) continue;
        problems.add(path, "content may have ", max_content_files, " files and folders, and ",
                     max_content_bytes >> 20U, " MiB");
        return Value::list();
    }
    return std::move(gathered.files);
}

Sources::Sources(View files, Problems& problems) : problems_(problems) {
    files_.reserve(files.size());
    for (const View file : files.items()) {
        files_.push_back({std::string{file.at(0).as_bytes()}, std::string{file.at(1).as_bytes()}});
    }
}

void Sources::parse_declarations() {
    for (Source& source : files_) {
        if (source.bytes && may_declare(*source.bytes)) parse(source);
    }
}

void Sources::parse_all() {
    for (Source& source : files_) parse(source);
}

void Sources::parse(Source& source) {
    if (!source.bytes) return;
    SalvagedYaml saved = salvage_yaml(*source.bytes, source.path);
    source.bytes.reset();
    for (const std::string& error : saved.errors) problems_.add_placed(error);
    lost_.insert(saved.lost.begin(), saved.lost.end());
    if (saved.root.kind != Kind::map && saved.root.kind != Kind::nil) {
        problems_.add(saved.root.place, "a content file is a map from names to prototypes");
        return;
    }
    source.root = std::move(saved.root);
    const std::array known{std::string{enums_section}, std::string{types_section},
                           std::string{properties_section}, std::string{languages_section},
                           std::string{texts_section}};
    for (const YamlNode& entry : source.root.children) {
        if (!entry.key.starts_with(section_prefix)) continue;
        if (std::ranges::find(known, entry.key) != known.end()) continue;
        problems_.add(entry.place, "unknown section '", entry.key, "'",
                      problems_.choices(entry.key, known));
    }
}

std::vector<const YamlNode*> Sources::section(std::string_view name) const {
    std::vector<const YamlNode*> entries;
    for (const Source& source : files_) {
        for (const YamlNode& top : source.root.children) {
            if (top.key != name || !problems_.expect_map(top, "of names")) continue;
            for (const YamlNode& entry : top.children) entries.push_back(&entry);
        }
    }
    return entries;
}

std::span<const YamlNode> one_or_many(const YamlNode& node) {
    if (node.kind == Kind::list) return node.children;
    return {&node, 1};
}

std::string name_in(const YamlNode& node) {
    return node.kind == Kind::text ? std::string{node.scalar.as_text()} : to_json(node.to_value());
}

}  // namespace strake::content
