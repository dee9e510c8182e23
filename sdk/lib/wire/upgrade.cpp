// The HTTP exchange that opens a WebSocket.
#include <algorithm>
#include <array>
#include <map>

#include <boost/beast/core/detail/sha1.hpp>
#include <sodium.h>

#include <strake/internal/websocket.hpp>
#include <strake/text_file.hpp>

namespace strake::websocket {
namespace {

constexpr std::string_view key_suffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
constexpr std::size_t key_bytes = 16;
constexpr std::size_t key_letters = 24;
constexpr std::string_view line_end = "\r\n";
constexpr std::string_view upgrade_fields = "Upgrade: websocket\r\nConnection: Upgrade\r\n";

std::string base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::string answer_to(std::string_view key) {
    namespace sha1 = boost::beast::detail;
    const std::string text = cat(key, key_suffix);
    sha1::sha1_context context{};
    sha1::init(context);
    sha1::update(context, text.data(), text.size());
    std::array<char, sha1::sha1_context::digest_size> digest{};
    sha1::finish(context, digest.data());
    return base64({digest.data(), digest.size()});
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Removes and returns what comes before the separator.
std::string_view take_until(std::string_view& rest, std::string_view separator) {
    const std::string_view part = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), part.size() + separator.size()));
    return part;
}

bool lists(std::string_view items, std::string_view word) {
    while (!items.empty()) {
        if (lower_case(trimmed(take_until(items, ","))) == word) return true;
    }
    return false;
}

struct Head {
    std::string first_line;
    /// By lower-case name. A repeated field's values are joined by commas.
    std::map<std::string, std::string> fields;

    bool upgrades() {
        return lists(fields["upgrade"], "websocket") && lists(fields["connection"], "upgrade");
    }
};

std::optional<Head> take_head(wire::ByteQueue& in) {
    constexpr std::string_view blank_line = "\r\n\r\n";
    const std::size_t end = in.view().substr(0, max_upgrade_size).find(blank_line);
    if (end == std::string_view::npos) {
        if (in.size() < max_upgrade_size) return std::nullopt;
        refuse("bad_upgrade", "the HTTP header is longer than ", max_upgrade_size, " bytes");
    }
    std::string_view rest = in.view().substr(0, end);
    in.consume(end + blank_line.size());
    Head head{std::string{take_until(rest, line_end)}, {}};
    while (!rest.empty()) {
        std::string_view line = take_until(rest, line_end);
        std::string& value = head.fields[lower_case(take_until(line, ":"))];
        if (!value.empty()) value += ',';
        value += trimmed(line);
    }
    return head;
}

}  // namespace

std::string make_key() {
    return base64(noise::random_bytes(key_bytes));
}

std::string request(std::string_view host, std::string_view key) {
    return cat("GET / HTTP/1.1\r\nHost: ", host, line_end, upgrade_fields,
               "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ", key, line_end, line_end);
}

std::optional<Upgrade> take_request(wire::ByteQueue& in) {
    auto head = take_head(in);
    if (!head) return std::nullopt;
    if (!head->first_line.starts_with("GET ") || !head->first_line.ends_with(" HTTP/1.1") ||
        !head->upgrades()) {
        refuse("bad_upgrade", "this is a game server, and serves no HTTP but a WebSocket upgrade");
    }
    if (head->fields["sec-websocket-version"] != "13") {
        refuse("bad_upgrade", "Sec-WebSocket-Version must be 13");
    }
    const std::string& key = head->fields["sec-websocket-key"];
    if (key.size() != key_letters) {
        refuse("bad_upgrade", "Sec-WebSocket-Key must be ", key_bytes, " bytes in base64");
    }
    const std::string_view hops = head->fields["x-forwarded-for"];
    return Upgrade{key, std::string{trimmed(hops.substr(hops.rfind(',') + 1))}};
}

std::string acceptance(std::string_view key) {
    return cat("HTTP/1.1 101 Switching Protocols\r\n", upgrade_fields,
               "Sec-WebSocket-Accept: ", answer_to(key), line_end, line_end);
}

std::string rejection(std::string_view why) {
    return cat(
        "HTTP/1.1 400 Bad Request\r\nConnection: close\r\nSec-WebSocket-Version: 13\r\n"
        "Content-Type: text/plain\r\nContent-Length: ",
        why.size() + 1, line_end, line_end, why, "\n");
}

bool take_acceptance(wire::ByteQueue& in, std::string_view key) {
    auto head = take_head(in);
    if (!head) return false;
    if (!head->first_line.starts_with("HTTP/1.1 101") || !head->upgrades() ||
        head->fields["sec-websocket-accept"] != answer_to(key)) {
        refuse("bad_upgrade", "the server did not accept a WebSocket; it answered '",
               printable(head->first_line), "'");
    }
    return true;
}

}  // namespace strake::websocket
