// The server's side of ZeroMQ's protocol (ZMTP 3.0, without encryption) on the local socket. A
// ROUTER would keep every frame of a message until the last, however many came, and unlike TCP a
// local socket has no byte counts by which to notice that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strake::kernel {

struct AdminMessage {
    static constexpr std::size_t max_frames = 8;

    /// The first few, and of those no more than a request may have.
    std::vector<std::string> frames;
    /// Of all its frames that were announced so far.
    std::uint64_t size = 0;
};

/// Cuts one connection's bytes into messages.
class LocalPeer {
public:
    struct Heard {
        /// One that is too large comes as soon as that is known, and its rest is skipped.
        std::vector<AdminMessage> messages;
        /// To be sent as it is.
        std::string answer;
        bool is_stranger = false;
    };

    /// What a new connection is sent.
    static std::string greeting();
    static std::string encode(std::span<const std::string> frames);

    /// Must not be called again for a stranger, which speaks another protocol.
    Heard take(std::string_view bytes);
    /// The memory of its unfinished message.
    std::size_t held() const { return held_; }

private:
    /// Moves bytes to `head_`, and says whether that has `size` now.
    bool fill_head(std::string_view& bytes, std::size_t size);
    void begin_frame(Heard& heard);
    void take_body(std::string_view part);
    void end_frame(Heard& heard);
    void deliver(Heard& heard);

    bool greeted_ = false;
    /// The greeting, or a frame's flags and size.
    std::string head_;
    bool in_body_ = false;
    std::uint8_t flags_ = 0;
    std::uint64_t missing_ = 0;
    std::string command_;
    AdminMessage message_;
    std::size_t held_ = 0;
    bool keeps_frame_ = false;
    bool skips_message_ = false;
};

}  // namespace strake::kernel
