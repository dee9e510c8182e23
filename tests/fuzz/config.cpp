// YAML, the server's config with its overrides, and content as `strake check` reads it.
#include <filesystem>

#include <strake/text_file.hpp>

#include "fuzzing.hpp"
#include "kernel/image.hpp"
#include "kernel/server.hpp"
#include "support/paths.hpp"

namespace strake::fuzz {
namespace {

void try_yaml(std::string_view input) {
    const SalvagedYaml salvaged = salvage_yaml(input, "source");
    Value value;
    if (const auto cause =
            refusal_from({"bad_yaml"}, [&] { value = parse_yaml(input, "source").to_value(); })) {
        expect(std::string_view{cause->what()}.starts_with("source:"), "no place: ", cause->what());
        expect(!salvaged.errors.empty(), "salvaging overlooked: ", cause->what());
        return;
    }
    expect(salvaged.errors.empty() && salvaged.root.to_value() == value, "salvaging differs");
    expect(is_utf8(to_json(value)), "a text is not UTF-8");
    const std::string plain = decode_text(input, "source", "bad_yaml");
    std::string from_windows = "\xef\xbb\xbf";
    for (const char letter : plain) from_windows += letter == '\n' ? "\r\n" : cat(letter);
    expect(parse_yaml(from_windows, "source").to_value() == value, "line ends make a difference");
}

/// The file, and then what follows each --set.
void try_config(std::string_view input) {
    const std::vector<std::string_view> parts = parts_of(input);
    refusal_from({"bad_yaml", "bad_config"}, [&] {
        kernel::read_config(put_file("server.yaml", parts[0]), {parts.begin() + 1, parts.end()});
    });
}

kernel::Config config_with(std::string_view more_modules) {
    // libFuzzer would go on reading the counters of a module that has been unmapped.
    return kernel::read_config(
        put_file("check.yaml",
                 cat("{keep_mapped: true, workers: 1, modules: {content: {paths: [content.yaml]}, "
                     "maps: {}, critters: {}, items: {}, ",
                     more_modules, "}}")),
        {});
}

/// A content file, and then a map that it may name as "grid".
void check_content(const kernel::Config& config, std::string_view input) {
    std::vector<std::string_view> parts = parts_of(input);
    parts.resize(2);
    put_file("content.yaml", parts[0]);
    put_file("grid", parts[1]);
    kernel::Config bare = config;
    bare.modules.clear();
    kernel::Options options;
    options.program = support::build_path("bin/strake");
    options.log_sink = [](std::string_view /*line*/) {};
    options.on_fault = fail;
    kernel::Server server{bare, options, kernel::Server::Purpose::check};

    // As the loader does, but without copying each module's file.
    kernel::Core& core = server.core();
    kernel::Staging staging{core, scratch_folder()};
    const auto cause = refusal_from({}, [&] {
        std::vector<kernel::ImagePtr> images = core.bindings()->images();
        std::vector<kernel::Version> incoming;
        for (const kernel::ModuleConfig& module : config.modules) {
            images.push_back(std::make_shared<kernel::Image>(core, module, staging.locate(module)));
            incoming.push_back({module, nullptr, images.back(), ""});
        }
        staging.prepare(images, *core.bindings(), incoming, *options.stop);
    });
    if (!cause) return;
    const std::string_view message = cause->what();
    expect(cause->code() != "module_failed", message);
    expect(message.find("content.yaml:") != std::string_view::npos, "no place: ", message);
}

void try_content(std::string_view input) {
    static const kernel::Config config = config_with("");
    check_content(config, input);
}

void try_gameplay(std::string_view input) {
    static const kernel::Config config = config_with(
        "actions: {}, combat: {}, crafting: {}, research: {}, ai: {}, rounds: {}, worldsim: {}");
    check_content(config, input);
}

}  // namespace

std::vector<Trial> trials() {
    return {try_yaml, try_config, try_content, try_gameplay};
}

}  // namespace strake::fuzz
