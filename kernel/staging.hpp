// Getting a module ready beside the running world, where a failure harms nothing.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core.hpp"
#include "module_file.hpp"
#include "stamps.hpp"

namespace strake::kernel {

/// One version of a module: a file, settings, and while it is mapped, the image made from them.
struct Version {
    /// Its `file` is where the copy came from.
    ModuleConfig config;
    std::shared_ptr<ModuleFile> copy;
    ImagePtr image;
    /// The file's `file_stamp` when it was copied; empty if the bytes are another version's.
    std::string stamp;
    bool prepared = false;
    /// Whether it was loaded first, or has passed probation.
    bool proven = false;
    /// Shared by the versions that were switched to as one.
    std::uint64_t swap = 0;
    /// What its module read from files. It outlasts the image.
    Value remembered{};

    /// The `tree_stamp`s that the files which its image watches have now.
    std::string watched_stamp() const;
};

/// One thread at a time.
class Staging {
public:
    Staging(Core& core, std::string copies_folder);

    /// The module's file, from its config or the module path. Refuses with `unknown_module`.
    std::string locate(const ModuleConfig& config) const;

    /// Copies the file, tries it in a child, and loads it. With `same_code`, the bytes are that
    /// version's, whatever the file now holds.
    Version load(ModuleConfig config, const Version* same_code = nullptr);

    /// Checks `images` against each other and `previous`, runs the prepare step of each of
    /// `incoming` that has not had it, and returns the bindings that result.
    std::shared_ptr<const Bindings> prepare(const std::vector<ImagePtr>& images,
                                            const Bindings& previous,
                                            std::vector<Version>& incoming, TaskState& task);

private:
    Core& core_;
    const std::string folder_;
    /// Held open, so that trials run this very program even after its file has been replaced.
    const Descriptor program_;
    std::uint64_t copies_ = 0;
    bool has_prepared_ = false;
};

/// The child's half of a trial load. Returns its exit code.
int run_trial(const std::string& request_path);

}  // namespace strake::kernel
