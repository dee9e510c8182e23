#include "config.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <map>
#include <thread>

#include <strake/failure.hpp>
#include <strake/internal/file_names.hpp>

#include "log/log.hpp"

namespace strake::kernel {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_workers = 256;
constexpr std::int64_t max_ms = std::int64_t{24} * 3600 * 1000;

template <class... Pieces>
[[noreturn]] void reject(const YamlNode& node, const Pieces&... why) {
    refuse("bad_config", node.place, ": ", why...);
}

std::int64_t number_in(View value, std::int64_t low, std::int64_t high) {
    const std::int64_t number = value.as_int();
    if (number < low || number > high)
        refuse("bad_config", number, " is outside ", low, " to ", high);
    return number;
}

std::string path_setting(const Config& config, View value) {
    if (value.as_text().empty()) refuse("bad_config", "expected a path, got an empty text");
    if (value.as_text().starts_with("~/")) {
        const char* home = ::secure_getenv("HOME");
        if (home == nullptr || *home != '/') refuse("bad_config", "'~' needs HOME to be set");
        return fs::path{path_from(home, value.as_text().substr(2))}.lexically_normal();
    }
    return fs::path{path_from(config.folder, value.as_text())}.lexically_normal();
}

std::uint32_t log_level_of(View value) {
    constexpr auto levels = names_of(Level{});
    const auto* found = std::ranges::find(levels, value.as_text());
    if (found == levels.end()) refuse("bad_config", "expected debug, info, warning or error");
    return static_cast<std::uint32_t>(found - levels.begin());
}

bool is_json_format(View value) {
    if (value != View{"text"} && value != View{"json"})
        refuse("bad_config", "expected text or json");
    return value == View{"json"};
}

/// A port alone is on loopback.
std::string listen_address_of(View value) {
    constexpr std::int64_t max_port = 65535;
    if (value.kind() == Kind::integer) return cat("127.0.0.1:", number_in(value, 0, max_port));
    const std::string_view address = value.as_text();
    const std::size_t colon = address.rfind(':');
    std::uint16_t port = 0;
    const auto [end, failure] = std::from_chars(address.begin() + (colon + 1), address.end(), port);
    if (colon == 0 || colon == std::string_view::npos || failure != std::errc{} ||
        end != address.end() || address.find('/') != std::string_view::npos) {
        refuse("bad_config", "expected a port, or an address and a port such as 0.0.0.0:7401");
    }
    return std::string{address};
}

using Readers = std::map<std::string, std::function<void(View)>>;

Readers readers_for(Config& config) {
    const auto time = [](Config::Millis& field) {
        return [&field](View value) { field = Config::Millis{number_in(value, 1, max_ms)}; };
    };
    const auto count = [](std::size_t& field, std::int64_t most, std::size_t unit) {
        return [&field, most, unit](View value) {
            field = static_cast<std::size_t>(number_in(value, 1, most)) * unit;
        };
    };
    return {
        {"data", [&](View value) { config.data = path_setting(config, value); }},
        {"module_path",
         [&](View value) {
             for (const View item : value.items())
                 config.module_path.push_back(path_setting(config, item));
         }},
        {"workers", count(config.workers, max_workers, 1)},
        {"log_level", [&](View value) { config.log_level = log_level_of(value); }},
        {"log_format", [&](View value) { config.log_json = is_json_format(value); }},
        {"log_file", [&](View value) { config.log_file = path_setting(config, value); }},
        {"log_file_mb", count(config.log_file_size, 1 << 20, std::size_t{1} << 20U)},
        {"log_files", count(config.log_files, 1000, 1)},
        {"admin_listen", [&](View value) { config.admin_listen = listen_address_of(value); }},
        {"admin_keys", [&](View value) { config.admin_keys = path_setting(config, value); }},
        {"watch", [&](View value) { config.watch = value.as_bool(); }},
        {"keep_mapped", [&](View value) { config.keep_mapped = value.as_bool(); }},
        {"trial_deadline_ms", time(config.trial_deadline)},
        {"swap_deadline_ms", time(config.swap_deadline)},
        {"probation_ms", time(config.probation)},
        {"probation_faults", count(config.probation_faults, 1'000'000'000, 1)},
        {"job_wait_ms", time(config.job_wait)},
        {"job_warning_ms", time(config.job_warning)},
        {"job_deadline_ms", time(config.job_deadline)},
        {"job_exit_ms", time(config.job_exit)},
        {"checkpoint_ms", time(config.checkpoint)},
        {"flush_deadline_ms", time(config.flush_deadline)},
        {"journal_limit_mb", count(config.journal_limit, 1 << 20, std::size_t{1} << 20U)},
    };
}

/// Makes a map of an empty node.
void expect_map(YamlNode& node, std::string_view what) {
    if (node.kind == Kind::nil) node.kind = Kind::map;
    if (node.kind != Kind::map)
        reject(node, "expected a map of ", what, ", got ", name_of(node.kind));
}

YamlNode& entry_of(YamlNode& map, const std::string& key, const std::string& place) {
    const auto found = std::ranges::find(map.children, key, &YamlNode::key);
    if (found != map.children.end()) return *found;
    YamlNode& fresh = map.children.emplace_back();
    fresh.key = key;
    fresh.place = place;
    return fresh;
}

void fill(YamlNode& node, View value, const std::string& place) {
    node.place = place;
    node.kind = value.kind();
    node.children.clear();
    node.scalar = node.kind < Kind::list ? value : View{};
    if (node.kind == Kind::list) {
        for (const View item : value.items()) fill(node.children.emplace_back(), item, place);
    } else if (node.kind == Kind::map) {
        for (const auto [key, item] : value.entries()) {
            set_entry(node, std::string{key.as_text()}, item, place);
        }
    }
}

void apply_override(YamlNode& root, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0) {
        refuse("bad_config", "--set ", assignment, ": expected KEY=VALUE");
    }
    std::string key = assignment.substr(0, equals);
    const std::string place = "--set " + key;
    const Value value = parse_yaml(assignment.substr(equals + 1), place).to_value();
    if (key.find('.') != std::string::npos && !key.starts_with("modules.")) key = "modules." + key;
    YamlNode* map = &root;
    for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.')) {
        map = &entry_of(*map, key.substr(0, dot), place);
        expect_map(*map, "settings");
        key.erase(0, dot + 1);
    }
    set_entry(*map, key, value, place);
}

ModuleConfig read_module(const Config& config, YamlNode entry) {
    expect_map(entry, "settings");
    ModuleConfig module{entry.key, "", {}};
    try {
        check_module_name(entry.key);
        if (const YamlNode* file = entry.find("file"))
            module.file = path_setting(config, file->to_value());
    } catch (const Refusal& cause) {
        reject(entry, cause.what());
    }
    std::erase_if(entry.children, [](const YamlNode& child) { return child.key == "file"; });
    module.settings = std::move(entry);
    return module;
}

}  // namespace

