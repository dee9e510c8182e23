// Why a call or a connection has failed.
#pragma once

#include <string>

namespace strake::client {

struct Failure {
    std::string code;
    std::string message;
};

}  // namespace strake::client
