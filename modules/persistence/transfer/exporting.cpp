// Writes the rows of one snapshot as a file.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include <strake/files.hpp>
#include <strake/msgpack.hpp>

#include "../survey.hpp"
#include "exact_json.hpp"
#include "transfer.hpp"

namespace strake::persistence::transfer {
namespace {

constexpr TaskOperation<Value(std::string, std::optional<Id>)> export_file{
    "persistence.export",
    {{"path", "id"}, "Write the world, or an entity and all it holds, as JSON"}};

/// It may hold password hashes.
constexpr unsigned owner_only = 0600;

std::string opening() {
    return cat("{\"", version_key, "\":");
}

void check_replaceable(const std::string& path) {
    if (path.empty() || path.find('\0') != std::string::npos) {
        refuse("unwritable", "'", printable(path), "' is not a path");
    }
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return;
    std::string start(opening().size(), '\0');
    if (std::filesystem::is_regular_file(path, ignored)) {
        std::ifstream{path}.read(start.data(), std::ssize(start));
    }
    if (start == opening()) return;
    refuse("exists", printable(path), " exists and is not an export; choose another path");
}

class Exporter {
public:
    Exporter(const Task& task, const Snapshot& snapshot) : task_(&task), snapshot_(&snapshot) {}

    std::string write(std::optional<Id> top) {
        const Position position = snapshot_->position();
        text_ = cat(opening(), export_version);
        add_field("world", snapshot_->world_id());
        add_field("top", to_value(top));
        add_field("clock", position.clock_ms);
        add_field("next_id", position.next_id);
        add_field("random", position.random);
        if (const auto applied = snapshot_->get(migrations_key); applied && !top) {
            add_field("migrations", unpack(*applied));
        }
        text_ += ",\n\"entities\":[";
        if (top) {
            add_subtree(*top);
        } else {
            for_each_row([this](View row) { add_row(row); });
        }
        text_ += "\n],\n\"resources\":{";
        add_resources();
        text_ += "\n}}\n";
        return std::move(text_);
    }

    std::size_t entities() const { return entities_; }

private:
    void add_field(std::string_view name, View value) {
        text_ += cat(",\"", name, "\":");
        write_json(value, text_);
    }

    void with_row(Id id, std::string_view bytes, const std::function<void(View)>& use) {
        if (task_->cancelled()) refuse("cancelled", "the export was cancelled");
        try {
            use(unpack_stored(bytes, arena_));
        } catch (const Refusal& cause) {
            refuse("damaged_record", "entity ", id, " is unreadable: ", cause.what());
        }
        arena_.reset();
    }

    void for_each_row(const std::function<void(View)>& use) {
        snapshot_->scan({&row_prefix, 1}, [&](std::string_view key, std::string_view bytes) {
            with_row(id_in_key(key), bytes, use);
            return true;
        });
    }

    /// Holders first.
    void add_subtree(Id top) {
        if (!snapshot_->get(row_key(top))) {
            refuse("unknown_entity", "there is no stored entity ", top);
        }
        std::vector<std::pair<Id, Id>> held;
        for_each_row([&](View row) {
            const auto id = decode<Id>(row["id"]);
            if (id != top) held.emplace_back(decode<Id>(row["holder"]), id);
        });
        std::ranges::sort(held);
        std::vector<Id> members{top};
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Id id = members[next];
            with_row(id, snapshot_->get(row_key(id)).value_or(""),
                     [this](View row) { add_row(row); });
            for (const auto& pair :
                 std::ranges::equal_range(held, id, {}, &std::pair<Id, Id>::first)) {
                members.push_back(pair.second);
            }
        }
    }

    void add_row(View row) {
        text_ += entities_++ == 0 ? "\n" : ",\n";
        // A Value sorts its maps, so that equal entities are equal lines.
        write_json(Value{row}, text_);
        find_hashes(row);
    }

    /// By shape and not by declared type, so that it also works for an absent module's values.
    void find_hashes(View value) {
        if (value.kind() == Kind::bytes && value.size() == STRAKE_RESOURCE_HASH_SIZE) {
            hashes_.emplace(value.as_bytes());
        } else if (value.kind() == Kind::list) {
            for (const View item : value.items()) find_hashes(item);
        } else if (value.kind() == Kind::map) {
            for (const auto [key, item] : value.entries()) {
                find_hashes(key);
                find_hashes(item);
            }
        }
    }

    void add_resources() {
        std::string_view separator = "\n";
        for (const std::string& hash : hashes_) {
            const auto bytes = snapshot_->get(cat(resource_prefix, hash));
            if (!bytes) continue;
            text_ += cat(std::exchange(separator, ",\n"), "\"", to_hex(hash), "\":");
            write_json(View::bytes(*bytes), text_);
        }
    }

    const Task* task_;
    const Snapshot* snapshot_;
    Arena arena_;
    std::string text_;
    std::size_t entities_ = 0;
    std::set<std::string> hashes_;
};

}  // namespace

void provide_export(Module& module, const Store& store) {
    provide_reading(module, export_file,
                    [&store](Task& task, const std::string& path, std::optional<Id> top) {
                        check_replaceable(path);
                        const Snapshot snapshot = store.snapshot(task);
                        Exporter exporter{task, snapshot};
                        const std::string text =
                            exporter.write(top == Id{STRAKE_WORLD_ID} ? std::nullopt : top);
                        write_file(path, text, owner_only);
                        return Value::map({{"path", std::filesystem::absolute(path).string()},
                                           {"entities", exporter.entities()},
                                           {"bytes", text.size()}});
                    });
}

}  // namespace strake::persistence::transfer
