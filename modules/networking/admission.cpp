#include "admission.hpp"

#include <algorithm>
#include <array>

#include <arpa/inet.h>

namespace strake::networking {
namespace {

constexpr std::string_view server_full = "server_full";
constexpr std::string_view too_many = "too_many_connections";
constexpr std::string_view too_often = "connecting_too_often";

/// One subscriber has a whole /64 of IPv6 addresses.
std::string network_of(const std::string& address) {
    std::array<char, sizeof(in6_addr)> bytes{};
    if (::inet_pton(AF_INET6, address.c_str(), bytes.data()) != 1) return address;
    if (address.find('.') != std::string::npos) return address.substr(address.rfind(':') + 1);
    return to_hex({bytes.data(), bytes.size() / 2});
}

}  // namespace

bool Admission::judge(Link& link, Millis now) {
    const bool exempt = link.transport == wire::Transport::in_process ||
                        link.stage == Stage::upgrade ||
                        (tcp::is_loopback(link.address) && !settings_.limit_loopback);
    link.surplus = admitted_ >= settings_.max_connections ? server_full : "";
    if (!exempt) {
        link.network = network_of(link.address);
        Usage& usage = networks_[link.network];
        const Micros price = one_second / settings_.connects_per_second;
        const auto burst = 2 * static_cast<Micros>(settings_.max_connections_per_address);
        const Micros paid_until = std::max(usage.paid_until, micros(now)) + price;
        if (paid_until > micros(now) + (burst * price)) {
            link.surplus = too_often;
            return false;
        }
        usage.paid_until = paid_until;
        if (usage.open >= settings_.max_connections_per_address) link.surplus = too_many;
    }
    return link.surplus.empty() || surplus_ < max_surplus;
}

void Admission::add(const Link& link) {
    ++(link.surplus.empty() ? admitted_ : surplus_);
    if (link.surplus.empty() && !link.network.empty()) ++networks_[link.network].open;
}

void Admission::remove(const Link& link) {
    --(link.surplus.empty() ? admitted_ : surplus_);
    if (link.surplus.empty() && !link.network.empty()) --networks_[link.network].open;
}

void Admission::sweep(Millis now) {
    std::erase_if(networks_, [&](const auto& entry) {
        return entry.second.open == 0 && entry.second.paid_until <= micros(now);
    });
}

std::string Admission::explain(const Link& link) const {
    if (link.surplus == server_full) return "the server is full; try again later";
    if (link.surplus == too_many) {
        return cat("one address may have ", settings_.max_connections_per_address, " connections");
    }
    return cat("one address may connect ", settings_.connects_per_second, " times a second");
}

}  // namespace strake::networking
