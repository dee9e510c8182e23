// The real strake-import, and a small game of our own to give it.
#pragma once

#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "files/map_file.hpp"
#include "support/server_process.hpp"

namespace strake::importer {

class Import : public ::testing::Test {
public:
    /// Writes the small game into `jeu é/`.
    Import();

    /// Of the small game unless another is named, into `out`.
    support::Outcome import(const std::string& root = "", const std::string& out = "out") const;
    void write(std::string_view name, std::string_view text) const;
    std::string output(std::string_view name) const;
    map_files::MapData map(std::string_view name) const;

    testing::TempFolder folder;
};

/// A byte for each cell: 1 if static items, or with `terrain` the terrain, have the flag there.
std::string cells_closed(const map_files::MapData& map, std::uint8_t flag, bool terrain);

}  // namespace strake::importer
