#include "shelf.hpp"

#include <cstdio>
#include <filesystem>
#include <set>

#include <fcntl.h>
#include <unistd.h>

#include <strake/msgpack.hpp>

namespace strake::updater {
namespace {
constexpr std::string_view catalogue_name = "catalogue";
constexpr std::size_t max_catalogue_size = std::size_t{1} << 20U;
}  // namespace

Shelf::Shelf(const std::string& path) : path_(path), folder_(release::Folder::make(path)) {}

Catalogue Shelf::catalogue() const {
    try {
        return decode<Catalogue>(
            unpack(read_file(cat(path_, "/", catalogue_name), max_catalogue_size)));
    } catch (const Refusal&) {
        return {};
    }
}

Descriptor Shelf::open(const Bytes& hash) const {
    return hash.data.size() == release::hash_size ? folder_.open(to_hex(hash.data)) : Descriptor{};
}

release::File Shelf::add(const Descriptor& source, const release::Progress& progress) const {
    release::File file{{}, release::size_of(source), release::hash_of(source, progress)};
    if (release::matches(open(file.hash), file, progress)) return file;

    const std::string draft = cat(path_, "/draft");
    const Descriptor copy{::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644)};
    release::require_written(static_cast<bool>(copy), draft);
    // The source may have changed since it was hashed; the copy is named for what it holds.
    file.hash = release::hash_of(source, progress, copy);
    file.size = release::size_of(copy);
    const std::string name = cat(path_, "/", to_hex(file.hash.data));
    release::require_written(
        ::fsync(copy.get()) == 0 && std::rename(draft.c_str(), name.c_str()) == 0, name);
    return file;
}

Bytes Shelf::add(std::string_view bytes) const {
    Bytes hash = release::hash_of(bytes);
    write_file(cat(path_, "/", to_hex(hash.data)), bytes);
    return hash;
}

void Shelf::replace(const Catalogue& catalogue) const {
    // The files' names reach the disk before anything refers to them.
    release::require_written(::fsync(folder_.descriptor()) == 0, path_);
    write_file(cat(path_, "/", catalogue_name), pack(to_value(catalogue)));
}

void Shelf::sweep() const {
    const Catalogue present = catalogue();
    std::set<std::string> needed{std::string{catalogue_name}};
    for (const auto* manifests : {&present.manifests, &present.earlier_manifests}) {
        for (const Bytes& hash : *manifests) {
            const std::string name = to_hex(hash.data);
            try {
                const auto bytes = read_file(cat(path_, "/", name), release::max_manifest_size);
                for (const release::File& file : release::unpack_manifest(bytes)) {
                    needed.insert(to_hex(file.hash.data));
                }
                needed.insert(name);
            } catch (const Refusal&) {
                // What the latest release needs is unknown, so all stays.
                if (manifests == &present.manifests) return;
            }
        }
    }
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator{path_, ignored}) {
        if (!needed.contains(entry.path().filename())) ::unlink(entry.path().c_str());
    }
}

}  // namespace strake::updater
