#include <strake/endpoint.hpp>
#include <strake/files.hpp>

namespace strake::wire {
namespace {
constexpr std::size_t max_endpoint_file_size = 1024;
}  // namespace

std::string Endpoint::path_in(const std::string& data_folder) {
    return cat(data_folder, "/endpoint");
}

Endpoint Endpoint::read(const std::string& data_folder) {
    try {
        const std::string file = read_file(path_in(data_folder), max_endpoint_file_size);
        const std::string line = file.substr(0, file.find('\n'));
        const std::size_t space = line.find(' ');
        return {tcp::Address::parse(line.substr(0, space)),
                noise::Key::from(from_hex(line.substr(space + 1)))};
    } catch (const Refusal& cause) {
        refuse("unreachable", "no server is listening for ", data_folder, " (", cause.what(),
               "); start one, or name its data folder");
    }
}

void Endpoint::write(const std::string& data_folder) const {
    write_file(path_in(data_folder), cat(address.text(), " ", to_hex(key.bytes()), "\n"));
}

}  // namespace strake::wire
