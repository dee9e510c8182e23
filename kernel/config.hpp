// The server's config file.
#pragma once

#include <chrono>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include <strake/yaml.hpp>

namespace strake::kernel {

struct ModuleConfig {
    std::string name;
    /// Absolute, or empty to look for NAME.so along the module path.
    std::string file;
    /// A map, whose place is that of the module's entry.
    YamlNode settings;
    /// What the module had remembered, while a rollback makes that version again.
    Value recalled{};
};

/// All of it but `modules` is fixed for the life of the process.
struct Config {
    using Millis = std::chrono::milliseconds;

    /// The file's own folder. Like every path here, it is absolute.
    std::string folder;
    std::string data;
    std::vector<std::string> module_path;
    std::size_t workers = 1;
    std::uint32_t log_level = STRAKE_LOG_INFO;
    bool log_json = false;
    /// Empty for standard output.
    std::string log_file;
    std::size_t log_file_size = std::size_t{64} << 20U;
    std::size_t log_files = 5;
    /// HOST:PORT of the remote console, or empty.
    std::string admin_listen;
    std::string admin_keys;
    bool watch = false;
    /// Leaves old images mapped, so that a leak checker can name their functions.
    bool keep_mapped = false;

    Millis trial_deadline{20'000};
    Millis swap_deadline{2000};
    Millis probation{30'000};
    std::uint64_t probation_faults = 5;
    Millis job_wait{25};
    Millis job_warning{1000};
    Millis job_deadline{10'000};
    Millis job_exit{60'000};
    Millis checkpoint{10'000};
    Millis flush_deadline{30'000};
    std::size_t journal_limit = std::size_t{256} << 20U;

    std::vector<ModuleConfig> modules;
    /// The keys other than `modules` as they were written, to tell whether a re-read differs.
    Value written;
};

/// Each override is KEY=VALUE, where KEY is a top-level key or MODULE.SETTING and VALUE is YAML.
/// Refuses with the place of the mistake.
Config read_config(const std::string& path, const std::vector<std::string>& overrides);

/// Sets or replaces an entry of a map, giving it and all within it this place.
void set_entry(YamlNode& map, const std::string& key, View value, const std::string& place);

/// The text keys whose values two maps do not share.
std::set<std::string> differing_keys(View a, View b);

/// Refuses with `bad_name` unless it is letters, digits and underscores.
void check_module_name(std::string_view name);

}  // namespace strake::kernel
