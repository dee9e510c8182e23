// Where a program looks for a local server when it is told of none.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <string>

#include <unistd.h>

namespace strake::program {

/// That of a game whose folder this is, or else the demo's, in a checkout or as installed.
inline std::string usual_data_folder() {
    if (::access("data/admin.sock", F_OK) == 0) return "data";
    std::array<char, PATH_MAX> program{};
    const bool found = ::readlink("/proc/self/exe", program.data(), program.size() - 1) > 0;
    // The program is CHECKOUT/build/bin/NAME.
    std::string checkout = found ? program.data() : "";
    for (int level = 0; level < 3; ++level)
        checkout.erase(std::min(checkout.rfind('/'), checkout.size()));
    if (::access((checkout + "/config/demo.yaml").c_str(), F_OK) == 0)
        return checkout + "/data/demo";
    const char* home = ::secure_getenv("HOME");
    return std::string{home != nullptr ? home : ""} + "/.local/share/strake/demo";
}

}  // namespace strake::program
