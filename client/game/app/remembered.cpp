#include "game/app/remembered.hpp"

#include <filesystem>

#include <strake/files.hpp>
#include <strake/msgpack.hpp>

namespace strake::game {

Remembered Remembered::read(const std::string& path) {
    try {
        return decode<Remembered>(unpack(read_file(path, 4096)));
    } catch (const Refusal&) {
        return {};
    }
}

void Remembered::write(const std::string& path) const {
    std::error_code reported_below;
    std::filesystem::create_directories(std::filesystem::path{path}.parent_path(), reported_below);
    write_file(path, pack(to_value(*this)), 0600);
}

}  // namespace strake::game
