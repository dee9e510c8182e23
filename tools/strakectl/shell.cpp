#include "shell.hpp"

#include <iostream>

#include "connection.hpp"

namespace strake::ctl {

Value Shell::call(std::string_view operation, View args) const {
    return Connection{options_.data_folder, options_.timeout}.call(operation, args);
}

void Shell::show(View result, std::string_view for_people) const {
    std::cout << (options_.json ? to_json(result) + '\n' : std::string{for_people}) << std::flush;
}

}  // namespace strake::ctl
