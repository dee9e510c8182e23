// Finds and reads content files.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <strake/host.hpp>
#include <strake/yaml.hpp>

#include "problems.hpp"

namespace strake::content {

/// Top-level keys that start so are sections; all others name prototypes.
inline constexpr std::string_view section_prefix = "content.";
inline constexpr std::string_view enums_section = "content.enums";
inline constexpr std::string_view types_section = "content.types";
inline constexpr std::string_view properties_section = "content.properties";
inline constexpr std::string_view languages_section = "content.languages";
inline constexpr std::string_view texts_section = "content.texts";

/// The kernel's limit.
inline constexpr std::size_t max_name_bytes = 200;

struct Source {
    std::string path;
    /// Until it is parsed.
    std::optional<std::string> bytes;
    YamlNode root{};
};

/// A list of `[path, bytes]`. Each of `paths` is a file, or a folder that is searched at any depth
/// for `.yaml` and `.yml` files in name order, hidden ones aside. A file that is reached twice is
/// read once. One that Notepad has given a further `.txt` is a warning.
Value read_content_files(std::span<const std::string> paths, Problems& problems, const Host& host);

/// All files are read at one moment, but most are parsed later: the module's body needs only the
/// declarations, and it also runs in a trial process that must be quick.
class Sources {
public:
    /// `files` is from `read_content_files`.
    Sources(View files, Problems& problems);

    /// At least those that have enums, types or properties.
    void parse_declarations();
    void parse_all();

    const std::vector<Source>& files() const { return files_; }
    /// The entries of a section in all parsed files. Checks its shape, so ask once.
    std::vector<const YamlNode*> section(std::string_view name) const;
    /// Whether a syntax error hides this top-level key, so that nothing should be blamed for naming
    /// what it defines.
    bool is_lost(std::string_view key) const { return lost_.contains(key); }

private:
    void parse(Source& source);

    Problems& problems_;
    std::vector<Source> files_;
    std::set<std::string, std::less<>> lost_;
};

/// The items of a list, or else the node itself.
std::span<const YamlNode> one_or_many(const YamlNode& node);
/// Text as it is, and anything else as JSON, since a name may look like a number.
std::string name_in(const YamlNode& node);

}  // namespace strake::content
