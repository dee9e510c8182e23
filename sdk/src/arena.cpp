#include <new>

#include <strake/arena.hpp>

namespace strake {

Arena::~Arena() {
    free_full();
    delete[] block_;
}

void* Arena::allocate_slowly(std::size_t size) {
    full_.push_back(nullptr);
    if (size > block_size / 4) return full_.back() = new char[size];
    full_.back() = std::exchange(block_, new char[block_size]);
    used_ = size;
    return block_;
}

void Arena::free_full() {
    for (const char* block : full_) delete[] block;
    full_.clear();
}

void* Scratch::allocate(std::size_t size) const {
    if (arena_ != nullptr) return arena_->allocate(size);
    void* memory = context_->allocate(context_, size);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

View Scratch::list(std::initializer_list<View> items) const {
    auto* first = array<strake_value>(items.size());
    auto* next = first;
    for (const View item : items) *next++ = item.raw();
    return View::list(first, items.size());
}

View Scratch::map(std::initializer_list<std::pair<View, View>> entries) const {
    auto* first = array<strake_value>(2 * entries.size());
    auto* next = first;
    for (const auto& [key, value] : entries) {
        *next++ = key.raw();
        *next++ = value.raw();
    }
    return View::map(first, entries.size());
}

}  // namespace strake
