#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <vector>

#include <strake/failure.hpp>
#include <strake/value.hpp>

namespace strake {
namespace {

bool is_string(const strake_value& value) {
    return value.kind == STRAKE_TEXT || value.kind == STRAKE_BYTES;
}

std::span<const strake_value> contents(const strake_value& value) {
    if (value.kind == STRAKE_LIST) return {value.as.items, value.size};
    if (value.kind == STRAKE_MAP) return {value.as.items, std::size_t{value.size} * 2};
    return {};
}

/// What a Value owns is on the C heap, so that containers can grow in place.
template <class T>
T* reallocate(const T* old, std::size_t count) {
    void* memory = std::realloc(const_cast<T*>(old), count * sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    return static_cast<T*>(memory);
}

template <class T>
int order(const T& a, const T& b) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

/// The first entry whose key is not below `key`.
std::size_t lower_bound(const strake_value& map, View key) {
    std::size_t low = 0;
    std::size_t high = map.size;
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (compare(View{map.as.items[2 * middle]}, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool has_key_at(const strake_value& map, std::size_t position, View key) {
    return position < map.size && View{map.as.items[2 * position]} == key;
}

std::size_t flat_size_of(std::span<const strake_value> items) {
    std::size_t size = items.size_bytes();
    for (const strake_value& item : items) {
        if (item.kind >= STRAKE_TEXT) size += flat_size(item);
    }
    return size;
}

std::size_t padded(std::size_t size) {
    return (size + 7) & ~std::size_t{7};
}

}  // namespace

std::string_view name_of(Kind kind) {
    constexpr std::array names{"nothing", "bool", "int", "real", "text", "bytes", "list", "map"};
    return names.at(static_cast<std::size_t>(kind));
}

void View::refuse_kind(Kind wanted) const {
    refuse("wrong_type", "expected ", name_of(wanted), ", got ", name_of(kind()));
}

double View::as_real() const {
    if (kind() == Kind::integer) return static_cast<double>(raw_.as.integer);
    return expect(Kind::real).as.real;
}

View View::at(std::size_t index) const {
    if (index >= expect(Kind::list).size) {
        refuse("wrong_type", "expected a list of at least ", index + 1, ", got one of ", size());
    }
    return raw_.as.items[index];
}

View View::find(View key) const {
    for (const auto [candidate, value] : entries()) {
        // Most keys are names, which seldom share both their length and their first letter.
        const strake_value& other = candidate.raw_;
        if (key.kind() == Kind::text &&
            (other.kind != STRAKE_TEXT || other.size != key.size() ||
             (other.size > 0 && other.as.bytes[0] != key.raw_.as.bytes[0]))) {
            continue;
        }
        if (candidate == key) return value;
    }
    return {};
}

int compare(View a, View b) {
    if (a.kind() != b.kind()) return order(a.kind(), b.kind());
    const strake_value& left = a.raw();
    const strake_value& right = b.raw();
    switch (a.kind()) {
        case Kind::nil:
            return 0;
        case Kind::boolean:
        case Kind::integer:
            return order(left.as.integer, right.as.integer);
        case Kind::real:
            return order(left.as.real, right.as.real);
        case Kind::text:
        case Kind::bytes:
            return std::string_view{left.as.bytes, left.size}.compare({right.as.bytes, right.size});
        case Kind::list:
        case Kind::map:
            break;
    }
    const std::size_t shared = std::min(contents(left).size(), contents(right).size());
    for (std::size_t i = 0; i < shared; ++i) {
        if (const int result = compare(View{left.as.items[i]}, View{right.as.items[i]})) {
            return result;
        }
    }
    return order(left.size, right.size);
}

Value Value::adopt(const strake_value& owned) {
    Value value;
    value.raw_ = owned;
    return value;
}

strake_value Value::clone_deep(const strake_value& source) {
    if (is_string(source)) {
        // Never null, which C libraries do not accept even with a size of 0.
        strake_value copy{source.kind, source.size, {.bytes = ""}};
        if (source.size == 0) return copy;
        char* bytes = reallocate<char>(nullptr, source.size);
        std::memcpy(bytes, source.as.bytes, source.size);
        copy.as.bytes = bytes;
        return copy;
    }
    Value copy = adopt({source.kind, 0, {.items = nullptr}});
    if (source.size == 0) return std::exchange(copy.raw_, {});
    const std::size_t stride = source.kind == STRAKE_MAP ? 2 : 1;
    auto* items = reallocate<strake_value>(nullptr, std::bit_ceil(source.size) * stride);
    copy.raw_.as.items = items;
    if (source.kind == STRAKE_LIST) {
        for (const strake_value& item : contents(source)) {
            items[copy.raw_.size] = clone(item);
            ++copy.raw_.size;
        }
        return std::exchange(copy.raw_, {});
    }
    // Sorting first keeps a large map in any order from taking quadratic time.
    std::vector<const strake_value*> keys(source.size);
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = &source.as.items[2 * i];
    std::sort(keys.begin(), keys.end(), [](const strake_value* a, const strake_value* b) {
        const int result = compare(View{*a}, View{*b});
        return result != 0 ? result < 0 : a < b;
    });
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i + 1 < keys.size() && View{*keys[i]} == View{*keys[i + 1]}) continue;
        Value key{keys[i][0]};
        strake_value* entry = items + std::size_t{2} * copy.raw_.size;
        entry[1] = clone(keys[i][1]);
        entry[0] = std::exchange(key.raw_, {});
        ++copy.raw_.size;
    }
    return std::exchange(copy.raw_, {});
}

void Value::release_deep(const strake_value& owned) noexcept {
    if (is_string(owned) && owned.size == 0) return;
    for (const strake_value& item : contents(owned)) release(item);
    const void* memory =
        is_string(owned) ? static_cast<const void*>(owned.as.bytes) : owned.as.items;
    std::free(const_cast<void*>(memory));
}

/// Makes room for one more item or entry. Capacity is the size rounded up to a power of two.
strake_value* Value::grow(std::size_t stride) {
    const std::size_t count = raw_.size;
    if (count == 0 || std::has_single_bit(count)) {
        raw_.as.items = reallocate(raw_.as.items, std::max<std::size_t>(1, count * 2) * stride);
    }
    return const_cast<strake_value*>(raw_.as.items);
}

Value Value::list(std::initializer_list<View> items) {
    Value out = View::list(nullptr, 0);
    for (const View item : items) out.push(item);
    return out;
}

Value Value::map(std::initializer_list<std::pair<View, View>> entries) {
    Value out = View::map(nullptr, 0);
    for (const auto& [key, value] : entries) out.set(key, value);
    return out;
}

void Value::push(Value item) {
    expect(Kind::list);
    strake_value* items = grow(1);
    items[raw_.size++] = std::exchange(item.raw_, {});
}

Value Value::set(View key, Value value) {
    const std::size_t position = lower_bound(expect(Kind::map), key);
    if (has_key_at(raw_, position, key)) {
        std::swap(const_cast<strake_value&>(raw_.as.items[(2 * position) + 1]), value.raw_);
        return value;
    }
    Value owned_key{key};
    strake_value* entry = grow(2) + (2 * position);
    std::memmove(entry + 2, entry, (raw_.size - position) * 2 * sizeof(strake_value));
    entry[0] = std::exchange(owned_key.raw_, {});
    entry[1] = std::exchange(value.raw_, {});
    ++raw_.size;
    return {};
}

Value Value::erase(View key) {
    const std::size_t position = lower_bound(expect(Kind::map), key);
    if (!has_key_at(raw_, position, key)) return {};
    auto* entry = const_cast<strake_value*>(raw_.as.items) + (2 * position);
    release(entry[0]);
    Value old = adopt(entry[1]);
    --raw_.size;
    std::memmove(entry, entry + 2, (raw_.size - position) * 2 * sizeof(strake_value));
    return old;
}

View Value::search(View sorted_map, View key) {
    if (sorted_map.is_nil()) return {};
    const strake_value& map = sorted_map.expect(Kind::map);
    const std::size_t position = lower_bound(map, key);
    return has_key_at(map, position, key) ? View{map.as.items[(2 * position) + 1]} : View{};
}

std::size_t flat_size(View value) {
    return is_string(value.raw()) ? padded(value.size()) : flat_size_of(contents(value.raw()));
}

char* detail::relocate(strake_value& value, char* memory) {
    if (is_string(value)) {
        std::copy_n(value.as.bytes, value.size, memory);
        value.as.bytes = memory;
        return memory + padded(value.size);
    }
    const auto source = contents(value);
    auto* next = reinterpret_cast<strake_value*>(memory);
    memory += source.size_bytes();
    value.as.items = next;
    for (const strake_value& item : source) {
        *next = item;
        if (item.kind >= STRAKE_TEXT) memory = relocate(*next, memory);
        ++next;
    }
    return memory;
}

View detail::flatten(View value, void* memory) {
    strake_value copy = value.raw();
    if (copy.kind >= STRAKE_TEXT) relocate(copy, static_cast<char*>(memory));
    return copy;
}

}  // namespace strake
