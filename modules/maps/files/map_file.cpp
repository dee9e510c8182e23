#include "map_file.hpp"

#include <strake/files.hpp>
#include <strake/text_file.hpp>

#include "interpreter.hpp"
#include "limits.hpp"
#include "plain_grid.hpp"

namespace strake::map_files {

MapData read_map_file(const std::string& path, const Conventions& conventions) {
    const std::string bytes = read_file(path, max_bytes);
    std::string text = decode_text(bytes, path, "bad_map");
    const std::string_view content = trimmed(text);
    if (!content.empty() && !content.starts_with('<') && !content.starts_with('{')) {
        return read_plain_grid(path, text);
    }
    const Document document{path, std::move(text)};
    try {
        return interpret(read_tiled(document, max_bytes - bytes.size()), conventions);
    } catch (const Refusal& cause) {
        if (cause.code() == "bad_map") throw;
        refuse("bad_map", path, ": ", cause.what());
    }
}

}  // namespace strake::map_files
