#include <random>

#include <gtest/gtest.h>

#include <strake/msgpack.hpp>
#include <strake/tcp.hpp>

namespace {
using namespace strake;
using namespace strake::wire;

constexpr std::size_t no_limit = 1U << 30U;

Value random_value(std::mt19937& random, int depth) {
    const std::array<std::size_t, 6> sizes{0, 3, 20, 40, 300, 70'000};
    const std::size_t size = sizes.at(random() % (depth == 0 ? 6 : 4));
    const auto number = static_cast<std::int64_t>(std::uint64_t{random()} << (random() % 32));
    switch (random() % (depth < 2 ? 8 : 6)) {
        case 0:
            return size == 0 ? Value{} : Value{size == 3};
        case 1:
            return number >> (random() % 48);
        case 2:
            return -(number >> (random() % 48));
        case 3:
            return static_cast<double>(number % 1000) + 0.1;
        case 4:
            return std::string(size, 'x');
        case 5:
            return View::bytes(std::string(size, '\xdc'));
        case 6: {
            Value list = Value::list();
            for (std::size_t i = 0; i < size; ++i) {
                list.push(size > 40 ? Value{i} : random_value(random, depth + 1));
            }
            return list;
        }
        default: {
            Value map = Value::map();
            for (std::size_t i = 0; i < size; ++i) {
                map.set(i, size > 40 ? Value{i} : random_value(random, depth + 1));
            }
            return map;
        }
    }
}

std::vector<std::string> drain(Stream& stream) {
    std::vector<std::string> messages;
    do {
        while (const auto message = stream.take_message(no_limit)) messages.emplace_back(*message);
    } while (stream.open_frame());
    return messages;
}

TEST(Stream, DeliversMessagesHoweverTheBytesAreCutAndHandedOver) {
    std::mt19937 random{7};
    Stream sender;
    std::vector<std::string> sent;
    for (int i = 0; i < 200; ++i) {
        sent.push_back(pack(random_value(random, 0)));
        sender.queued += sent.back();
        if (random() % 4 == 0) sender.seal();
    }
    sender.seal();

    Stream receiver;
    std::vector<std::string> got;
    while (!sender.unsent.empty()) {
        const std::size_t longest = random() % 2 == 0 ? 4 : 20'000;
        const std::string_view part = sender.unsent.view().substr(0, 1 + (random() % longest));
        receiver.received.append(part);
        sender.unsent.consume(part.size());
        std::ranges::move(drain(receiver), std::back_inserter(got));
        if (random() % 8 == 0) receiver = decode<Stream>(to_value(receiver));
    }
    EXPECT_TRUE(got == sent);
}

TEST(Stream, SmallMessagesShareAFrame) {
    Stream stream;
    for (int i = 0; i < 100; ++i) write(stream.queued, Tag::leave, {i});
    stream.seal();
    EXPECT_EQ(stream.unsent.size(), 2 + (100 * 3) + noise::tag_size);
}

TEST(Splitter, FindsTheEndOfAValueThatComesByteByByte) {
    std::mt19937 random{11};
    for (int i = 0; i < 200; ++i) {
        const std::string value = pack(random_value(random, 1));
        const std::string more = value + "\x01";
        Splitter splitter;
        for (std::size_t size = 0; size < value.size(); ++size) {
            ASSERT_EQ(splitter.measure(std::string_view{more}.substr(0, size), no_limit), 0U);
        }
        ASSERT_EQ(splitter.measure(more, no_limit), value.size());
    }
}

TEST(Splitter, RefusesFiveBytesThatClaimBillions) {
    for (const char kind : {'\xdd', '\xdf', '\xdb', '\xc6'}) {
        EXPECT_THROW(Splitter{}.measure(cat(kind, "\xff\xff\xff\xff"), 1024), Refusal);
    }
}

TEST(Address, ReadsWhatItWritesAndRefusesTheRest) {
    for (const char* text : {"127.0.0.1:7450", "[::1]:1", "localhost:65535"}) {
        EXPECT_EQ(tcp::Address::parse(text).text(), text);
    }
    for (const char* text : {"", "host", "host:", ":80", "host:0", "host:65536", "host:8x"}) {
        EXPECT_THROW(tcp::Address::parse(text), Refusal) << text;
    }
}

}  // namespace
