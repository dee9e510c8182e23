// Getting a module ready beside the running world, where a failure harms nothing.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core.hpp"
#include "module_file.hpp"

namespace strake::kernel {

/// One version of a module: a file, settings, and while it is mapped, the image made from them.
struct Version {
    /// Its `file` is where the copy came from.
    ModuleConfig config;
    std::shared_ptr<ModuleFile> copy;
    ImagePtr image;
    /// The file's `file_stamp` when it was copied.
    std::string stamp;
    bool prepared = false;
};

/// One thread at a time.
class Staging {
public:
    Staging(Core& core, std::string copies_folder)
        : core_(core), folder_(std::move(copies_folder)) {}

    /// The module's file, from its config or the module path. Refuses with `unknown_module`.
    std::string locate(const ModuleConfig& config) const;

    /// Copies the file, tries it in a child, and loads it. With `same_code`, the bytes are that
    /// version's, whatever the file now holds.
    Version load(ModuleConfig config, const Version* same_code = nullptr);

    /// Checks `images` against each other and `previous`, runs the prepare step of each of
    /// `incoming` that has not had it, and returns the bindings that result.
    std::shared_ptr<const Bindings> prepare(const std::vector<ImagePtr>& images,
                                            const Bindings& previous,
                                            std::vector<Version>& incoming);

private:
    Core& core_;
    const std::string folder_;
    std::uint64_t copies_ = 0;
};

struct StepOptions {
    View argument{};
    const Bindings* staged = nullptr;
    /// How long a job of the step may wait to start; 0 is for ever.
    Config::Millis patience{0};
};

/// Runs a life-cycle step of an image, if it has one, and returns what that returns. A failure of
/// any kind becomes a refusal that names the module.
Value run_step(Image& image, std::uint32_t step, const StepOptions& options = {});

/// The child's half of a trial load. Returns its exit code.
int run_trial(const std::string& request_path);

}  // namespace strake::kernel