void set_entry(YamlNode& map, const std::string& key, View value, const std::string& place) {
    fill(entry_of(map, key, place), value, place);
}

std::set<std::string> differing_keys(View a, View b) {
    std::set<std::string> keys;
    for (const View side : {a, b}) {
        for (const auto [key, value] : side.entries()) {
            if (a.find(key) != b.find(key)) keys.emplace(key.as_text());
        }
    }
    return keys;
}

void check_module_name(std::string_view name) {
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (name.empty() || name == "kernel" || !std::ranges::all_of(name, is_plain)) {
        refuse("bad_name", "'", name, "' is no module name: use letters, digits and underscores");
    }
}

Config read_config(const std::string& path, const std::vector<std::string>& overrides) {
    YamlNode root = read_yaml(path);
    if (root.kind == Kind::nil) refuse("bad_config", path, ": the file is empty; list 'modules'");
    expect_map(root, "keys such as 'modules'");
    for (const std::string& assignment : overrides) apply_override(root, assignment);

    Config config;
    config.folder = fs::absolute(path).lexically_normal().parent_path();
    config.data = config.folder + "/data";
    config.workers = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 2, max_workers);
    config.written = Value::map();
    const Readers readers = readers_for(config);
    for (YamlNode& entry : root.children) {
        if (entry.key == "modules") {
            expect_map(entry, "module names to their settings");
            for (const YamlNode& each : entry.children)
                config.modules.push_back(read_module(config, each));
            continue;
        }
        const auto reader = readers.find(entry.key);
        if (reader == readers.end()) {
            std::vector<std::string> known{"modules"};
            for (const auto& [key, unused] : readers) known.push_back(key);
            reject(entry, "unknown key '", entry.key, "'", did_you_mean(entry.key, known));
        }
        try {
            reader->second(entry.to_value());
        } catch (const Refusal& cause) {
            reject(entry, "'", entry.key, "': ", cause.what());
        }
        config.written.set(entry.key, entry.to_value());
    }
    if (const char* first = ::secure_getenv("STRAKE_MODULE_PATH"); first != nullptr && *first != 0)
        config.module_path.insert(config.module_path.begin(), fs::absolute(first));
    return config;
}

}  // namespace strake::kernel
