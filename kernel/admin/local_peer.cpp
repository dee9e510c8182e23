#include "local_peer.hpp"

#include <algorithm>
#include <utility>

#include "endpoint.hpp"

namespace strake::kernel {
namespace {

using namespace std::string_view_literals;

constexpr std::uint8_t more_flag = 1;
constexpr std::uint8_t long_flag = 2;
constexpr std::uint8_t command_flag = 4;

constexpr std::size_t greeting_size = 64;
/// A signature, the version and the mechanism. Zeros fill the rest.
constexpr std::string_view greeting_start = "\xff\0\0\0\0\0\0\0\1\x7f\3\0NULL"sv;
constexpr std::size_t version_at = 10;
constexpr std::size_t mechanism_at = 12;
constexpr std::string_view ready_command = "\5READY\13Socket-Type\0\0\0\6ROUTER"sv;
/// Two bytes of a time to live follow, and then up to 16 that the answer repeats.
constexpr std::string_view ping_command = "\4PING";
constexpr std::size_t ping_context_at = ping_command.size() + 2;
constexpr std::size_t kept_of_a_command = ping_context_at + 16;

void append_frame(std::string& out, std::uint8_t flags, std::string_view body) {
    const bool is_long = body.size() > UINT8_MAX;
    out += static_cast<char>(is_long ? flags | long_flag : flags);
    for (int shift = is_long ? 56 : 0; shift >= 0; shift -= 8)
        out += static_cast<char>(body.size() >> static_cast<unsigned>(shift));
    out += body;
}

/// Judges as much as has come.
bool may_be_greeting(std::string_view start) {
    if (!start.empty() && start.front() != greeting_start.front()) return false;
    if (start.size() > version_at && start[version_at] < greeting_start[version_at]) return false;
    return start.size() < greeting_size || start.substr(mechanism_at).starts_with("NULL\0"sv);
}

}  // namespace

std::string LocalPeer::greeting() {
    std::string out{greeting_start};
    out.resize(greeting_size);
    append_frame(out, command_flag, ready_command);
    return out;
}

std::string LocalPeer::encode(std::span<const std::string> frames) {
    std::string out;
    for (const std::string& frame : frames)
        append_frame(out, &frame != &frames.back() ? more_flag : 0, frame);
    return out;
}

LocalPeer::Heard LocalPeer::take(std::string_view bytes) {
    Heard heard;
    if (!greeted_) {
        greeted_ = fill_head(bytes, greeting_size);
        heard.is_stranger = !may_be_greeting(head_);
        if (greeted_) head_.clear();
    }
    while (!bytes.empty() && !heard.is_stranger) {
        if (!in_body_) {
            flags_ = static_cast<std::uint8_t>(head_.empty() ? bytes.front() : head_.front());
            if (!fill_head(bytes, (flags_ & long_flag) != 0 ? 9 : 2)) break;
            begin_frame(heard);
        }
        const std::string_view part = bytes.substr(0, missing_);
        bytes.remove_prefix(part.size());
        take_body(part);
        if (missing_ == 0) end_frame(heard);
    }
    return heard;
}

bool LocalPeer::fill_head(std::string_view& bytes, std::size_t size) {
    const std::string_view part = bytes.substr(0, size - head_.size());
    head_ += part;
    bytes.remove_prefix(part.size());
    return head_.size() == size;
}

void LocalPeer::begin_frame(Heard& heard) {
    for (const char byte : std::string_view{head_}.substr(1))
        missing_ = (missing_ << 8U) | static_cast<std::uint8_t>(byte);
    head_.clear();
    in_body_ = true;
    keeps_frame_ = false;
    if ((flags_ & command_flag) != 0 || skips_message_) return;
    message_.size += std::min(missing_, UINT64_MAX - message_.size);
    if (message_.size > AdminEndpoint::max_request) {
        deliver(heard);
        skips_message_ = true;
    } else if (message_.frames.size() < AdminMessage::max_frames) {
        message_.frames.emplace_back();
        keeps_frame_ = true;
    }
}

void LocalPeer::take_body(std::string_view part) {
    missing_ -= part.size();
    if ((flags_ & command_flag) != 0) {
        command_ += part.substr(0, kept_of_a_command - command_.size());
    } else if (keeps_frame_) {
        message_.frames.back() += part;
        held_ += part.size();
    }
}

void LocalPeer::end_frame(Heard& heard) {
    in_body_ = false;
    if ((flags_ & command_flag) != 0) {
        if (command_.starts_with(ping_command) && command_.size() >= ping_context_at)
            append_frame(heard.answer, command_flag, "\4PONG" + command_.substr(ping_context_at));
        command_.clear();
    } else if ((flags_ & more_flag) == 0 && !std::exchange(skips_message_, false)) {
        deliver(heard);
    }
}

void LocalPeer::deliver(Heard& heard) {
    heard.messages.push_back(std::exchange(message_, {}));
    held_ = 0;
}

}  // namespace strake::kernel
