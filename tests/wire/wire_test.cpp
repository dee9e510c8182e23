#include <deque>
#include <random>

#include <gtest/gtest.h>

#include <strake/internal/udp.hpp>
#include <strake/msgpack.hpp>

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

TEST(Stream, CarriesMessagesOverWebSocketBothWaysHoweverItIsCut) {
    std::mt19937 random{3};
    std::array<Stream, 2> ends;
    ends[0].framing = Framing::websocket_client;
    ends[1].framing = Framing::websocket_server;
    for (std::size_t round = 0; round < 120; ++round) {
        Stream& sender = ends.at(round % 2);
        Stream& receiver = ends.at(1 - (round % 2));
        const std::string sent =
            pack(round < 20 ? Value{std::string(100 + round, 'x')} : random_value(random, 0));
        sender.queued = sent;
        sender.seal();
        std::vector<std::string> got;
        while (!sender.unsent.empty()) {
            const std::size_t longest = random() % 2 == 0 ? 3 : 20'000;
            const std::string_view part = sender.unsent.view().substr(0, 1 + (random() % longest));
            receiver.received.append(part);
            sender.unsent.consume(part.size());
            std::ranges::move(drain(receiver), std::back_inserter(got));
        }
        ASSERT_TRUE(got == std::vector{sent});
    }
}

struct LineEnd {
    udp::Line line;
    Stream stream;
    std::deque<std::string> on_the_way;
    std::string sent;
};

TEST(Line, DeliversEachByteOnceHoweverOftenItIsResumed) {
    std::mt19937 random{9};
    std::array<LineEnd, 2> ends;
    for (LineEnd& end : ends) {
        // Packets carry only the low 32 bits of an offset.
        end.line.acknowledged = end.line.received = end.line.reported = (1LL << 32) - 100'000;
    }
    for (int step = 0; step < 3000; ++step) {
        const std::size_t side = random() % 2;
        LineEnd& from = ends.at(side);
        LineEnd& to = ends.at(1 - side);
        const bool calm = step >= 2000;
        if (!calm && random() % 4 == 0) {
            const std::string more = cat(step, std::string(random() % 5000, 'x'));
            from.sent += more;
            from.stream.unsent.append(more);
        }
        if (auto packet = from.line.next_packet(from.stream, calm || random() % 2 == 0)) {
            from.on_the_way.push_back(std::move(*packet));
        }
        for (; !from.on_the_way.empty() && random() % 3 != 0; from.on_the_way.pop_front()) {
            to.line.take(from.on_the_way.front(), to.stream);
        }
        if (calm || random() % 20 != 0) continue;
        for (LineEnd& end : ends) {
            end.on_the_way.clear();
            end.line = decode<udp::Line>(to_value(end.line));
            end.line.rewind();
        }
    }
    EXPECT_TRUE(ends[0].stream.received.view() == ends[1].sent);
    EXPECT_TRUE(ends[1].stream.received.view() == ends[0].sent);
}

TEST(Line, RefusesAGapAFalseAcknowledgementAndMoreThanAWindow) {
    const std::string header(8, '\0');
    for (const std::string& packet :
         {std::string{"short"}, from_hex("0000000100000000"), from_hex("0000000000000001"),
          header + std::string(udp::window + 1, 'x')}) {
        Stream stream;
        EXPECT_THROW(udp::Line{}.take(packet, stream), Refusal);
    }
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
