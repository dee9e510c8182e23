#include <cstdint>
#include <filesystem>

#include <strake/failure.hpp>
#include <strake/internal/source_map.hpp>
#include <strake/yaml.hpp>

namespace strake {
namespace {

/// Takes a signed number off the front: base 64, five bits a digit, the lowest bit the sign.
std::int64_t take_number(std::string_view& text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::size_t goes_on = 32;
    std::size_t bits = 0;
    for (unsigned shift = 0; shift < 35 && !text.empty(); shift += 5) {
        const std::size_t digit = digits.find(text.front());
        if (digit == std::string_view::npos) break;
        text.remove_prefix(1);
        bits |= (digit % goes_on) << shift;
        const auto size = static_cast<std::int64_t>(bits / 2);
        if (digit < goes_on) return bits % 2 == 0 ? size : -size;
    }
    refuse("bad_source_map", "a number is cut short or too long");
}

bool segment_goes_on(std::string_view rest) {
    return !rest.empty() && rest.front() != ',' && rest.front() != ';';
}

}  // namespace

SourceMap::SourceMap(std::string script, std::string_view map) : script_(std::move(script)) {
    if (map.empty()) return;
    try {
        const Value json = parse_yaml(map, script_).to_value();
        const View root = json["sourceRoot"];
        const auto folder =
            std::filesystem::path{script_}.parent_path() / (root.is_nil() ? "" : root.as_text());
        for (const View source : json["sources"].items())
            sources_.push_back((folder / source.as_text()).lexically_normal());
        read_mappings(json["mappings"].as_text());
    } catch (const Refusal&) {
        origins_.clear();
    }
}

// Lines are parted by `;` and segments by `,`. A segment is a column, and perhaps a source, its
// line, its column and a name, each as the difference from the last.
void SourceMap::read_mappings(std::string_view mappings) {
    std::int64_t source = 0;
    std::int64_t line = 1;
    origins_.emplace_back();
    while (!mappings.empty()) {
        if (!segment_goes_on(mappings)) {
            if (mappings.front() == ';') origins_.emplace_back();
            mappings.remove_prefix(1);
            continue;
        }
        take_number(mappings);
        if (!segment_goes_on(mappings)) continue;
        source += take_number(mappings);
        line += take_number(mappings);
        while (segment_goes_on(mappings)) take_number(mappings);
        if (source < 0 || source >= std::ssize(sources_) || line < 1)
            refuse("bad_source_map", "it names no source's line");
        if (origins_.back().line == 0)
            origins_.back() = {static_cast<std::size_t>(source), static_cast<std::size_t>(line)};
    }
}

std::string SourceMap::place(int line) const {
    const bool is_listed = line >= 1 && line <= std::ssize(origins_);
    const Origin origin = is_listed ? origins_[static_cast<std::size_t>(line) - 1] : Origin{};
    return origin.line == 0 ? cat(script_, ":", line)
                            : cat(sources_[origin.source], ":", origin.line);
}

}  // namespace strake
