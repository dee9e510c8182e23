#include <gmock/gmock.h>

#include <strake/api/content/texts.hpp>

#include "shelf.hpp"

namespace strake::testing {
namespace {

class Texts : public Shelf {
public:
    std::string text(std::string_view key, View language) {
        return ask("content.text", {{"key", key}, {"language", language}});
    }
    /// As a client that has not logged in calls it.
    Value piece(std::string_view language, View offset) {
        return world->run([&](Job& job) -> Value {
            const std::array args{to_value(networking::Connection{7}), Value{language}};
            const std::array raw{args[0].raw(), args[1].raw(), offset.raw()};
            return job.call(content::pack.name, raw, Caller::client);
        });
    }
};

TEST_F(Texts, FallBackAlongTheirChainToTheDefault) {
    folder.write("content/more.yaml", "content.texts: {de: {b: B-de}, de_AT: {c: C-at}}");
    start(R"(
content.languages: {gsw: {fallback: de-AT}}
content.texts:
  en: {a: A, b: B, c: C, coin: {name: Coin}}
  gsw: {a: Ä}
)");
    const std::vector<std::array<std::string_view, 3>> cases{
        {"a", "gsw", "Ä"},      {"c", "gsw", "C-at"}, {"b", "gsw", "B-de"},
        {"b", "DE-ch", "B-de"}, {"a", "de-at", "A"},  {"c", "de", "C"},
        {"b", "fr", "B"},       {"b", "../x\n", "B"}, {"coin.name", "gsw", "Coin"}};
    for (const auto& [key, language, expected] : cases) {
        EXPECT_EQ(text(key, language), to_json(expected)) << key << " in " << language;
    }
    EXPECT_EQ(text("d", {}), "unknown_text: no text 'd' in 'en' or its fallbacks");
    world->admin("modules.configure",
                 {{"name", "content"}, {"settings", Value::map({{"language", "de"}})}});
    EXPECT_EQ(text("b", "fr"), R"("B-de")");
}

TEST_F(Texts, AreCheckedWithTheRestOfContent) {
    folder.write("content/more.yaml", cat("content.texts:\n  en: {a: again}\n  fr:\n    long: ",
                                          std::string(16'385, 'x')));
    expect_errors(R"(content.languages:
  cs: {fallback: sk}
  sk: {fallback: cs}
  uk: {fallback: rus}
content.texts:
  en: {a: A, year: 1999}
  not a tag: {}
)",
                  {"game.yaml:2:8: fallback cycle: cs -> sk -> cs", "game.yaml:3:8: fallback cycle",
                   "game.yaml:4:8: no language 'rus' to fall back on",
                   "game.yaml:6:14: 'year' takes text, not int; put it in quotes",
                   "game.yaml:7:3: 'not a tag' is no language tag",
                   "more.yaml:2:8: text 'a' is already given at",
                   "more.yaml:4:5: 'long' has more than 16384 bytes"});
}

TEST_F(Texts, ReachAClientInBoundedPiecesOfOneVersion) {
    std::string game = "content.texts:\n  de: {k7: sieben}\n  en:\n";
    for (int n = 0; n < 100; ++n) game += cat("    k", n, ": ", std::string(1000, 'x'), "\n");
    start(game);
    const Value version = piece("de", {})["version"];
    Value all = Value::map();
    int pieces = 0;
    for (Value offset = 0; !offset.is_nil() && pieces < 10; ++pieces) {
        const Value part = piece("de-AT", offset);
        EXPECT_EQ(part["version"], version);
        EXPECT_LT(to_json(part["texts"]).size(), content::max_piece_bytes + 100);
        for (const auto [key, value] : part["texts"].entries()) all.set(key, value);
        offset = part["next"];
    }
    EXPECT_EQ(pieces, 4);
    EXPECT_EQ(all.size(), 100U);
    EXPECT_EQ(all["k7"].as_text(), "sieben");
    EXPECT_EQ(refusal_code([&] { piece("de", -1); }), "bad_offset");
    EXPECT_EQ(refusal_code([&] { piece("de", 101); }), "bad_offset");

    EXPECT_EQ(reload(game), "");
    EXPECT_EQ(piece("de", {})["version"], version);
    EXPECT_EQ(reload(game + "    more: text\n"), "");
    const auto packs =
        world->run([](Job& job) { return job.call(content::packs, networking::Connection{7}); });
    ASSERT_EQ(packs.size(), 2U);
    EXPECT_EQ(packs[0].language, "en");
    EXPECT_EQ(packs[1].count, 101);
    EXPECT_NE(packs[1].version, version.as_text());
}

}  // namespace
}  // namespace strake::testing
