// Settings, and the calls by which clients fetch a release.
#include <filesystem>
#include <functional>

#include <strake/api/updater.hpp>
#include <strake/module.hpp>

#include "publisher.hpp"
#include "shelf.hpp"

namespace strake::updater {
namespace {

constexpr std::size_t max_platforms = 64;
constexpr std::size_t max_platform_size = 64;

/// Whether publishing the folder would take in the file, which need not exist yet.
bool would_publish(const std::string& folder, const std::string& file) {
    std::error_code ignored;
    return release::is_valid_path(std::filesystem::relative(file, folder, ignored).native());
}

std::string folder_setting(Module& module, const Publisher& publisher, std::string_view key,
                           const std::string& given) {
    if (given.empty()) module.reject_setting(key, "name the folder to publish to clients");
    std::string path = module.resolve_path(given);
    try {
        const release::Folder readable{path};
    } catch (const Refusal& cause) {
        module.reject_setting(key, cause.what());
    }
    for (const std::string& secret : {publisher.key_file, module.data_folder() + "/server.key"}) {
        if (!would_publish(path, secret)) continue;
        module.reject_setting(key, cat("that would publish ", secret, " to anyone; keep the key ",
                                       "file and the data folder outside ", path));
    }
    return path;
}

Publisher read_publisher(Module& module) {
    const std::string data = module.data_folder();
    const auto key_file = module.setting<std::string>("key_file", "");
    Publisher publisher{{},
                        data + "/releases",
                        key_file.empty() ? data + "/release.key" : module.resolve_path(key_file),
                        data + "/release.pub"};
    publisher.folders[""] =
        folder_setting(module, publisher, "folder", module.setting<std::string>("folder", ""));
    const auto platforms = module.setting<decltype(publisher.folders)>("platforms", {});
    if (platforms.size() > max_platforms) {
        module.reject_setting("platforms", cat("there may be ", max_platforms, " at most"));
    }
    for (const auto& [platform, folder] : platforms) {
        if (platform.empty() || platform.size() > max_platform_size) {
            module.reject_setting("platforms",
                                  cat("a name has 1 to ", max_platform_size, " bytes"));
        }
        publisher.folders[platform] = folder_setting(module, publisher, "platforms", folder);
    }
    for (const auto& [name, folder] : module.setting<decltype(publisher.included)>("include", {})) {
        if (!release::is_valid_path(name)) {
            module.reject_setting("include", cat("'", printable(name), "' is no relative path of ",
                                                 "names that start with no dot"));
        }
        publisher.included[name] = folder_setting(module, publisher, "include", folder);
    }
    return publisher;
}

/// The server's own paths go to the log, not to the client.
template <class Body>
auto from_shelf(const Publisher& publisher, const Task& task, Body body) {
    try {
        return body(Shelf{publisher.shelf});
    } catch (const Refusal& cause) {
        task.host().warn(cause.what());
        refuse("unavailable", "the published files cannot be read now; try again later");
    }
}

release::Signed find_latest(const Publisher& publisher, Task& task, networking::Connection /*from*/,
                            std::optional<std::string_view> platform) {
    const auto releases =
        from_shelf(publisher, task, [](const Shelf& shelf) { return shelf.catalogue().releases; });
    if (releases.empty()) refuse("unavailable", "nothing is published; try again later");
    // A game that has no files for any one platform serves them all alike.
    const std::string wanted{releases.size() > 1 ? platform.value_or("") : ""};
    if (const auto found = releases.find(wanted); found != releases.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& entry : releases) {
        if (!entry.first.empty()) known.push_back(entry.first);
    }
    refuse("unknown_platform", "there is no release for that platform, only for ",
           join(known, ", "));
}

Bytes read_chunk(const Publisher& publisher, Task& task, networking::Connection /*from*/,
                 const Bytes& hash, std::int64_t offset) {
    const Descriptor file =
        from_shelf(publisher, task, [&](const Shelf& shelf) { return shelf.open(hash); });
    if (!file) refuse("unknown_file", "no file with that hash is published");
    if (offset < 0 || offset > release::size_of(file)) {
        refuse("out_of_range", "the file has no offset ", offset);
    }
    return {release::read_at(file, offset, chunk_size)};
}

}  // namespace
}  // namespace strake::updater

STRAKE_MODULE(updater, module) {
    using namespace strake;
    using namespace strake::updater;
    module.offers(api);
    module.needs(networking::api);

    const Publisher& publisher = module.keep<Publisher>(read_publisher(module));
    module.on_boot([&publisher](Task& task) { publisher.boot(task); });
    module.on_activate([](Task& task) {
        task.run([](Job& job) { networking::mark_bulk(job, updater::read.name); });
    });
    module.provide(publish, [&publisher](Task& task) { return publisher.publish(task); });
    module.provide(latest, std::bind_front(find_latest, std::cref(publisher)));
    module.provide(updater::read, std::bind_front(read_chunk, std::cref(publisher)));
}
