// What the fuzz targets share. docs/testing.md says how to run them.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/failure.hpp>
#include <strake/value.hpp>

namespace strake::fuzz {

/// One of a family's parsers, with the checks of its result.
using Trial = void (*)(std::string_view input);

/// Each target defines it. An input's first byte picks one: '0' the first, and so on.
std::vector<Trial> trials();

/// Ends the process, so that libFuzzer keeps the input.
[[noreturn]] void fail(std::string_view why);

template <class... Pieces>
void expect(bool holds, const Pieces&... why) {
    if (!holds) fail(cat(why...));
}

/// The refusal that `body` throws, if any. Fails for one without a message, or with a code that is
/// not among `codes`, if any are given.
std::optional<Refusal> refusal_from(std::initializer_list<std::string_view> codes,
                                    const std::function<void()>& body);

/// What lies between form feeds, for an input that stands for several texts. At least one.
std::vector<std::string_view> parts_of(std::string_view input);

/// The MessagePack values at the start of `bytes`, which it removes.
Value take_values(std::string_view& bytes);

/// Writes a file in a folder that lasts as long as the process, and returns its path.
std::string put_file(std::string_view name, std::string_view bytes);
const std::string& scratch_folder();

}  // namespace strake::fuzz
