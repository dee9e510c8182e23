// The yard on real storage, with two neighbours.
#pragma once

#include "keepsakes.hpp"
#include "modules/maps/yard.hpp"

namespace strake::testing {

class Archive : public Yard {
public:
    void SetUp() override;
    /// Starts or restarts with these settings for `persistence`.
    void open(std::string_view settings = "{}");
    /// Likewise on an empty data folder.
    void open_another(std::string_view settings = "{}");

    Entity make(std::string_view proto, Entity holder, items::Count count = {});
    std::int64_t coins(Entity holder);
    void erase(Entity entity);
    Value history_of(Entity item);
    /// Such as "created 10, split 4".
    std::string story_of(Entity item);

    Entity ann;
    Entity bob;
};

}  // namespace strake::testing
