#include "prefix.hpp"

#include <filesystem>
#include <stdexcept>

#include "paths.hpp"

namespace support {

::testing::AssertionResult succeeds(Words command, Launch launch) {
    const Outcome outcome = run(std::move(command), std::move(launch));
    return ::testing::AssertionResult{outcome.exit_code == 0} << outcome.output << outcome.errors;
}

Prefix::Prefix(const std::string& folder) : path_(folder + "/the prefix") {
    const std::string first = folder + "/first";
    const auto installed =
        succeeds({CMAKE_PROGRAM, "--install", build_path("."), "--prefix", first});
    if (!installed) throw std::runtime_error(installed.message());
    std::filesystem::rename(first, path_);
}

::testing::AssertionResult Prefix::builds(const std::string& project, const Words& options) const {
    const std::string build = project + "/build";
    Words configure{CMAKE_PROGRAM, "-G", "Ninja", "-S", project, "-B", build,
                    "-DCMAKE_PREFIX_PATH=" + path_,
                    "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wconversion -Werror",
                    // The server's own packages are not to be needed.
                    "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"};
    configure.insert(configure.end(), options.begin(), options.end());
    const auto configured = succeeds(configure);
    return configured ? succeeds({CMAKE_PROGRAM, "--build", build, "--parallel", "2"}) : configured;
}

::testing::AssertionResult Prefix::passes_tests(const std::string& project) {
    return succeeds({CTEST_PROGRAM, "--test-dir", project + "/build", "--no-tests=error",
                     "--output-on-failure"});
}

}  // namespace support
