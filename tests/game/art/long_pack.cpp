// Serves a language pack of any size: that of the language `N-M` has N pieces of M bytes.
#include <strake/api/content/texts.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(long_pack, module) {
    using namespace strake;
    using networking::Connection;
    const auto& filler = module.keep<std::string>(std::size_t{1} << 20U, 'x');
    module.provide(content::packs,
                   [](Job&, Connection) { return std::vector<content::PackInfo>(1); });
    module.provide(content::pack, [&filler](Job&, Connection,
                                            std::optional<std::string_view> language,
                                            std::optional<std::int64_t> offset) {
        const std::string name{language.value_or("1-1")};
        const std::size_t bytes = std::stoul(name.substr(name.find('-') + 1));
        content::PackPiece piece{name, "", {{"", std::string_view{filler}.substr(0, bytes)}}, {}};
        const std::int64_t next = offset.value_or(0) + 1;
        if (next < std::stoi(name)) piece.next = next;
        return piece;
    });
}
