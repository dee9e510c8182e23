#include "pseudo_terminal.hpp"

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <strake/text.hpp>

namespace console_tests {
namespace {

strake::Descriptor open_keyboard() {
    strake::Descriptor keyboard{::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
    const winsize size{40, 100, 0, 0};
    if (::unlockpt(keyboard.get()) != 0 || ::ioctl(keyboard.get(), TIOCSWINSZ, &size) != 0) {
        throw std::runtime_error("there is no pseudo-terminal");
    }
    return keyboard;
}

std::string other_end(const strake::Descriptor& keyboard) {
    std::array<char, 64> path{};
    ::ptsname_r(keyboard.get(), path.data(), path.size());
    return path.data();
}

}  // namespace

PseudoTerminal::PseudoTerminal(const support::Words& command, const std::string& state_folder)
    : keyboard_(open_keyboard()),
      process_(command, {.environment = {"TERM=xterm", "NO_COLOR=1", "EDITRC=/dev/null",
                                         "XDG_STATE_HOME=" + state_folder},
                         .terminal = other_end(keyboard_)}) {}

void PseudoTerminal::type(std::string_view keys) {
    EXPECT_EQ(::write(keyboard_.get(), keys.data(), keys.size()),
              static_cast<ssize_t>(keys.size()));
}

void PseudoTerminal::resize(unsigned short columns, unsigned short rows) {
    const winsize size{rows, columns, 0, 0};
    EXPECT_EQ(::ioctl(keyboard_.get(), TIOCSWINSZ, &size), 0);
}

const std::string& PseudoTerminal::transcript() {
    std::array<char, 4096> chunk{};
    while (true) {
        const ssize_t got = ::read(keyboard_.get(), chunk.data(), chunk.size());
        if (got <= 0) return transcript_;
        transcript_.append(chunk.data(), static_cast<std::size_t>(got));
    }
}

::testing::AssertionResult PseudoTerminal::shows(std::string_view text) {
    if (!support::eventually([&] { return transcript().find(text, seen_) != std::string::npos; })) {
        return ::testing::AssertionFailure()
               << "no '" << strake::printable(text)
               << "' in: " << strake::printable(transcript_.substr(seen_));
    }
    seen_ = transcript_.find(text, seen_) + text.size();
    return ::testing::AssertionSuccess();
}

::testing::AssertionResult PseudoTerminal::answers(std::string_view keys, std::string_view text) {
    if (::testing::AssertionResult prompted = shows("strake> "); !prompted) return prompted;
    type(keys);
    return shows(text);
}

bool PseudoTerminal::echoes() const {
    termios settings{};
    return ::tcgetattr(keyboard_.get(), &settings) == 0 && (settings.c_lflag & ECHO) != 0;
}

}  // namespace console_tests
