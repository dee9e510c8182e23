// One loaded version of one module.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "config.hpp"
#include "declarations.hpp"

namespace strake {
class Module;
}

namespace strake::kernel {

struct Core;

/// Whoever may be inside its code holds a reference. When the last one goes, the module's
/// instance is destroyed and its library unmapped.
class Image : public std::enable_shared_from_this<Image> {
public:
    /// Maps the library at `path` and runs its declarations. Refuses with the cause.
    Image(Core& core, ModuleConfig config, const std::string& path);
    /// A module that is part of this program.
    Image(Core& core, const std::string& name, const std::function<void(Module&)>& body);
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image();

    static Image& of(strake_host* host) { return *reinterpret_cast<Handle*>(host)->self; }

    Core& core() const { return core_; }
    strake_host* host() { return &handle_.host; }
    const std::string& name() const { return config_.name; }
    const Symbol& symbol() const { return symbol_; }
    const ModuleConfig& config() const { return config_; }

    /// It changes only until the image is first bound for good.
    Declarations& declared() { return declared_; }
    const Declarations& declared() const { return declared_; }

    /// Logs a fault in this image's code, and counts it towards a rollback.
    void count_fault(const Symbol& handler, std::string_view message);
    std::uint64_t faults() const { return faults_; }
    /// A fault of which one is enough.
    void count_overrun(const Symbol& handler) {
        count_fault(handler, "it ran past its deadline");
        ++overruns_;
    }
    std::uint64_t overruns() const { return overruns_; }

private:
    struct Handle {
        strake_host host;
        Image* self;
    };
    struct Library;
    using Instance = std::unique_ptr<void, void (*)(void*)>;

    void create(const std::function<strake_status(strake_setup*, void**)>& run,
                void (*destroy)(void*));

    Core& core_;
    const ModuleConfig config_;
    const Symbol& symbol_;
    Handle handle_;
    std::atomic<std::uint64_t> faults_{0};
    std::atomic<std::uint64_t> overruns_{0};
    Declarations declared_;
    std::unique_ptr<Library> library_;
    /// After the library, so that it goes first.
    Instance instance_{nullptr, nullptr};
};

const strake_host_api& host_api();

}  // namespace strake::kernel
