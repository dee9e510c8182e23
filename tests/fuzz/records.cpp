// The stored world, a backup's manifest, and exported documents.
#include <algorithm>

#include <strake/msgpack.hpp>

#include "fuzzing.hpp"
#include "game.hpp"
#include "modules/persistence/backups/manifest.hpp"
#include "modules/persistence/damage.hpp"
#include "modules/persistence/transfer/exact_json.hpp"

namespace strake::fuzz {
namespace {

using namespace persistence;

std::string json_of(View value) {
    std::string text;
    transfer::write_json(value, text);
    return text;
}

void try_json(std::string_view input) {
    Value value;
    if (refusal_from({"malformed"}, [&] { value = transfer::read_json(input); })) return;
    expect(transfer::read_json(json_of(value)) == value, "no round trip: ", json_of(value));
}

std::size_t depth_of(View value) {
    std::size_t below = 0;
    if (value.kind() == Kind::list) {
        for (const View item : value.items()) below = std::max(below, depth_of(item));
    } else if (value.kind() == Kind::map) {
        for (const auto [key, item] : value.entries()) {
            below = std::max({below, depth_of(key), depth_of(item)});
        }
    }
    return below + 1;
}

/// A row that is taken for sound can be copied, stored and exported.
void try_row(std::string_view input) {
    constexpr Id id = 100;
    Arena arena;
    View row;
    if (refusal_from({"bad_row", "wrong_type"}, [&] { row = check_shape(id, input, arena); }))
        return;
    expect(depth_of(row) < 1000, "copying it could exhaust the stack");
    stands_alone(row);
    const std::string stored = pack(without_holder(row));
    expect(pack(check_shape(id, stored, arena)) == stored, "no round trip");
    refusal_from({}, [&] { json_of(row); });
}

void try_backup(std::string_view input) {
    put_file(cat("backup/", manifest_file), cat(Digest::of(input), input));
    refusal_from({"bad_backup", "newer_format"},
                 [] { Manifest::read(scratch_folder() + "/backup"); });
}

/// The document, as MessagePack, which is easier to vary than JSON.
void try_import(std::string_view input) {
    static testing::World world{game_with("imported", "persistence: {}")};
    const Value values = take_values(input);
    if (values.size() == 0) return;
    const std::string path = put_file("export.json", json_of(values.at(0)));
    Value done;
    if (!refusal_from({}, [&] { done = world.admin("persistence.import", {{"path", path}}); }) &&
        !done["entity"].is_nil()) {
        refusal_from({}, [&] { world.admin("storage.erase", {{"id", done["entity"]}}); });
    }
    expect_no_fault(world);
}

/// Each is a row, or [key, value] for any other record.
void store(const std::string& folder, View records) {
    Database database{system_disk(), folder, Database::IfAbsent::create};
    Batch batch{database};
    for (const View record : records.items()) {
        refusal_from({"wrong_type"}, [&] {
            if (record.kind() == Kind::map) {
                batch.put(row_key(static_cast<Id>(record["id"].as_int())), pack(record));
                return;
            }
            const View value = record.at(1);
            batch.put(std::string{record.at(0).as_bytes()},
                      value.kind() == Kind::bytes ? std::string{value.as_bytes()} : pack(value));
        });
    }
    database.amend(batch);
}

/// A server starts on the records or refuses to, and then reads them in every way.
void try_start(std::string_view input) {
    const testing::World::Options options = game_with("started", "persistence: {}");
    fs::remove_all(options.data);
    fs::create_directories(options.data);
    const Value records = take_values(input);
    store(options.data + "/world", records);
    std::optional<testing::World> world;
    if (const auto cause = refusal_from({}, [&] { world.emplace(options); })) {
        expect(cause->code() != "module_failed" && cause->code() != "bad_content", cause->what());
        return;
    }
    const auto ask = [&](std::string_view operation, View args) {
        refusal_from({}, [&] { world->admin_with(operation, args); });
    };
    ask("storage.damaged", {});
    for (const View record : records.items()) {
        if (record.kind() != Kind::map) continue;
        ask("storage.load", Value::list({record["id"]}));
        ask("items.history", Value::list({record["id"]}));
    }
    ask("persistence.export", Value::list({options.data + "/export.json"}));
    expect_no_fault(*world);
}

}  // namespace

std::vector<Trial> trials() {
    return {try_json, try_row, try_backup, try_import, try_start};
}

}  // namespace strake::fuzz
