// Warns of warps and spawns that will be inert, whenever content is read.
#pragma once

#include <string>
#include <vector>

#include <strake/module.hpp>

namespace strake::maps {

/// `generated` is the setting `maps.generate`.
void provide_content_check(Module& module, const std::vector<std::string>& generated);

}  // namespace strake::maps
