// A FOnline game as its files describe it, with inheritance resolved.
#pragma once

#include <array>
#include <filesystem>
#include <set>

#include "ini.hpp"

namespace strake::importer {

/// Where two share a name, the earlier kind keeps it.
enum class Sort : std::uint8_t { map, critter, item, location };
inline constexpr std::array all_sorts{Sort::map, Sort::critter, Sort::item, Sort::location};

/// Strake's entity type.
std::string_view type_of(Sort sort);

/// A critter or an item written into a map.
struct MapObject {
    Sort sort = Sort::item;
    Section section;
};

struct Prototype {
    Sort sort = Sort::item;
    Section section{};
    /// In Strake, where the kinds share one set of names.
    std::string name{};
    /// Those that exist.
    std::vector<const Prototype*> parents{};
    /// Its own entries over those that it inherits.
    std::map<std::string_view, const Entry*> resolved{};
    std::vector<MapObject> objects{};
};

class Game {
public:
    /// Reads every prototype and map file below `root`. Refuses with `bad_game`.
    Game(const std::filesystem::path& root, Report& report);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// By their names in FOnline.
    using Prototypes = std::map<std::string, Prototype, std::less<>>;
    const Prototypes& all(Sort sort) const { return by_sort_.at(static_cast<std::size_t>(sort)); }
    const Prototype* find(Sort sort, std::string_view name) const;

    /// Two prototypes that the import adds: what all critters inherit, and a player's character.
    const std::string& base_critter() const { return base_critter_; }
    const std::string& player() const { return player_; }

private:
    Prototypes& of(Sort sort) { return by_sort_.at(static_cast<std::size_t>(sort)); }
    void read_folder(const std::filesystem::path& root);
    void read(const std::filesystem::path& path, const std::string& shown);
    Prototype* add(Sort sort, Section section, const std::string& stem);
    /// Returns how many generations of ancestors it has.
    std::size_t resolve(Prototype& prototype, std::size_t depth);
    void give_names();

    Report& report_;
    std::array<Prototypes, all_sorts.size()> by_sort_;
    /// Nothing while a prototype's parents are being resolved.
    std::map<const Prototype*, std::optional<std::size_t>> generations_;
    std::size_t bytes_read_ = 0;
    std::size_t bytes_resolved_ = 0;
    std::string base_critter_;
    std::string player_;
};

/// `wanted`, or that with a number after it, whichever `taken` lacks; and adds it there.
std::string claim_name(std::set<std::string>& taken, const std::string& wanted);

}  // namespace strake::importer
