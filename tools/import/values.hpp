// The game's own properties. Scripts declare them in FOnline, so their types are inferred here.
#pragma once

#include <strake/value.hpp>

#include "game.hpp"

namespace strake::importer {

class GameProperties {
public:
    /// Looks at every value in the game.
    GameProperties(const Game& game, Report& report);

    /// A map of those entries that Strake has no meaning of its own for, named "fo.KEY".
    Value values_of(const Entries& entries) const;
    /// A map from their names to declarations, as under `content.properties`.
    Value declarations() const;

private:
    struct Usage {
        std::set<Sort> owners{};
        /// A bit for each form that some value does not have.
        unsigned misfits = 0;
        bool has_value = false;
        bool has_flag_word = false;
        bool has_list = false;
    };
    enum class Form : std::uint8_t { flag, integer, real, integers, texts, text };

    void observe(Sort owner, const Entries& entries, Report& report);
    static Form form_of(const Usage& usage);
    static std::optional<Value> read_as(Form form, std::string_view text);

    std::map<std::string, Usage, std::less<>> usages_;
};

}  // namespace strake::importer
