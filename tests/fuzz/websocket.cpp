// WebSocket framing, and the HTTP exchange before it.
#include <strake/internal/websocket.hpp>

#include "fuzzing.hpp"

namespace strake::fuzz {
namespace {

using wire::Framing;

constexpr std::size_t frame_limit = 300;
/// Of a frame: two bytes, the longest length, and the mask.
constexpr std::size_t longest_header = 14;
constexpr std::string_view sample_key = "dGhlIHNhbXBsZSBub25jZQ==";

struct Reading {
    std::vector<std::string> messages;
    std::string refusal;
    std::size_t answered = 0;
    bool operator==(const Reading&) const = default;
};

Reading read_frames(Framing framing, std::string_view bytes, std::size_t step) {
    wire::Stream stream;
    stream.framing = framing;
    Reading reading;
    const auto cause = refusal_from({"bad_frame", "peer_closed"}, [&] {
        for (std::size_t at = 0; at < bytes.size(); at += step) {
            stream.received.append(bytes.substr(at, step));
            while (const auto message = stream.take_frame(frame_limit)) {
                expect(message->size() <= frame_limit, "a message is over the limit");
                reading.messages.emplace_back(*message);
            }
            expect(stream.received.size() < longest_header + frame_limit &&
                       stream.fragments.size() <= frame_limit,
                   "more than one message is kept");
            stream.trim(0);
        }
    });
    if (cause) reading.refusal = cause->what();
    reading.answered = stream.unsent.size();
    return reading;
}

template <Framing ours, Framing theirs>
void try_frames(std::string_view input) {
    const Reading whole = read_frames(ours, input, input.size());
    for (const std::size_t step : {1U, 7U}) {
        expect(read_frames(ours, input, step) == whole, "pieces of ", step, " read differently");
    }
    wire::Stream peer;
    peer.framing = theirs;
    for (const std::string& message : whole.messages) peer.write_frame(message);
    peer.finish(input);
    const Reading again = read_frames(ours, peer.unsent.view(), peer.unsent.size());
    expect(again.messages == whole.messages, "messages changed when they were written again");
}

void try_request(std::string_view input) {
    wire::ByteQueue in;
    in.append(input);
    std::optional<websocket::Upgrade> upgrade;
    if (const auto cause =
            refusal_from({"bad_upgrade"}, [&] { upgrade = websocket::take_request(in); })) {
        in = {};
        in.append(websocket::rejection(cause->what()));
        const auto heard =
            refusal_from({"bad_upgrade"}, [&] { websocket::take_acceptance(in, sample_key); });
        expect(heard.has_value(), "a rejection passed for an acceptance");
    } else if (upgrade) {
        in = {};
        in.append(websocket::acceptance(upgrade->key));
        expect(websocket::take_acceptance(in, upgrade->key) && in.empty(), "a bad acceptance");
    } else {
        expect(in.view() == input && in.size() < websocket::max_upgrade_size, "it waits wrongly");
    }
}

void try_acceptance(std::string_view input) {
    wire::ByteQueue in;
    in.append(input);
    refusal_from({"bad_upgrade"}, [&] {
        if (!websocket::take_acceptance(in, sample_key)) return;
        // RFC 6455's own example.
        expect(input.find("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=") != std::string_view::npos,
               "an acceptance lacks the answer to the key");
    });
}

}  // namespace

std::vector<Trial> trials() {
    return {try_frames<Framing::websocket_server, Framing::websocket_client>,
            try_frames<Framing::websocket_client, Framing::websocket_server>, try_request,
            try_acceptance};
}

}  // namespace strake::fuzz
