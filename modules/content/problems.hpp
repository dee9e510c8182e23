// Collects what is wrong with content, so that one run reports all of it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <strake/failure.hpp>

namespace strake::content {

class Problems {
public:
    template <class... Pieces>
    void add(std::string_view place, const Pieces&... message) {
        add_placed(cat(place, ": ", message...));
    }
    /// For a message that already starts with its place.
    void add_placed(std::string_view line) {
        if (++count_ <= max_listed) lines_.push_back(printable(line));
    }

    /// Refuses with `bad_content` if there are any.
    void report() const {
        if (count_ == 0) return;
        if (count_ == 1) refuse("bad_content", lines_.front());
        refuse("bad_content", count_, " errors in content",
               count_ > max_listed ? cat(", the first ", max_listed) : "", ":\n",
               join(lines_, "\n"));
    }

private:
    static constexpr std::size_t max_listed = 200;

    std::vector<std::string> lines_;
    std::size_t count_ = 0;
};

}  // namespace strake::content
