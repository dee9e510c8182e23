// Memory for journal records.
#pragma once

#include <cstddef>
#include <memory>

#include <strake/abi.h>

namespace strake::kernel {

/// Hands one thread pieces of larger blocks, so that the storage module's thread, which frees the
/// records, seldom meets it in the allocator. A block goes with its last piece.
class RecordMemory {
public:
    /// In values.
    explicit RecordMemory(std::size_t block_size = 0) : block_size_(block_size) {}

    /// Uninitialised.
    std::shared_ptr<strake_value> take(std::size_t count) {
        if (count > block_size_ / 4) return allocate(count);
        if (count > left_) {
            block_ = allocate(block_size_);
            left_ = block_size_;
        }
        strake_value* piece = block_.get() + (block_size_ - left_);
        left_ -= count;
        return {block_, piece};
    }

private:
    static std::shared_ptr<strake_value> allocate(std::size_t count) {
        return {std::allocator<strake_value>{}.allocate(count), [count](strake_value* block) {
                    std::allocator<strake_value>{}.deallocate(block, count);
                }};
    }

    std::size_t block_size_;
    std::shared_ptr<strake_value> block_;
    std::size_t left_ = 0;
};

}  // namespace strake::kernel
