// Prepares a job to send a fresh view. An observer can take no lock and write nothing, so the job
// covers the scopes, lists the viewpoint in them, and leaves a mark that the observer acts on.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include <strake/api/content.hpp>
#include <strake/module.hpp>

#include "view.hpp"

namespace strake::replication {

/// Deltas keep a view right only while none of these changes. Inherited values change without a
/// commit, and before this instance of the module there may have been none, or a faulty one.
struct Basis {
    std::int64_t schema = 0;
    std::int64_t instance = 0;
    /// How often a connection has been attached.
    std::int64_t attachments = 0;
    bool operator==(const Basis&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"schema", &Basis::schema}, Field{"instance", &Basis::instance},
                   Field{"attachments", &Basis::attachments}};
};

/// Of a viewpoint. A change sends its whole view, and the job covers the world.
inline constexpr Property<std::optional<Basis>> basis{.name = "replication.basis",
                                                      .loader = content::forbidden};
/// Of a viewpoint: where it is among the `viewers`. A change sends all but the world.
inline constexpr Property<std::optional<Scopes>> listed_in{.name = "replication.listed_in",
                                                           .loader = content::forbidden};

/// Sends the view again if it is out of date.
inline constexpr Operation<void(Entity)> refresh{"replication.refresh"};

void declare_viewpoints(Module& module);

}  // namespace strake::replication
