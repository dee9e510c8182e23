#include <gtest/gtest.h>

#include <strake/internal/noise.hpp>
#include <strake/yaml.hpp>

#include "support/paths.hpp"

namespace {
using namespace strake;
using namespace strake::noise;

std::string seal(Cipher& cipher, std::string_view plain) {
    std::string sealed(plain.size() + tag_size, '\0');
    cipher.seal(plain, sealed.data());
    return sealed;
}

std::optional<std::string> open(Cipher& cipher, std::string_view sealed) {
    std::string plain(sealed.size() - tag_size, '\0');
    if (!cipher.open(sealed, plain.data())) return std::nullopt;
    return plain;
}

std::string unhex(View hex) {
    return from_hex(hex.as_text());
}

KeyPair pair_from(View hex) {
    return KeyPair::from_secret(Key::from(unhex(hex)));
}

void replay(View vector) {
    std::array sides{
        Handshake::initiate(unhex(vector["init_prologue"]),
                            Key::from(unhex(vector["init_remote_static"])),
                            pair_from(vector["init_ephemeral"])),
        Handshake::respond(unhex(vector["resp_prologue"]), pair_from(vector["resp_static"]),
                           pair_from(vector["resp_ephemeral"]))};
    const View messages = vector["messages"];
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string sent = sides.at(i).write(unhex(messages.at(i)["payload"]));
        EXPECT_EQ(to_hex(sent), messages.at(i)["ciphertext"].as_text());
        EXPECT_EQ(sides.at(1 - i).read(sent), unhex(messages.at(i)["payload"]));
    }
    if (!vector["handshake_hash"].is_nil()) {
        EXPECT_EQ(to_hex(sides[0].hash().bytes()), vector["handshake_hash"].as_text());
    }
    std::array sessions{sides[0].session(), sides[1].session()};
    ASSERT_GT(messages.size(), 2U);
    for (std::size_t i = 2; i < messages.size(); ++i) {
        const std::string payload = unhex(messages.at(i)["payload"]);
        const std::string sent = seal(sessions.at(i % 2).sending, payload);
        EXPECT_EQ(to_hex(sent), messages.at(i)["ciphertext"].as_text());
        EXPECT_EQ(open(sessions.at(1 - (i % 2)).receiving, sent), payload);
    }
}

struct Pair {
    KeyPair keys = KeyPair::generate();
    Handshake client = Handshake::initiate("test", keys.public_key);
    Handshake server = Handshake::respond("test", keys);

    std::array<Session, 2> shake() {
        server.read(client.write(""));
        client.read(server.write(""));
        return {client.session(), server.session()};
    }
};

TEST(Noise, ReproducesThePublishedVectors) {
    for (const std::string file : {"cacophony-nk.json", "snow-nk.json"}) {
        const std::string path = support::shared_data("noise-nk/" + file);
        if (path.empty()) GTEST_SKIP() << "no test data";
        const Value all = read_yaml(path).to_value();
        int replayed = 0;
        for (const View vector : all["vectors"].items()) {
            if (vector["protocol_name"] != View{"Noise_NK_25519_ChaChaPoly_SHA256"}) continue;
            replay(vector);
            ++replayed;
        }
        EXPECT_EQ(replayed, 1) << file;
    }
}

TEST(Noise, RefusesAClientThatHasAnotherKey) {
    Pair pair;
    Handshake stranger = Handshake::initiate("test", KeyPair::generate().public_key);
    EXPECT_THROW(pair.server.read(stranger.write("")), Refusal);
}

TEST(Noise, RefusesALowOrderPointAndAShortMessage) {
    try {
        Pair{}.server.read(std::string(key_size + tag_size, '\0'));
        FAIL();
    } catch (const Refusal& cause) {
        EXPECT_STREQ(cause.what(), "the other side's public key is not usable");
    }
    EXPECT_THROW(Pair{}.server.read("short"), Refusal);
}

TEST(Noise, RejectsDamagedRepeatedAndReorderedMessages) {
    auto [client, server] = Pair{}.shake();
    const std::string first = seal(client.sending, "first");
    const std::string second = seal(client.sending, "second");
    std::string damaged = first;
    damaged[0] ^= 1;
    EXPECT_FALSE(open(server.receiving, damaged));
    EXPECT_FALSE(open(server.receiving, second));
    EXPECT_EQ(open(server.receiving, first), "first");
    EXPECT_FALSE(open(server.receiving, first));
    EXPECT_EQ(open(server.receiving, second), "second");
}

TEST(Noise, ASessionGoesOnAfterBeingHandedOver) {
    auto [client, server] = Pair{}.shake();
    EXPECT_EQ(open(client.receiving, seal(server.sending, "before")), "before");
    auto successor = decode<Session>(to_value(server));
    EXPECT_EQ(open(client.receiving, seal(successor.sending, "after")), "after");
    EXPECT_EQ(open(successor.receiving, seal(client.sending, "back")), "back");
}

TEST(Noise, AesGcmAgreesWithAnotherImplementationAndSurvivesAHandOver) {
    if (!has_aes_gcm()) GTEST_SKIP() << "this processor lacks AES instructions";
    const Key key =
        Key::from(from_hex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"));
    Cipher sending{key, 258, Algorithm::aes_gcm};
    auto receiving = decode<Cipher>(to_value(sending));
    const std::string sealed = seal(sending, "hello");
    // From Python's dissononce.
    EXPECT_EQ(to_hex(sealed), "654d7cfa0b2be12cb17a2c8cc1a4825ba2fd7d3817");
    EXPECT_FALSE(open(receiving, "x" + sealed.substr(1)));
    EXPECT_EQ(open(receiving, sealed), "hello");
    EXPECT_FALSE(open(receiving, sealed));
    // One library may seal and another open, and each has special cases by length.
    std::string plain;
    for (; plain.size() < 2100; plain.push_back(static_cast<char>(plain.size()))) {
        ASSERT_EQ(open(receiving, seal(sending, plain)), plain);
    }
    plain.resize(max_message_size - tag_size, 'x');
    EXPECT_EQ(open(receiving, seal(sending, plain)), plain);
}

}  // namespace
