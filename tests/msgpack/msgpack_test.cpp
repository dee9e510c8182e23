#include <cmath>
#include <limits>
#include <optional>
#include <random>

#include <gmock/gmock.h>

#include <strake/failure.hpp>
#include <strake/msgpack.hpp>
#include <strake/yaml.hpp>

#include "support/paths.hpp"

namespace {
using namespace strake;
using ::testing::Contains;
using ::testing::HasSubstr;

std::string complaint(std::string_view bytes) {
    try {
        unpack(bytes);
    } catch (const Refusal& refusal) {
        EXPECT_EQ(refusal.code(), "malformed");
        return refusal.what();
    }
    return "";
}

Value random_value(std::mt19937_64& random, int depth) {
    const auto kind = static_cast<Kind>(random() % (depth > 0 ? 8 : 6));
    const std::size_t length = random() % (random() % 8 == 0 ? 300 : 40);
    Value container = kind == Kind::list ? Value::list() : Value::map();
    switch (kind) {
        case Kind::nil:
            return {};
        case Kind::boolean:
            return random() % 2 == 0;
        case Kind::integer:
            return static_cast<std::int64_t>(random()) >> (random() % 64);
        case Kind::real:
            return static_cast<double>(static_cast<std::int32_t>(random())) / 4;
        case Kind::text:
            return std::string(length, 'x') + "é";
        case Kind::bytes:
            return View::bytes(std::string(length, static_cast<char>(random())));
        case Kind::list:
            while (container.size() < length % 20) container.push(random_value(random, depth - 1));
            break;
        case Kind::map:
            for (std::size_t i = 0; i < length % 20; ++i) {
                container.set(random_value(random, 0), random_value(random, depth - 1));
            }
            break;
    }
    return container;
}

TEST(Msgpack, AnyValueComesBackEqual) {
    std::mt19937_64 random{1};
    for (int round = 0; round < 1000; ++round) {
        const Value value = random_value(random, 3);
        ASSERT_EQ(unpack(pack(value)), value) << to_json(value);
    }
}

TEST(Msgpack, AWholeRealStaysAReal) {
    EXPECT_EQ(to_hex(pack(2.0)), "cb4000000000000000");
    EXPECT_EQ(unpack(pack(2.0)).kind(), Kind::real);
    EXPECT_TRUE(std::signbit(unpack(pack(-0.0)).as_real()));
}

TEST(Msgpack, HeadersLetTheCallerPackTheItems) {
    std::string bytes;
    pack_map_header(1, bytes);
    pack("cell", bytes);
    pack_list_header(2, bytes);
    pack(3, bytes);
    pack(-4, bytes);
    EXPECT_EQ(to_json(unpack(bytes)), R"({"cell":[3,-4]})");
}

TEST(Msgpack, ValuesInARowAreTakenOneByOne) {
    const std::string bytes = pack(Value::list({1, Value::list()})) + pack({}) + pack("end");
    std::string_view rest = bytes;
    Arena arena;
    EXPECT_EQ(to_json(unpack_next(rest, arena)), "[1,[]]");
    EXPECT_TRUE(unpack_next(rest, arena).is_nil());
    EXPECT_EQ(unpack_next(rest, arena).as_text(), "end");
    EXPECT_THROW(unpack_next(rest, arena), Refusal);
}

TEST(Msgpack, BadInputIsRefusedWithItsCause) {
    EXPECT_THAT(complaint(""), HasSubstr("truncated"));
    EXPECT_THAT(complaint(from_hex("0102")), HasSubstr("trailing"));
    EXPECT_THAT(complaint(from_hex("a2c328")), HasSubstr("UTF-8"));
    EXPECT_THAT(complaint(from_hex("cb7ff8000000000000")), HasSubstr("not finite"));
    EXPECT_THAT(complaint(from_hex("ca7f800000")), HasSubstr("not finite"));
    EXPECT_THAT(complaint(from_hex("cf8000000000000000")), HasSubstr("2^63"));
    EXPECT_THAT(complaint(from_hex("d40100")), HasSubstr("extension"));
    EXPECT_THAT(complaint(from_hex("9201c1")), HasSubstr("offset 2"));
}

TEST(Msgpack, NestingIsLimited) {
    EXPECT_EQ(complaint(std::string(max_unpack_depth, '\x91') + '\x01'), "");
    EXPECT_THAT(complaint(std::string(max_unpack_depth + 1, '\x91') + '\x01'), HasSubstr("nested"));
}

TEST(Msgpack, EveryProperPrefixIsTruncated) {
    std::mt19937_64 random{2};
    for (int round = 0; round < 40; ++round) {
        const std::string bytes = pack(random_value(random, 1));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            ASSERT_THAT(complaint(bytes.substr(0, size)), HasSubstr("truncated"));
        }
    }
}

