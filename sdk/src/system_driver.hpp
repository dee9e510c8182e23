// What runs a system, whichever entities it is for.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <strake/module.hpp>

namespace strake::detail {

/// Holds one system's progress.
inline constexpr EntityType system_type{"system"};

struct Slice {
    struct Visit {
        Entity entity;
        /// Of its job.
        std::uint64_t lane = 0;
    };
    std::vector<Visit> visits;
    /// False at the end of a pass.
    bool more = false;
};

/// Gives a pass its next entities, at most `limit`, and notes its place on `self`.
using NextSlice = std::function<Slice(Job&, Entity self, bool first, std::size_t limit)>;

/// It is made if need be.
Entity system_entity(Job& job, std::string_view name);

void drive_system(Module& module, const System& system, NextSlice next,
                  std::function<void(Job&, Entity)> body);

}  // namespace strake::detail
