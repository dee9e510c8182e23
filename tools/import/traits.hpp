// Typed access to the values that the import acts on.
#pragma once

#include <strake/value.hpp>

#include "game.hpp"

namespace strake::importer {

/// The values of a prototype, or of an object over those of its prototype. One of the wrong form is
/// reported as an error and counts as absent.
class Traits {
public:
    Traits(const Prototype& prototype, const Section* object, Report& report)
        : prototype_(prototype), object_(object), report_(report) {}

    const Entry* find(std::string_view key) const;
    /// Each of these gives nothing, false or the fallback for an absent key.
    std::string text(std::string_view key) const;
    bool flag(std::string_view key) const;
    std::int64_t integer(std::string_view key, std::int64_t fallback) const;
    /// Exactly `count` of them, or with `repeated` any multiple.
    std::vector<std::int32_t> integers(std::string_view key, std::size_t count,
                                       bool repeated = false) const;

    /// The cell flags of an item.
    std::uint8_t closes() const;
    /// What an item is in Strake, as a map of all the properties that say so.
    Value item_behaviour() const;

private:
    void reject(std::string_view key, std::string_view expected) const;

    const Prototype& prototype_;
    const Section* object_;
    Report& report_;
};

}  // namespace strake::importer
