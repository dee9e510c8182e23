// Short-lived memory for building views.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

#include <strake/value.hpp>

namespace strake {

/// Hands out memory that is all freed at once.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// 8-byte aligned and never null.
    void* allocate(std::size_t size) {
        size = (size + 7) & ~std::size_t{7};
        if (size >= block_size - used_) return allocate_slowly(size);
        return block_ + std::exchange(used_, used_ + size);
    }

    /// Frees everything, keeping one block for reuse.
    void reset() {
        if (!full_.empty()) free_full();
        if (block_ != nullptr) used_ = 0;
    }

private:
    static constexpr std::size_t block_size = 32768;
    void* allocate_slowly(std::size_t size);
    void free_full();

    char* block_ = nullptr;
    std::size_t used_ = block_size;
    std::vector<char*> full_;
};

/// Borrows memory from an Arena or from a job, task or set-up.
class Scratch {
public:
    Scratch(Arena& arena) : arena_(&arena) {}
    Scratch(strake_context& context) : context_(&context) {}

    void* allocate(std::size_t size) const;
    template <class T>
    T* array(std::size_t count) const {
        return static_cast<T*>(allocate(count * sizeof(T)));
    }

    /// A deep copy.
    View copy(View value) const {
        return value.kind() < Kind::text ? value
                                         : detail::flatten(value, allocate(flat_size(value)));
    }
    /// Shallow: the items' own contents stay borrowed.
    View list(std::initializer_list<View> items) const;
    View map(std::initializer_list<std::pair<View, View>> entries) const;

private:
    Arena* arena_ = nullptr;
    strake_context* context_ = nullptr;
};

}  // namespace strake
