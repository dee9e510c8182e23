#include "keygen.hpp"

#include <strake/text.hpp>

#include "keys.hpp"

namespace strake::ctl {

void generate_keys(Shell& shell, View args) {
    const std::string path{args["file"].as_text()};
    const std::string key = to_hex(make_key_pair(path));
    const std::string file = path.substr(path.rfind('/') + 1);
    const std::string name = printable(file.substr(0, file.find('.', 1)));
    const std::string_view role = args["role"].is_nil() ? "viewer" : args["role"].as_text();
    shell.show(Value::map({{"secret_file", path}, {"public_file", path + ".pub"}, {"key", key}}),
               cat("# The secret key is in ", printable(path),
                   ". This line is for the server's admin_keys file:\n", name, ": {role: ", role,
                   ", key: \"", key, "\"}\n"));
}

}  // namespace strake::ctl
