// A release's files on disk, on either side. Link strake::release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <strake/files.hpp>
#include <strake/release.hpp>

namespace strake::release {

/// A folder that no path and no symbolic link leads out of. The folder itself may be a link.
class Folder {
public:
    /// Refuses with `unreadable`.
    explicit Folder(const std::string& path);
    /// Makes it first if need be. Refuses with `unwritable`.
    static Folder make(const std::string& path);

    int descriptor() const { return root_.get(); }
    /// Opens a regular file for reading; empty if there is none. Refuses with `bad_path`.
    Descriptor open(std::string_view path) const;
    /// Opens the folder in which `path` belongs, making it if need be. Refuses with `bad_path` or
    /// `unwritable`.
    Descriptor make_parent(std::string_view path) const;
    /// Keeps other holders out, in this process too, until the result is closed. Refuses with
    /// `busy`.
    Descriptor lock() const;

private:
    Descriptor open_parent(std::string_view path, bool make) const;

    Descriptor root_;
};

/// Called between the blocks of a long read. It gives up by throwing.
using Progress = std::function<void()>;

/// The last name of a path.
std::string file_name(std::string_view path);
/// Refuses with `unwritable`, giving the cause in `errno`, unless `done`.
void require_written(bool done, std::string_view what);

/// -1 for an empty descriptor.
std::int64_t size_of(const Descriptor& file);
/// Fewer than `size` bytes only at the file's end. Refuses with `unreadable`.
std::string read_at(const Descriptor& file, std::int64_t offset, std::size_t size);
/// Refuses with `unwritable`.
void write_at(const Descriptor& file, std::int64_t offset, std::string_view bytes);
/// Of the whole file. With `copy`, it also writes there the very bytes that it hashed.
Bytes hash_of(const Descriptor& file, const Progress& progress, const Descriptor& copy = {});
/// Whether the file is open and has these bytes.
bool matches(const Descriptor& file, const File& wanted, const Progress& progress);

}  // namespace strake::release