/// Counts what is asked of it.
struct Meter : strake_context {
    Meter() : strake_context{} {
        allocate = [](strake_context* context, std::size_t size) {
            auto& meter = *static_cast<Meter*>(context);
            meter.bytes += size;
            return meter.arena.allocate(size);
        };
    }
    Arena arena;
    std::size_t bytes = 0;
};

TEST(Msgpack, ClaimedSizesCostNoMemory) {
    std::string nested_claims;
    for (int level = 0; level < 30; ++level) nested_claims += from_hex("dc03e8");
    nested_claims.append(1000, '\0');
    for (const std::string& bytes :
         {from_hex("ddffffffff"), from_hex("dfffffffff"), from_hex("dbffffffff"), nested_claims}) {
        Meter meter;
        EXPECT_THROW(unpack(bytes, meter), Refusal);
        EXPECT_LE(meter.bytes, 2 * sizeof(strake_value) * bytes.size());
    }
}

TEST(Msgpack, DamagedBytesAreRefusedOrReadAsAValueThatRoundTrips) {
    std::mt19937_64 random{3};
    for (int round = 0; round < 3000; ++round) {
        std::string bytes = pack(random_value(random, 2));
        bytes[random() % bytes.size()] = static_cast<char>(random());
        if (!complaint(bytes).empty()) continue;
        const Value value = unpack(bytes);
        ASSERT_EQ(unpack(pack(value)), value) << to_hex(bytes);
    }
}

TEST(Msgpack, TrustedBytesGiveBackWhateverWasPacked) {
    Value value = Value::list({"\xff", std::numeric_limits<double>::infinity()});
    for (std::size_t level = 0; level < 2 * max_unpack_depth; ++level) value = Value::list({value});
    Arena arena;
    const std::string bytes = pack(value);
    EXPECT_EQ(unpack_trusted(bytes, arena), value);
    EXPECT_THROW(unpack_trusted(bytes.substr(0, bytes.size() - 1), arena), Refusal);
}

std::string from_dashed_hex(View text) {
    std::string hex{text.as_text()};
    std::erase(hex, '-');
    return from_hex(hex);
}

/// Empty for what Strake refuses by design: extensions and integers above 2^63 - 1.
std::optional<Value> expected_value(const YamlNode& test) {
    if (const YamlNode* binary = test.find("binary")) {
        return View::bytes(from_dashed_hex(binary->scalar));
    }
    if (const YamlNode* big = test.find("bignum")) {
        const std::string digits{big->scalar.as_text()};
        if (digits[0] != '-' && std::stoull(digits) >> 63U != 0) return std::nullopt;
        return std::stoll(digits);
    }
    if (test.find("ext") != nullptr || test.find("timestamp") != nullptr) return std::nullopt;
    return test.children.front().to_value();
}

void check_suite_case(const YamlNode& test) {
    SCOPED_TRACE(test.place);
    const std::optional<Value> expected = expected_value(test);
    std::vector<std::string> encodings;
    for (const YamlNode& hex : test.find("msgpack")->children) {
        const std::string& bytes = encodings.emplace_back(from_dashed_hex(hex.scalar));
        if (!expected) {
            EXPECT_NE(complaint(bytes), "");
        } else if (const Value value = unpack(bytes); value.kind() == Kind::real) {
            EXPECT_EQ(value.as_real(), expected->as_real());
        } else {
            EXPECT_EQ(value, *expected);
        }
    }
    if (expected) {
        EXPECT_THAT(encodings, Contains(pack(*expected)));
    }
}

TEST(Msgpack, AgreesWithThePublicTestSuite) {
    const std::string path = support::shared_data("msgpack/dist/msgpack-test-suite.json");
    if (path.empty()) GTEST_SKIP() << "the public test files are absent";
    int values = 0;
    const YamlNode suite = read_yaml(path);
    for (const YamlNode& group : suite.children) {
        for (const YamlNode& test : group.children) {
            check_suite_case(test);
            ++values;
        }
    }
    EXPECT_EQ(values, 85);
}

}  // namespace
