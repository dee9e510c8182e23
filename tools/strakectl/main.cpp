#include <clocale>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include <strake/internal/command_line.hpp>

#include "flags.hpp"
#include "help.hpp"
#include "keys.hpp"
#include "program/data_folder.hpp"
#include "session.hpp"

namespace strake::ctl {
namespace {

std::string given_or_inherited(const std::string& given, const char* variable) {
    const char* inherited = ::secure_getenv(variable);
    return given.empty() && inherited != nullptr ? inherited : given;
}

Target target_of(const Flags& flags) {
    if (!flags.data_folder.empty()) return {flags.data_folder};
    const std::string address = given_or_inherited(flags.server, "STRAKE_SERVER");
    const std::string folder = given_or_inherited("", "STRAKE_DATA");
    if (address.empty()) {
        if (!flags.key_file.empty() || !flags.server_key.empty())
            refuse(bad_usage, "keys are for a remote server; name it with --server");
        return {folder.empty() ? program::usual_data_folder() : folder};
    }
    if (flags.server.empty() && !folder.empty()) {
        refuse(bad_usage,
               "STRAKE_DATA and STRAKE_SERVER are both set; choose with --data or --server");
    }
    const std::string key_file = given_or_inherited(flags.key_file, "STRAKE_IDENTITY");
    const std::string server_key = given_or_inherited(flags.server_key, "STRAKE_KEY");
    if (key_file.empty() || server_key.empty()) {
        refuse(bad_usage,
               "a remote server needs --identity, your file from 'strakectl keygen', and "
               "--key, which is in its DATA/admin.pub");
    }
    return {.address = address,
            .server_key = read_server_key(server_key),
            .secret_key = read_secret_key(key_file)};
}

Exit run_program(const Flags& flags) {
    Shell shell{{.target = {}, .json = flags.json, .timeout = {}}};
    if (flags.timeout_seconds > 0) {
        shell.options().timeout =
            std::chrono::milliseconds{std::lround(flags.timeout_seconds * 1000)};
    }
    // Making a key must not need one.
    const bool is_keygen = !flags.words.empty() && flags.words.front() == "keygen";
    const Exit aimed = reporting_failure(shell, [&] {
        if (!is_keygen) shell.options().target = target_of(flags);
    });
    if (aimed != Exit::done) return aimed;
    return flags.words.empty() ? run_console(shell) : run_command(shell, flags.words);
}

}  // namespace
}  // namespace strake::ctl

int main(int argc, char** argv) {
    using namespace strake::ctl;
    try {
        std::signal(SIGPIPE, SIG_IGN);
        // The server's text is UTF-8 whatever the locale. No other thread is running yet.
        std::setlocale(LC_CTYPE, "C.UTF-8");  // NOLINT(concurrency-mt-unsafe)
        const Flags flags = read_flags(argc, argv, local_help());
        return flags.exit_code ? *flags.exit_code : static_cast<int>(run_program(flags));
    } catch (const std::exception& error) {
        Terminal::note(error.what());
        return static_cast<int>(Exit::refused);
    }
}
