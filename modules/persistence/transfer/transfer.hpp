// Export and import as JSON. docs/export.md describes the file and the rules.
#pragma once

#include <string>

#include "../store.hpp"

namespace strake::persistence::transfer {

/// A file starts with this key, whose value is `export_version`.
inline constexpr std::string_view version_key = "strake_export";
inline constexpr std::int64_t export_version = 1;

void provide_export(Module& module, const Store& store);
void provide_import(Module& module, Store& store);

/// At a start, before the world is restored: fills a new database from the export of a whole world,
/// in one write. It leaves any other database alone.
void import_world(const Task& task, const std::string& path, Database& database);

}  // namespace strake::persistence::transfer
