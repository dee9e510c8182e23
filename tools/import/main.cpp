// strake-import: converts another engine's game into Strake's files.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <vector>

#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/text.hpp>

#include "conversion.hpp"

namespace strake::importer {
namespace {

constexpr std::string_view usage = "Usage: strake-import fonline ROOT OUT\n";
constexpr std::string_view help = R"(
Converts the maps and prototypes of a FOnline game into Tiled maps, YAML content and
OUT/server.yaml, and lists what it left out in OUT/left_out.txt.

  ROOT       The game's folder. Its .fomap, .foitem, .focr, .foloc and .fopro files are read
  OUT        A new or empty folder. If the import fails, nothing is written
  --help     Show this text
  --version  Show the version

Exit codes: 0 done, 1 refused or failed, 2 bad usage.
)";

void print(std::FILE* stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

void import_fonline(const std::filesystem::path& root, const std::filesystem::path& out) {
    check_unused(out);
    const Conversion done = convert(root);
    publish(done.files, out);
    print(stdout, cat(done.summary, ".\nAll that was left out is listed in ",
                      (out / "left_out.txt").string(), ".\nTo serve the game: strake run ",
                      as_typed((out / "server.yaml").string()), "\n"));
}

/// Empty if there is none.
std::string usage_error(const std::vector<std::string>& words) {
    for (const std::string& word : words) {
        if (word.starts_with('-')) return cat("unknown option '", word, "'");
    }
    if (words.empty()) return "name a format, the game's folder and a folder to write";
    if (words[0] != "fonline")
        return cat("unknown format '", words[0], "'; only 'fonline' is known");
    if (words.size() != 3 || words[1].empty() || words[2].empty())
        return "expected two folders, ROOT and OUT";
    return "";
}

int run(const std::vector<std::string>& words) {
    const auto has = [&](const char* option) { return std::ranges::count(words, option) > 0; };
    if (has("--help") || has("-h")) {
        print(stdout, cat(usage, help));
    } else if (has("--version")) {
        print(stdout, "strake-import " STRAKE_VERSION "\n");
    } else if (const std::string why = usage_error(words); !why.empty()) {
        print(stderr, cat("strake-import: ", printable(why), "\n", usage));
        return 2;
    } else {
        import_fonline(words[1], words[2]);
    }
    return 0;
}

}  // namespace
}  // namespace strake::importer

int main(int count, char** arguments) {
    // A limit on file sizes should fail the write, which is undone, and not end the process.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return strake::importer::run({arguments + 1, arguments + count});
    } catch (const std::filesystem::filesystem_error& cause) {
        std::fprintf(stderr, "strake-import: %s: %s\n", cause.path1().c_str(),
                     cause.code().message().c_str());
    } catch (const std::exception& cause) {
        std::fprintf(stderr, "strake-import: %s\n", cause.what());
    }
    return 1;
}
