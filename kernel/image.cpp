#include "image.hpp"

#include <bit>

#include <boost/dll/shared_library.hpp>

#include <strake/module.hpp>

#include "core.hpp"
#include "setup.hpp"
#include "sized.hpp"

namespace strake::kernel {
namespace {

constexpr const char* entry_symbol = "strake_module_entry";
/// After this many, only every power of two is logged.
constexpr std::uint64_t faults_logged = 20;

template <class... Pieces>
[[noreturn]] void reject_image(const Pieces&... why) {
    refuse("bad_module_file", why...);
}

}  // namespace

struct Image::Library {
    Library(const std::string& path, bool keep_mapped) {
        // The default mode would accept undefined symbols and crash on the first call.
        auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local;
        if (keep_mapped) mode |= static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
        try {
            library.load(path, mode);
        } catch (const std::exception& error) {
            // The text has the cause; the error code that goes with it misleads.
            std::string_view why = error.what();
            if (const auto at = why.find(path + ": "); at != std::string::npos) {
                why.remove_prefix(at + path.size() + 2);
            }
            reject_image("it cannot be loaded: ", why.substr(0, why.rfind("): ")));
        }
    }

    strake_module entry() const {
        if (!library.has(entry_symbol)) {
            reject_image("it is not a Strake module: it lacks the symbol ", entry_symbol);
        }
        const strake_module* found = library.get<const strake_module*()>(entry_symbol)();
        if (found == nullptr) reject_image(entry_symbol, " returned nothing");
        if (found->abi_version == 0 || found->abi_version > STRAKE_ABI_VERSION) {
            reject_image("it was built for ABI version ", found->abi_version,
                         ", and this server has ", STRAKE_ABI_VERSION,
                         "; upgrade the server, or build it against this server's SDK");
        }
        if (found->size < first_size<strake_module> || found->name == nullptr ||
            found->create == nullptr || found->destroy == nullptr) {
            reject_image("its strake_module is incomplete");
        }
        return *Sized{found};
    }

    boost::dll::shared_library library;
};

Image::Image(Core& core, ModuleConfig config, const std::string& path)
    : core_(core),
      config_(std::move(config)),
      symbol_(core.symbols.intern(config_.name)),
      handle_{{&host_api()}, this},
      library_(std::make_unique<Library>(path, core.config.keep_mapped)) {
    const strake_module entry = library_->entry();
    if (entry.name != name()) reject_image("the file holds the module '", entry.name, "'");
    create(entry.create, entry.destroy);
}

Image::Image(Core& core, const std::string& name, const std::function<void(Module&)>& body)
    : core_(core),
      config_{name, "", {}},
      symbol_(core.symbols.intern(name)),
      handle_{{&host_api()}, this} {
    const auto run = [&](strake_setup* setup, void** instance) {
        return detail::guard(setup->context, [&] {
            *instance = new Module(setup);
            body(*static_cast<Module*>(*instance));
        });
    };
    create(run, detail::destroy_module);
}

Image::~Image() = default;

void Image::create(const std::function<strake_status(strake_setup*, void**)>& run,
                   void (*destroy)(void*)) {
    Setup setup{*this};
    void* instance = nullptr;
    const strake_status status = run(setup.raw(), &instance);
    instance_ = Instance{instance, destroy};
    if (status == STRAKE_REFUSED) refuse(setup.error_code(), setup.error_message());
    if (status != STRAKE_OK)
        refuse("module_failed", "it failed to declare: ", setup.error_message());
    setup.reject_unread_settings();
}

void Image::count_fault(const Symbol& handler, std::string_view message) {
    if (core_.options.on_fault)
        core_.options.on_fault(
            cat("module '", name(), "' faulted in '", handler.text, "': ", message));
    const std::uint64_t count = ++faults_;
    if (count > faults_logged && !std::has_single_bit(count)) return;
    core_.log.write(STRAKE_LOG_ERROR, name(),
                    cat("fault ", count, " in '", handler.text, "': ", message));
}

}  // namespace strake::kernel
