// What is kept about a server from one run to the next. A password never is.
#pragma once

#include <string>
#include <tuple>

#include <strake/codec.hpp>

namespace strake::game {

struct Remembered {
    /// Of the account that was last used.
    std::string name{};
    std::string guest_name{};
    std::string guest_token{};
    static constexpr auto fields =
        std::tuple{Field{"name", &Remembered::name}, Field{"guest_name", &Remembered::guest_name},
                   Field{"guest_token", &Remembered::guest_token}};

    /// Empty if the file is absent or damaged.
    static Remembered read(const std::string& path);
    /// For the user's eyes alone. Refuses with `unwritable`.
    void write(const std::string& path) const;
};

}  // namespace strake::game
