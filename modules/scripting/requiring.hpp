// Compiles each of the scripts' files once, for all workers.
#pragma once

#include <map>
#include <string>

#include <strake/internal/script_host/requiring.hpp>

namespace strake::scripting {

class Engine;

/// Of each script, so that a worker need not compile it.
using Bytecode = std::map<std::string, std::string>;

class Requiring final : public script_host::Requiring {
public:
    /// Defines the console's `require`. With `staging`, files are compiled and their code is put
    /// there; without, it is taken from the program.
    Requiring(Engine& engine, Bytecode* staging);

    bool is_staging() const { return staging_ != nullptr; }

private:
    void push_code(const std::string& path) override;
    bool keeps_modules() const override;
    void push_failure(const std::exception& error) override;

    Engine& engine_;
    Bytecode* staging_;
};

}  // namespace strake::scripting
