// The yard with two neighbours, more kinds of item, and the meddler.
#pragma once

#include "meddler.hpp"
#include "modules/maps/yard.hpp"

namespace strake::testing {

class Market : public Yard {
public:
    void SetUp() override;
    /// Starts or restarts with the meddler.
    void open(std::string_view more = "");

    Entity make(std::string_view proto, Entity holder, items::Count count = {});
    Entity make_at(std::string_view proto, Cell at, items::Count count = {});
    Entity move(Entity item, Entity holder, items::Count count = {});
    Entity set_slot(Entity item, items::Slot slot);
    std::int64_t coins(Entity holder, bool deep = false);
    /// "holder", or "holder:slot".
    std::string place_of(Entity item);
    static std::string place(Entity holder, std::string_view slot = "");

    /// See meddler.hpp.
    void meddle(std::string_view event, std::string_view deed, std::optional<Entity> target = {},
                std::optional<Entity> destination = {});
    /// Since the last call.
    std::vector<std::string> heard();

    Entity ann;
    Entity bob;
};

}  // namespace strake::testing
