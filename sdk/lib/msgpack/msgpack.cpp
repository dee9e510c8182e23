#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include <msgpack/null_visitor.hpp>
#include <msgpack/pack.hpp>
#include <msgpack/unpack.hpp>

#include <strake/failure.hpp>
#include <strake/msgpack.hpp>

namespace strake {
namespace {

/// Gathers the many small pieces of a value, since each append to a string is a call.
class Writer {
public:
    // NOLINTNEXTLINE(*-member-init): clearing the buffer would cost more than most values do.
    explicit Writer(std::string& out) : out_(&out) {}

    void write(const char* bytes, std::size_t size) {
        if (size > buffer_.size() - used_) {
            flush();
            out_->append(bytes, size);
        } else {
            std::copy_n(bytes, size, buffer_.data() + used_);
            used_ += size;
        }
    }

    void flush() { out_->append(buffer_.data(), std::exchange(used_, 0)); }

    /// msgpack-cxx would shorten 2.0 to an integer, and lose the sign of -0.0.
    void write_real(double number) {
        std::array<char, 1 + sizeof number> bytes{'\xcb'};
        auto bits = std::bit_cast<std::uint64_t>(number);
        for (std::size_t at = sizeof number; at > 0; --at, bits >>= 8U) {
            bytes[at] = static_cast<char>(bits);
        }
        write(bytes.data(), bytes.size());
    }

private:
    std::string* out_;
    std::size_t used_ = 0;
    std::array<char, 256> buffer_;
};

using Packer = msgpack::packer<Writer>;

void pack_value(View value, Writer& writer) {
    const strake_value& raw = value.raw();
    Packer packer{writer};
    switch (value.kind()) {
        case Kind::nil:
            packer.pack_nil();
            break;
        case Kind::boolean:
            raw.as.integer != 0 ? packer.pack_true() : packer.pack_false();
            break;
        case Kind::integer:
            packer.pack_int64(raw.as.integer);
            break;
        case Kind::real:
            writer.write_real(raw.as.real);
            break;
        case Kind::text:
            packer.pack_str(raw.size).pack_str_body(raw.as.bytes, raw.size);
            break;
        case Kind::bytes:
            packer.pack_bin(raw.size).pack_bin_body(raw.as.bytes, raw.size);
            break;
        case Kind::list:
            packer.pack_array(raw.size);
            for (const View item : value.items()) pack_value(item, writer);
            break;
        case Kind::map:
            packer.pack_map(raw.size);
            for (const auto [key, item] : value.entries()) {
                pack_value(key, writer);
                pack_value(item, writer);
            }
            break;
    }
}

template <class... Pieces>
[[noreturn]] void malformed(const Pieces&... cause) {
    refuse("malformed", "malformed MessagePack: ", cause...);
}

enum class Source : std::uint8_t { stranger, trusted };

/// Builds a view from the parser's events.
class Builder : public msgpack::null_visitor {
public:
    Builder(std::size_t bytes, Scratch scratch, Source source)
        : scratch_(scratch), unclaimed_(bytes), strict_(source == Source::stranger) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder() = default;

    View result() const { return root_; }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the parser calls them statically.
    bool visit_nil() { return put({}); }
    bool visit_boolean(bool flag) { return put(flag); }
    bool visit_negative_integer(std::int64_t number) { return put(number); }
    bool visit_positive_integer(std::uint64_t number) {
        if (number > std::numeric_limits<std::int64_t>::max()) {
            malformed("the integer ", number, " is above 2^63 - 1");
        }
        return put(number);
    }
    bool visit_float32(float number) { return visit_float64(number); }
    bool visit_float64(double number) {
        if (strict_ && !std::isfinite(number)) malformed("a number is not finite");
        return put(number);
    }
    bool visit_str(const char* data, std::uint32_t size) {
        const std::string_view text{data, size};
        if (strict_ && !is_utf8(text)) malformed("a string is not UTF-8");
        return put(text);
    }
    bool visit_bin(const char* data, std::uint32_t size) { return put(View::bytes({data, size})); }
    static bool visit_ext(const char* /*data*/, std::uint32_t /*size*/) {
        malformed("extension types are not supported");
    }

    bool start_array(std::uint32_t items) { return open(STRAKE_LIST, items, items); }
    bool start_map(std::uint32_t entries) {
        return open(STRAKE_MAP, entries, std::size_t{entries} * 2);
    }
    bool end_array() { return close(); }
    bool end_map() { return close(); }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    static void parse_error(std::size_t /*before*/, std::size_t offset) {
        malformed("no value starts with the byte at offset ", offset);
    }
    static void insufficient_bytes(std::size_t /*before*/, std::size_t /*offset*/) {
        malformed("it is truncated");
    }

private:
    bool put(View value) {
        *next_++ = value.raw();
        return true;
    }

    bool open(std::uint32_t kind, std::uint32_t size, std::size_t slots) {
        if (++depth_ > max_unpack_depth && strict_) {
            malformed("it is nested more than ", max_unpack_depth, " deep");
        }
        // Each value takes a byte at least, so all containers together cannot hold more values
        // than there are bytes. This is what keeps five bytes from asking for gigabytes.
        if (slots > unclaimed_)
            malformed("it is truncated: too short for the items that it claims");
        unclaimed_ -= slots;
        // One slot past the items remembers where the parent goes on.
        auto* items = scratch_.array<strake_value>(slots + 1);
        *next_ = {kind, size, {.items = items}};
        items[slots].as.items = next_ + 1;
        next_ = items;
        return true;
    }

    bool close() {
        --depth_;
        next_ = const_cast<strake_value*>(next_->as.items);
        return true;
    }

    Scratch scratch_;
    std::size_t unclaimed_;
    bool strict_;
    std::size_t depth_ = 0;
    strake_value root_{};
    strake_value* next_ = &root_;
};

View take_value(std::string_view& bytes, Scratch scratch, Source source) {
    Builder builder{bytes.size(), scratch, source};
    std::size_t used = 0;
    msgpack::parse(bytes.data(), bytes.size(), used, builder);
    bytes.remove_prefix(used);
    return builder.result();
}

View only_value(std::string_view bytes, Scratch scratch, Source source) {
    const View value = take_value(bytes, scratch, source);
    if (!bytes.empty()) malformed(bytes.size(), " trailing byte(s) follow the value");
    return value;
}

}  // namespace

void pack(View value, std::string& out) {
    Writer writer{out};
    pack_value(value, writer);
    writer.flush();
}

std::string pack(View value) {
    std::string out;
    pack(value, out);
    return out;
}

void pack_list_header(std::size_t items, std::string& out) {
    Writer writer{out};
    Packer{writer}.pack_array(static_cast<std::uint32_t>(items));
    writer.flush();
}

void pack_map_header(std::size_t entries, std::string& out) {
    Writer writer{out};
    Packer{writer}.pack_map(static_cast<std::uint32_t>(entries));
    writer.flush();
}

Value unpack(std::string_view bytes) {
    Arena arena;
    return unpack(bytes, arena);
}

View unpack(std::string_view bytes, Scratch scratch) {
    return only_value(bytes, scratch, Source::stranger);
}

View unpack_next(std::string_view& bytes, Scratch scratch) {
    return take_value(bytes, scratch, Source::stranger);
}

View unpack_trusted(std::string_view bytes, Scratch scratch) {
    return only_value(bytes, scratch, Source::trusted);
}

}  // namespace strake
