// A private copy of a module's file, checked before the process maps it.
#pragma once

#include <string>

#include <strake/value.hpp>

namespace strake::kernel {

struct Config;

/// The trial process's exit code. Not 0, which a module that calls `exit` might give.
inline constexpr int trial_survived = 77;

/// That which a ModuleFile of it would have. Refuses likewise.
std::string build_id_of(const std::string& path);

/// Overwriting a mapped library crashes the process, and opening a path again gives the old code,
/// so each load is of a copy under a new name. The copy is removed with this object.
class ModuleFile {
public:
    /// Refuses with `bad_module_file` if `source` is not a whole shared library for this machine.
    ModuleFile(const std::string& source, std::string copy);
    ModuleFile(const ModuleFile&) = delete;
    ModuleFile& operator=(const ModuleFile&) = delete;
    ~ModuleFile();

    const std::string& path() const { return path_; }
    /// The linker's build id in hex, or failing that a hash of the file.
    const std::string& build_id() const { return build_id_; }

    /// Has `program` load the copy and run its declarations with these settings, and refuses with
    /// `bad_module_file` if that crashes or hangs. Lesser failures are left for the real load.
    void try_in_child(const std::string& program, const std::string& name, View settings,
                      const Config& config) const;

private:
    std::string path_;
    std::string build_id_;
};

}  // namespace strake::kernel
