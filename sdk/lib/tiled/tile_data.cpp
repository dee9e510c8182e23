#include "tile_data.hpp"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <strake/internal/tiled/document.hpp>
#include <strake/text_file.hpp>

namespace strake::tiled {
namespace {

constexpr std::string_view white_space = " \t\r\n";

std::vector<std::uint32_t> from_csv(std::string_view text, std::size_t count) {
    std::vector<std::uint32_t> tiles;
    while (!text.empty()) {
        const std::size_t comma = std::min(text.find(','), text.size());
        const std::string_view field = text.substr(0, comma);
        const std::int64_t tile = to_integer(field).value_or(-1);
        if (!std::in_range<std::uint32_t>(tile)) {
            refuse("bad_map", "tile ", tiles.size() + 1, " is ", excerpt(trimmed(field)),
                   ", which is no tile id");
        }
        if (tiles.size() == count) refuse("bad_map", "it has more than its ", count, " tiles");
        tiles.push_back(static_cast<std::uint32_t>(tile));
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    if (tiles.size() != count) {
        refuse("bad_map", "it has ", tiles.size(), " tiles instead of ", count);
    }
    return tiles;
}

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    while (text.ends_with('=')) text = trimmed(text.substr(0, text.size() - 1));
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : text) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            if (white_space.find(letter) != std::string_view::npos) continue;
            refuse("bad_map", "'", printable({&letter, 1}), "' does not belong in base64");
        }
        bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<char>(bits >> held));
    }
    return bytes;
}

[[noreturn]] void refuse_damaged(std::string_view compression) {
    refuse("bad_map", "its ", compression, " data is damaged, cut short or larger than the layer");
}

std::string inflated(std::string_view packed, std::string_view compression, std::size_t size) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    std::string bytes(size, '\0');
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(size);
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END) refuse_damaged(compression);
    bytes.resize(stream.total_out);
    return bytes;
}

std::string unpacked(std::string packed, std::string_view compression, std::size_t size) {
    if (compression.empty()) return packed;
    if (compression == "zlib" || compression == "gzip") return inflated(packed, compression, size);
    if (compression != "zstd") {
        refuse("bad_map", "the compression ", excerpt(compression),
               " is not supported; use zlib, gzip, zstd or none");
    }
    std::string bytes(size, '\0');
    const std::size_t got = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    if (ZSTD_isError(got) != 0) refuse_damaged(compression);
    bytes.resize(got);
    return bytes;
}

}  // namespace

std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count) {
    if (encoding.empty() || encoding == "csv") return from_csv(trimmed(text), count);
    if (encoding != "base64") {
        refuse("bad_map", "the encoding ", excerpt(encoding),
               " is not supported; use csv or base64");
    }
    const std::size_t size = count * sizeof(std::uint32_t);
    const std::string bytes = unpacked(from_base64(trimmed(text)), compression, size);
    if (bytes.size() != size) {
        refuse("bad_map", "it has ", bytes.size(), " bytes of tiles instead of ", size);
    }
    std::vector<std::uint32_t> tiles(count);
    std::memcpy(tiles.data(), bytes.data(), size);
    return tiles;
}

}  // namespace strake::tiled
