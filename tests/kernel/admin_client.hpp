// A DEALER that speaks the admin protocol by hand.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <strake/value.hpp>

namespace support {

/// In Z85.
struct CurveKeys {
    CurveKeys();
    std::string public_key;
    std::string secret_key;
};

class AdminClient {
public:
    explicit AdminClient(const std::string& data_folder);
    /// `door` is the result of `access.list`. Without keys, it tries with no encryption. It takes
    /// in `max_unread` replies before they are awaited.
    AdminClient(strake::View door, const CurveKeys* keys, int max_unread = 1000);
    AdminClient(const AdminClient&) = delete;
    AdminClient& operator=(const AdminClient&) = delete;
    ~AdminClient();

    /// For a remote one: whether the server let it in.
    bool await_handshake();

    void send_frames(const std::vector<std::string>& frames);
    /// One message of that many frames, which share their memory.
    void send_copies(const std::string& frame, int count);
    /// Without a timeout if `expires` is nil.
    void send(std::string_view id, std::string_view operation, strake::View args = {},
              strake::View expires = {});
    /// The reply to that request, or with an empty id, to one that had none.
    strake::Value await(std::string_view id);
    /// "ok", or the error's code.
    std::string outcome(std::string_view id);

    /// The result; throws the error as a Refusal.
    strake::Value call(std::string_view operation, strake::View args = {});
    /// The `expires` of a request with this timeout.
    std::int64_t in(std::int64_t ms);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The whole lines of a file of JSON lines.
std::vector<strake::Value> json_lines(const std::string& path);
/// The given fields of each row, as "a b; a b".
std::string columns(strake::View rows, std::initializer_list<std::string_view> fields);

}  // namespace support
