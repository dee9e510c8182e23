// Runs the scripts' files as CommonJS modules.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include <duktape.h>

namespace strake::scripting {

class Engine;

/// Of each script, so that a worker need not compile it.
using Bytecode = std::map<std::string, std::string>;

class Requiring {
public:
    /// Defines the console's `require`. With `staging`, files are compiled and their code is put
    /// there; without, it is taken from the program.
    Requiring(Engine& engine, Bytecode* staging);

    bool is_staging() const { return staging_ != nullptr; }
    /// Runs the file unless it has been run.
    void push_exports(const std::string& path);

private:
    void push_require(std::string_view from);
    void push_json(const std::string& path);
    void push_wrapper(const std::string& path);
    /// With its `module` on top of the stack, and the table of modules at `all`.
    void run(const std::string& path, duk_idx_t all);

    Engine& engine_;
    Bytecode* staging_;
    /// Each file's `module`, by its path.
    void* modules_ = nullptr;
};

}  // namespace strake::scripting
