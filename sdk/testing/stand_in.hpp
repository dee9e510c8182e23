// What the fake network asks of the module that stands in for `networking`.
#pragma once

#include <strake/api/networking.hpp>

namespace strake::testing {

inline constexpr Operation<void(Entity, networking::Connection, std::string_view)> report_closed{
    "networking.report_closed"};
/// Gives `networking.connections` its answer.
inline constexpr Operation<void(std::vector<networking::ConnectionInfo>)> report_connections{
    "networking.report_connections"};

}  // namespace strake::testing
