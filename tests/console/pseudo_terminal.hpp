// A program in a terminal of its own, and a person at its keyboard.
#pragma once

#include <gtest/gtest.h>

#include "support/process.hpp"

namespace console_tests {

class PseudoTerminal {
public:
    /// `state_folder` is where the program keeps its history.
    PseudoTerminal(const support::Words& command, const std::string& state_folder);

    support::Process& process() { return process_; }
    void type(std::string_view keys);
    void resize(unsigned short columns, unsigned short rows);

    /// Waits for the text, in what has come since the last text that was waited for.
    ::testing::AssertionResult shows(std::string_view text);
    /// Waits for the prompt, types, and waits for the text.
    ::testing::AssertionResult answers(std::string_view keys, std::string_view text);
    /// All that has come so far.
    const std::string& transcript();
    bool echoes() const;

private:
    strake::Descriptor keyboard_;
    support::Process process_;
    std::string transcript_;
    std::size_t seen_ = 0;
};

}  // namespace console_tests
