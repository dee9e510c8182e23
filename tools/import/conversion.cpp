#include "conversion.hpp"

#include "content_files.hpp"
#include "references.hpp"
#include "server_file.hpp"
#include "tmx_file.hpp"

namespace strake::importer {

Conversion convert(const std::filesystem::path& root) {
    constexpr std::size_t lines_shown_per_topic = 40;
    Report report;
    const Game game{root, report};
    const GameProperties properties{game, report};
    note_references(game, report);
    std::vector<Scene> scenes = scenes_of(game, properties, report);
    drop_dangling_exits(scenes, report);
    Files files;
    const std::string language = add_content_files(files, game, properties, scenes, report);
    report.refuse_errors();
    add_map_files(files, scenes);
    files["server.yaml"] = server_file(game, scenes, language);
    files["left_out.txt"] = report.text();

    std::vector<std::string> counts;
    counts.reserve(all_sorts.size());
    for (const Sort sort : all_sorts) {
        const std::size_t count = game.all(sort).size();
        counts.push_back(cat(count, " ", type_of(sort), count == 1 ? "" : "s"));
    }
    return {std::move(files), cat(report.text(lines_shown_per_topic), "Imported the prototypes of ",
                                  join(counts, ", "))};
}

}  // namespace strake::importer
