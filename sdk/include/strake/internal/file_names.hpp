// Paths and folders as people on Windows and macOS leave them.
#pragma once

#include <string>
#include <string_view>

namespace strake {

/// With `/` for each `\`.
std::string with_slashes(std::string_view path);

/// What a path that was written in a file of `folder` names; it may be absolute, or have `\` for
/// `/`. Refuses one with a drive letter, with `bad_path`.
std::string path_from(std::string_view folder, std::string_view written);

/// In any letter case. `ending` is in lower case.
bool has_ending(std::string_view name, std::string_view ending);

/// Whether this name in a folder is hidden, or is what a file manager or an editor leaves behind.
bool is_clutter(std::string_view name);

/// For a message about a path that does not exist: "; did you mean ...", if it does with another
/// letter case or encoding of accents, which other systems overlook, or with `.txt` added. Else "".
std::string hint_on_absent(const std::string& path);

/// An absolute path as a user would type it in a shell here: relative if it lies below the working
/// folder, and quoted if need be.
std::string as_typed(std::string_view path);

}  // namespace strake
