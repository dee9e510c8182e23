// Makes the entity references in a file's values follow the ids that an import hands out.
#pragma once

#include <unordered_map>

#include "document.hpp"

namespace strake::persistence::transfer {

struct Renumbering {
    const Declared* declared = nullptr;
    /// The file is from another world, where ids that are not in `new_ids` meant something else.
    bool foreign = false;
    /// Added to each timer's time.
    std::int64_t time_shift = 0;
    std::unordered_map<Id, Id> new_ids{};

    /// A row's values as they are to be loaded. `dropped` gets the name of each property, timer or
    /// key that could not be kept whole.
    Value values_of(View row, std::vector<std::string>& dropped) const;
};

}  // namespace strake::persistence::transfer
