#include "reference.hpp"

#include <algorithm>

namespace strake::ctl {
namespace {

constexpr std::string_view reference_legend = R"(
## Reading it

| Word | Means |
|---|---|
| operation | runs in its caller's transaction; a global function in scripts |
| task | runs off the workers and may block; a job starts one with `start` |
| hook, check, notice | an event: inside the operation; inside it, to veto or adjust; after it |
| callers | who may call it besides modules and scripts. A console role includes those above it: viewers, moderators, admins. Admins may call what players may |
| `actor`, `connection` | the calling player's critter or the calling client, which the server fills in |
| `T?` | may be nothing; at the end of the parameters or in a struct, it may be left out |
| sent to | `server` (nobody), `owner` (the player of the entity or its holder), `public` (all who see it) |
| read-only | content, scripts and the console cannot set it; use its module's operations |
)";

/// A table's rows, and nothing at all if there are none.
struct ReferenceTable {
    std::string_view title;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows{};

    std::string text() const {
        if (rows.empty()) return "";
        std::string out = cat("\n## ", title, "\n\n", line(columns), "|");
        for (std::size_t i = 0; i < columns.size(); ++i) out += "---|";
        out += '\n';
        for (const auto& row : rows) out += line(row);
        return out;
    }

    static std::string line(const std::vector<std::string>& cells) {
        std::string out = "|";
        for (const std::string& cell : cells) {
            out += ' ';
            for (const char c : printable(cell)) out += c == '|' ? "\\|" : std::string(1, c);
            out += cell.empty() ? "|" : " |";
        }
        return out + '\n';
    }
};

std::string as_code(std::string_view text) {
    return cat("`", text, "`");
}

/// With spaces, at which a long one can be broken.
std::string spaced(const ValueType& type) {
    std::string out;
    for (const char c : type.text()) out += c == ',' || c == ':' ? cat(c, " ") : cat(c);
    return out;
}

std::string code_list(const std::vector<std::string>& names) {
    std::vector<std::string> parts;
    parts.reserve(names.size());
    for (const std::string& name : names) parts.push_back(as_code(name));
    return join(parts, ", ");
}

std::string params_cell(const DeclaredCall& call) {
    std::vector<std::string> params;
    params.reserve(call.params.size());
    for (const auto& [name, type] : call.params)
        params.push_back(cat(name, name.empty() ? "" : ": ", spaced(type)));
    return code_list(params);
}

std::string result_cell(const DeclaredCall& call) {
    return call.returns_nothing() ? "" : as_code(spaced(call.result));
}

std::string callers_cell(const DeclaredCall& call) {
    std::vector<std::string> callers;
    if (call.allows(Callers::clients)) callers.emplace_back("clients");
    if (call.allows(Callers::players)) callers.emplace_back("players");
    if (call.allows_spectators()) callers.emplace_back("spectators");
    if (call.allows(Callers::viewers)) {
        callers.emplace_back("viewers");
    } else if (call.allows(Callers::moderators)) {
        callers.emplace_back("moderators");
    } else if (call.allows(Callers::admins) && !call.allows(Callers::players)) {
        callers.emplace_back("admins");
    }
    return join(callers, ", ");
}

ReferenceTable calls_table(std::string_view title, const std::vector<DeclaredCall>& calls,
                           std::string_view module) {
    ReferenceTable table{title, {"Name", "Parameters", "Result", "Callers", "Help"}};
    for (const DeclaredCall& call : calls) {
        if (call.module != module || call.is_internal()) continue;
        table.rows.push_back({as_code(call.name), params_cell(call), result_cell(call),
                              callers_cell(call), call.help});
    }
    return table;
}

ReferenceTable events_table(const Schema& schema, std::string_view module) {
    ReferenceTable table{"Events", {"Name", "Kind", "Arguments", "Help"}};
    for (const DeclaredCall& event : schema.events) {
        if (event.module != module) continue;
        table.rows.push_back({as_code(event.name),
                              event.returns_nothing() ? event.kind : "check that adjusts",
                              params_cell(event), event.help});
    }
    return table;
}

std::string notes_cell(const DeclaredProperty& property) {
    std::vector<std::string> notes;
    if (!property.low.is_nil()) notes.push_back(cat("at least ", to_json(property.low)));
    if (!property.high.is_nil()) notes.push_back(cat("at most ", to_json(property.high)));
    if (property.read_only) notes.emplace_back("read-only");
    if (property.players_write) notes.emplace_back("players may set it");
    return join(notes, ", ");
}

ReferenceTable properties_table(const Schema& schema, std::string_view module) {
    ReferenceTable table{"Properties",
                         {"Name", "Of", "Type", "Default", "Sent to", "Storage", "Notes"}};
    for (const DeclaredProperty& property : schema.properties) {
        if (!has_name(property.modules, module)) continue;
        table.rows.push_back(
            {as_code(property.name),
             property.entity_types.empty() ? "any" : join(property.entity_types, ", "),
             as_code(spaced(property.type)),
             property.fallback.is_nil() ? "" : as_code(to_json(property.fallback)),
             property.audience, property.storage, notes_cell(property)});
    }
    return table;
}

ReferenceTable types_table(const Schema& schema, std::string_view module) {
    ReferenceTable table{"Entity types", {"Name", "Own lock", "Prototypes"}};
    for (const DeclaredType& type : schema.types) {
        if (!has_name(type.modules, module)) continue;
        table.rows.push_back(
            {as_code(type.name), type.owns_lock ? "yes" : "no", code_list(type.prototypes)});
    }
    return table;
}

std::string internals_section(const Schema& schema, std::string_view module) {
    std::vector<std::string> names;
    for (const auto* calls : {&schema.operations, &schema.tasks}) {
        for (const DeclaredCall& call : *calls) {
            if (call.module == module && call.is_internal()) names.push_back(call.name);
        }
    }
    if (names.empty()) return "";
    return cat("\n## Internal\n\nIts own timers and steps, as logs and `jobs.usage` name them: ",
               code_list(names), ".\n");
}

}  // namespace

std::map<std::string, std::string> reference_pages(const Schema& schema) {
    std::map<std::string, std::string> pages;
    ReferenceTable index{"Modules", {"Module", "Prefixes"}};
    for (const std::string& module : schema.modules) {
        std::string page =
            cat(reference_mark, "# ", module, "\n\nPart of the [API reference](README.md).\n");
        std::vector<std::string> prefixes;
        for (const ReferenceTable& table :
             {calls_table("Operations", schema.operations, module),
              calls_table("Tasks", schema.tasks, module), events_table(schema, module),
              properties_table(schema, module)}) {
            page += table.text();
            for (const auto& row : table.rows)
                prefixes.push_back(row[0].substr(1, row[0].find_first_of(".`", 1) - 1));
        }
        std::ranges::sort(prefixes);
        prefixes.erase(std::unique(prefixes.begin(), prefixes.end()), prefixes.end());
        pages[module + ".md"] =
            cat(page, types_table(schema, module).text(), internals_section(schema, module));
        index.rows.push_back({cat("[", module, "](", module, ".md)"), code_list(prefixes)});
    }
    pages["README.md"] = cat(
        reference_mark, "# API reference\n\n",
        "Every operation, task, event, property and entity type, by the module that declares it.\n",
        index.text(), reference_legend);
    return pages;
}

}  // namespace strake::ctl
