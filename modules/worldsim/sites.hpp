// Sites, and the ways between them.
#pragma once

#include <map>

#include "parts.hpp"

namespace strake::worldsim {

struct Site {
    /// The map's prototype; empty if the site is off all maps.
    std::string map;
    Cell at;
    Cell gate;
};

std::optional<Site> find_site(const Job& job, std::string_view name);

/// Nothing unless it has been generated and is in memory.
std::optional<Entity> find_map(const Job& job, std::string_view proto);

struct Leg {
    std::string to;
    Millis time{0};
};

class Roads {
public:
    /// Of all sites that content has.
    static Roads of(const Job& job);

    /// One site's `routes`.
    void add(const std::string& from, const std::map<std::string, std::int64_t>& given);
    /// The start of the quickest way. Nothing if there is none, or if both are one site.
    std::optional<Leg> first_leg(const std::string& from, const std::string& goal) const;

private:
    std::map<std::string, std::map<std::string, Millis>> times_;
};

/// A route that joins the two is taken even if there is a quicker way round.
std::optional<Leg> next_leg(const Job& job, const std::string& from, const std::string& goal);

void provide_sites(Module& module);

}  // namespace strake::worldsim
