#include <gtest/gtest.h>

#include <strake/internal/source_map.hpp>

namespace {
using strake::SourceMap;

TEST(SourceMap, LeadsToTheFirstSourceLineOfEachLine) {
    // Line 1 is not mapped. Line 2 starts at a.ts:3 and goes on to a.ts:20, line 3 goes back to
    // a.ts:19, and line 4 has a bare column before b.ts:1.
    const SourceMap map{"game/out/a.js", R"({"version":3,"sourceRoot":"",)"
                                         R"("sources":["../src/a.ts","b.ts"],)"
                                         R"("mappings":";AAEA,IAiBAC;AADA;A,CClBA"})"};
    EXPECT_EQ(map.place(1), "game/out/a.js:1");
    EXPECT_EQ(map.place(2), "game/src/a.ts:3");
    EXPECT_EQ(map.place(3), "game/src/a.ts:19");
    EXPECT_EQ(map.place(4), "game/out/b.ts:1");
    EXPECT_EQ(map.place(5), "game/out/a.js:5");
    EXPECT_EQ(map.place(0), "game/out/a.js:0");
}

TEST(SourceMap, OneThatMakesNoSenseLeavesTheScriptsOwnLines) {
    for (const char* text :
         {"", "{", "[]", R"({"sources":["a.ts"]})", R"({"sources":[],"mappings":"AAAA"})",
          R"({"sources":["a.ts"],"mappings":"AAFA"})",
          R"({"sources":["a.ts"],"mappings":"AAAA;AA"})",
          R"({"sources":["a.ts"],"mappings":"AAAA;!"})",
          R"({"sources":["a.ts"],"mappings":"AAggggggggggggggggBA"})"}) {
        EXPECT_EQ(SourceMap("a.js", text).place(1), "a.js:1") << text;
    }
}

}  // namespace
