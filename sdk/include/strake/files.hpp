// Whole files and descriptors. Not for jobs, which do no I/O.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace strake {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    /// Gives it up without closing it.
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// A flag that `poll` can wait for. Thread-safe.
class Signal {
public:
    Signal();
    int descriptor() const { return event_.get(); }
    void raise() const;
    void clear() const;

private:
    Descriptor event_;
};

/// A regular file of at most `max_size` bytes. Refuses with `unreadable`, naming path and cause.
std::string read_file(const std::string& path, std::size_t max_size);

/// Replaces the file so that a crash leaves the old or the new one. Refuses with `unwritable`.
void write_file(const std::string& path, std::string_view bytes, unsigned mode = 0644);

}  // namespace strake
