// How the modules that run differ from those that a restart would load.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "staging.hpp"

namespace strake::kernel {

/// One thread at a time, and soon after each swap. It reads the config and modules' files only when
/// they have changed.
class Drift {
public:
    Drift(Core& core, const Staging& staging) : core_(core), staging_(staging) {}

    /// What a restart would do differently, by module, and under "kernel" for the other keys.
    std::map<std::string, std::string> from(const std::map<std::string, const Version*>& running);

private:
    struct Configured {
        std::string file;
        /// Empty if the file could not be loaded.
        std::string build_id;
        Value settings;
    };

    /// The `Version::watched_stamp`s of a module.
    struct Watched {
        /// By `Version::swap`, since a rollback brings back what that version had read.
        std::map<std::uint64_t, std::string> as_read;
        std::string latest;
    };

    void walk(const std::map<std::string, const Version*>& running);
    std::string stamps() const;
    void read(const std::map<std::string, const Version*>& running);

    Core& core_;
    const Staging& staging_;
    std::string stamps_;
    /// As the config last had them without a mistake.
    std::map<std::string, Configured> configured_;
    std::string of_kernel_;
    std::map<std::string, Watched> watched_;
    Steady::time_point next_walk_;
};

}  // namespace strake::kernel
