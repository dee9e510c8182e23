// As much of HTTP/1.1 as scrapers and probes need: GET and HEAD, one request a connection.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <vector>

#include <strake/files.hpp>
#include <strake/host.hpp>

namespace strake::metrics {

inline constexpr std::size_t max_request_bytes = 8192;
/// One more takes the place of the oldest, so idle connections cannot keep a scraper out.
inline constexpr std::size_t max_exchanges = 64;

struct Response {
    /// As in `200 OK`.
    std::string_view status;
    std::string body;
    std::string_view type = "text/plain; charset=utf-8";
};

/// One connection, as plain data that a successor can go on with.
struct Exchange {
    int socket = -1;
    /// On the steady clock.
    Millis deadline{0};
    Bytes request{};
    bool answered = false;
    Bytes unsent{};
    static constexpr auto fields =
        std::tuple{Field{"socket", &Exchange::socket}, Field{"deadline", &Exchange::deadline},
                   Field{"request", &Exchange::request}, Field{"answered", &Exchange::answered},
                   Field{"unsent", &Exchange::unsent}};
};

class HttpServer {
public:
    /// Is given a path without its query.
    using Handler = std::function<Response(std::string_view)>;

    /// Starts its thread. The listener stays the caller's, and so do the exchanges' sockets if it
    /// throws.
    HttpServer(Host host, int listener, std::vector<Exchange> exchanges, Millis patience,
               Handler handler);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    /// Ends the thread and gives up the exchanges, open.
    std::vector<Exchange> hand_over();

private:
    void run();
    void accept_one();
    /// False once it is over.
    bool advance(Exchange& exchange) const;
    std::string respond_to(std::string_view request) const;

    Host host_;
    int listener_;
    std::vector<Exchange> exchanges_;
    Millis patience_;
    Handler handler_;
    /// While descriptors are short, the listener stays readable and would keep the thread spinning.
    bool resting_ = false;
    Signal stop_;
    std::thread thread_;
};

}  // namespace strake::metrics
