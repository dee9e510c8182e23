#include <array>
#include <cmath>

#include <strake/text.hpp>
#include <strake/value.hpp>

#include "character.hpp"

namespace strake {
namespace {

void write_string(std::string_view text, std::string& out) {
    const std::string repaired = is_utf8(text) ? std::string{text} : printable(text);
    out += '"';
    for (std::string_view rest = repaired; !rest.empty();) {
        const auto [code, length] = detail::first_character(rest);
        if (detail::is_control(code)) {
            const std::array halves{static_cast<char>(code >> 8U), static_cast<char>(code)};
            out += cat("\\u", to_hex({halves.data(), halves.size()}));
        } else {
            if (code == '"' || code == '\\') out += '\\';
            out += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
    out += '"';
}

void write(View value, std::string& out);

void write_list(View list, std::string& out) {
    out += '[';
    std::string_view separator;
    for (const View item : list.items()) {
        out += std::exchange(separator, ",");
        write(item, out);
    }
    out += ']';
}

void write_map(View map, std::string& out) {
    out += '{';
    std::string_view separator;
    for (const auto [key, item] : map.entries()) {
        out += std::exchange(separator, ",");
        if (key.kind() == Kind::text || key.kind() == Kind::bytes) {
            write(key, out);
        } else {
            write_string(to_json(key), out);
        }
        out += ':';
        write(item, out);
    }
    out += '}';
}

void write(View value, std::string& out) {
    switch (value.kind()) {
        case Kind::nil:
            out += "null";
            break;
        case Kind::boolean:
            out += value.as_bool() ? "true" : "false";
            break;
        case Kind::integer:
            out += cat(value.as_int());
            break;
        case Kind::real:
            out += std::isfinite(value.as_real()) ? cat(value.as_real()) : "null";
            break;
        case Kind::text:
            write_string(value.as_text(), out);
            break;
        case Kind::bytes:
            write_string(to_hex(value.as_bytes()), out);
            break;
        case Kind::list:
            write_list(value, out);
            break;
        case Kind::map:
            write_map(value, out);
            break;
    }
}

}  // namespace

std::string to_json(View value) {
    std::string out;
    write(value, out);
    return out;
}

}  // namespace strake
