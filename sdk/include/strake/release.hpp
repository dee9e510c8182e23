// The files that a server publishes and a client installs. Link strake::release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/codec.hpp>
#include <strake/files.hpp>

namespace strake::release {

inline constexpr std::size_t max_path_size = 512;

struct File {
    std::string path;
    std::int64_t size = 0;
    /// SHA-256.
    Bytes hash;

    static constexpr auto fields = std::tuple{
        Field{"path", &File::path}, Field{"size", &File::size}, Field{"hash", &File::hash}};
};

/// Whether it is UTF-8 names joined by '/', none of them empty or starting with a dot, with no
/// backslash or control character.
bool is_valid_path(std::string_view path);

/// A folder that no path and no symbolic link leads out of. The folder itself may be a link.
class Folder {
public:
    /// Refuses with `unreadable`.
    explicit Folder(const std::string& path);

    int descriptor() const { return root_.get(); }
    /// Opens a regular file for reading; empty if there is none. Refuses with `bad_path`.
    Descriptor open(std::string_view path) const;
    /// Opens the folder in which `path` belongs, making it if need be. Refuses with `bad_path` or
    /// `unwritable`.
    Descriptor make_parent(std::string_view path) const;

private:
    Descriptor open_parent(std::string_view path, bool make) const;

    Descriptor root_;
};

/// The last name of a path.
std::string file_name(std::string_view path);
/// Fewer than `size` bytes only at the file's end. Refuses with `unreadable`; likewise `hash_of`.
std::string read_at(const Descriptor& file, std::int64_t offset, std::size_t size);
Bytes hash_of(const Descriptor& file);

}  // namespace strake::release
