// The game's files, and the warnings about them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace strake::game {

/// Passes each distinct message on once, made printable. After `limit` of them it says that it
/// falls silent.
class Warnings {
public:
    using Sink = std::function<void(const std::string&)>;
    static constexpr std::size_t limit = 1000;

    /// With no sink, they go to the standard error.
    explicit Warnings(Sink sink = {});
    void warn(std::string_view message);
    /// What is still wrong will be said again.
    void forget() { given_.clear(); }
    const std::set<std::string>& given() const { return given_; }

private:
    Sink sink_;
    std::set<std::string> given_;
};

/// One folder. Paths are relative to it, with `/` or `\`; none leads out of it, by `..` or by a
/// link.
class GameFiles {
public:
    static constexpr std::size_t max_bytes = std::size_t{64} << 20U;

    GameFiles() = default;
    /// If `folder` is a link, as the updater's `current` is, this keeps to where it points now.
    /// One that is absent, or "", has no files.
    explicit GameFiles(const std::string& folder);

    /// Absolute, or empty.
    const std::string& folder() const { return folder_; }
    bool has(std::string_view path) const;
    /// Nothing if it is absent, outside, unreadable or over `max_bytes`.
    std::optional<std::string> read(std::string_view path) const;
    /// What to add to a warning that it is absent: the name that may have been meant, or "".
    std::string hint_on(std::string_view path) const;
    /// The paths, sorted, of the files at any depth below `under` whose names end with `suffix`, in
    /// any letter case. Clutter is left out.
    std::vector<std::string> list(std::string_view under, std::string_view suffix) const;
    /// A warning for a path that `read` gives nothing for. `kind` is such as "image".
    std::string why_unread(std::string_view path, std::string_view kind) const;

private:
    /// Empty unless it exists, inside.
    std::string locate(std::string_view path) const;

    std::string folder_;
};

}  // namespace strake::game
