// Strake as its users have it: installed, and then moved.
#pragma once

#include <string>

#include <gtest/gtest.h>

#include "process.hpp"

namespace support {

/// On failure, with all that the command said.
::testing::AssertionResult succeeds(Words command, Launch launch = {});

/// Installs this build below `folder`, which takes about a second.
class Prefix {
public:
    explicit Prefix(const std::string& folder);

    /// It has a space in it.
    const std::string& path() const { return path_; }
    std::string operator/(const std::string& relative) const { return path_ + "/" + relative; }

    /// Configures `project` in its folder `build`, with warnings as errors, and builds all of it.
    ::testing::AssertionResult builds(const std::string& project, const Words& options = {}) const;
    /// Runs CTest on what `builds` has built.
    static ::testing::AssertionResult passes_tests(const std::string& project);

private:
    std::string path_;
};

}  // namespace support
