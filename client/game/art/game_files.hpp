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

/// Passes each distinct message on once, made printable. After `limit` of them it falls silent.
class Warnings {
public:
    using Sink = std::function<void(const std::string&)>;
    static constexpr std::size_t limit = 1000;

    /// With no sink, they go to the standard error.
    explicit Warnings(Sink sink = {});
    void warn(std::string_view message);
    const std::set<std::string>& given() const { return given_; }

private:
    Sink sink_;
    std::set<std::string> given_;
};

/// One folder. Paths are relative to it, with `/`; none leads out of it, by `..` or by a link.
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
    /// The paths, sorted, of the files at any depth below `under` whose names end with `suffix`.
    std::vector<std::string> list(std::string_view under, std::string_view suffix) const;
    /// The path of what `file` refers to as `relative`: `maps/a.tmx` and `../b.png` give `b.png`.
    static std::string beside(std::string_view file, std::string_view relative);

private:
    /// Empty unless it exists, inside.
    std::string locate(std::string_view path) const;

    std::string folder_;
};

}  // namespace strake::game
