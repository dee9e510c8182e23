// Small map files, and what they read as.
#pragma once

#include <string>

#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "files/map_file.hpp"

namespace strake::map_files {

/// Tiles are 10 pixels a side. The body starts on line 2.
std::string xml_map(std::string_view body, std::string_view attributes = "width='2' height='2'");
std::string xml_walls(std::string_view attributes, std::string_view tiles);
/// `properties` is "name=value;name:type=value".
std::string xml_object(std::string_view attributes, std::string_view properties = "",
                       std::string_view shape = "");
/// Single quotes stand for double ones.
std::string json(std::string text);
std::string json_map(std::string_view layers, std::string_view more = "'width':2,'height':2");

/// From settings written as under `maps:`.
Conventions conventions_from(std::string_view settings);
/// Rows ended by '/': '.' for open, '#' for closed to walking alone, and otherwise the flags.
std::string picture_of(const MapData& map);
/// A line for each thing, without its place.
std::string things_of(const MapData& map);

class MapFile : public ::testing::Test {
public:
    MapData read(std::string_view text, std::string_view settings = "") const;
    std::string picture(std::string_view text, std::string_view settings = "") const;
    std::string error(std::string_view text, std::string_view settings = "") const;
    /// One a line.
    std::string warnings(std::string_view text, std::string_view settings = "") const;

    testing::TempFolder folder;
};

::testing::AssertionResult says(std::string_view text, std::string_view part);

}  // namespace strake::map_files
