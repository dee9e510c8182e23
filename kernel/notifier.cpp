#include "notifier.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdlib>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <strake/text.hpp>

namespace strake::kernel {
namespace {

constexpr std::int64_t pings_per_timeout = 3;
constexpr std::int64_t max_ms_between_pings = 5000;

std::string_view from_environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    return value != nullptr ? value : "";
}

}  // namespace

Notifier::Notifier() : address_(from_environment("NOTIFY_SOCKET")) {
    if (address_.empty() || address_.size() > sizeof(sockaddr_un::sun_path)) return;
    if (address_.front() == '@') address_.front() = '\0';
    socket_ = Descriptor{::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};

    const std::string_view watched = from_environment("WATCHDOG_PID");
    const std::string_view timeout = from_environment("WATCHDOG_USEC");
    std::int64_t microseconds = 0;
    std::from_chars(timeout.begin(), timeout.end(), microseconds);
    if (microseconds <= 0 || (!watched.empty() && watched != cat(::getpid()))) return;
    watchdog_ms_ = static_cast<int>(
        std::clamp<std::int64_t>(microseconds / 1000 / pings_per_timeout, 1, max_ms_between_pings));
}

void Notifier::send(std::string_view message) const {
    if (!socket_) return;
    sockaddr_un to{AF_UNIX, {}};
    std::ranges::copy(address_, std::begin(to.sun_path));
    ::sendto(socket_.get(), message.data(), message.size(), MSG_NOSIGNAL,
             reinterpret_cast<const sockaddr*>(&to),
             static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + address_.size()));
}

}  // namespace strake::kernel
