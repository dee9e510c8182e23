// Modules' life-cycle steps, and whose threads are running.
#pragma once

#include <string>
#include <vector>

#include "core.hpp"

namespace strake::kernel {

struct StepOptions {
    View argument{};
    const Bindings* staged = nullptr;
    /// How long a job of the step may wait to start; 0 is for ever.
    Config::Millis patience{0};
    /// Where the step hears of cancellation and reports progress, if anywhere.
    TaskState* task = nullptr;
};

/// Runs a life-cycle step of an image, if it has one, and returns what that returns. A failure of
/// any kind becomes a refusal that names the module.
Value run_step(Image& image, std::uint32_t step, const StepOptions& options = {});

/// Keeps each started image mapped until it has stopped, whether or not it is bound.
class ModuleThreads {
public:
    /// Stops the module's started image, if any, and starts `to`, if any, with its state. If `to`
    /// fails to start, the other is started again.
    void hand_over(const std::string& module, const ImagePtr& to, TaskState* task = nullptr);

    /// In the order in which they first started.
    std::vector<std::string> modules() const;

private:
    struct Entry {
        std::string module;
        ImagePtr started;
        /// A hand-over that no image could take, kept for the next one that starts.
        Value state;
    };

    std::vector<Entry> entries_;
};

}  // namespace strake::kernel
