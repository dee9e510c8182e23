#include "old_world.hpp"

#include <filesystem>

#include <leveldb/db.h>

#include <strake/msgpack.hpp>
#include <strake/yaml.hpp>

#include "support/paths.hpp"

namespace ledger {
namespace {

std::unique_ptr<leveldb::DB> open_raw(const std::string& path) {
    leveldb::DB* opened = nullptr;
    const leveldb::Status status = leveldb::DB::Open({}, path, &opened);
    if (!status.ok()) throw std::runtime_error(status.ToString());
    return std::unique_ptr<leveldb::DB>{opened};
}

}  // namespace

std::string OldWorld::test_module(std::string_view name) {
    return support::build_path(cat("tests/modules/persistence/", name, ".so"));
}

std::string OldWorld::config() const {
    if (!std::filesystem::exists(folder / "rules.yaml")) write_rules("[]");
    return cat("modules:\n  content: {paths: [content]}\n  ledger: {file: '", test_module("ledger"),
               "'}\n  persistence: {migrations: rules.yaml", settings, "}\n", modules);
}

void OldWorld::define(const support::Words& prototypes, std::string_view properties) {
    std::string text = cat("content.properties: {", properties, "}\n");
    for (const std::string& name : prototypes) text += cat(name, ": {type: thing}\n");
    folder.write("content/game.yaml", text);
}

void OldWorld::start() {
    world.reset();
    world.emplace(folder, config());
}

std::string OldWorld::start_failure() {
    return failure_message([&] { start(); });
}

std::string OldWorld::run_and_kill(const std::function<void(support::ServerProcess&)>& body) {
    world.reset();
    support::ServerProcess server{folder.write("server.yaml", config()), folder / "data"};
    body(server);
    server.kill();
    return server.log();
}

std::string OldWorld::kill_and_restart() {
    std::string log = run_and_kill([](support::ServerProcess& /*server*/) {});
    start();
    return log;
}

support::Outcome OldWorld::run_program(const std::string& command, const support::Words& options) {
    world.reset();
    support::Words words{command, folder.write("server.yaml", config())};
    words.insert(words.end(), options.begin(), options.end());
    return support::run(support::program("strake", words));
}

Id OldWorld::make(const Name& proto, Id holder) {
    return world->run([&](Job& job) { return job.create(thing, proto, job.entity(holder)).id(); });
}

Id OldWorld::make_root(const Name& proto, Id holder) {
    const Id id = make(proto, holder);
    world->run([&](Job& job) { job.entity(id).set_storage_root(); });
    return id;
}

void OldWorld::set(Id id, std::string_view property, std::string_view yaml) {
    const Value value = parse_yaml(yaml, "value").to_value();
    world->run([&](Job& job) { job.entity(id).set(Property<Value>{Name{property}}, value); });
}

std::string OldWorld::get(Id id, std::string_view property) {
    return to_json(describe(id)["properties"][property]);
}

std::string OldWorld::where(Id id) {
    return std::string{world->admin("storage.where", {{"id", id}}).as_text()};
}

std::map<std::string, std::string> OldWorld::stored_keys() {
    world.reset();
    const auto database = open_raw(folder / "data/world");
    const std::unique_ptr<leveldb::Iterator> at{database->NewIterator({})};
    std::map<std::string, std::string> all;
    for (at->SeekToFirst(); at->Valid(); at->Next()) {
        all[at->key().ToString()] = at->value().ToString();
    }
    return all;
}

void OldWorld::edit_bytes(Id id, const std::function<void(std::string&)>& edit) {
    world.reset();
    std::string key(1 + sizeof id, 'e');
    for (std::size_t at = sizeof id; at > 0; --at, id >>= 8U) key[at] = static_cast<char>(id);
    const auto database = open_raw(folder / "data/world");
    std::string bytes;
    ASSERT_TRUE(database->Get({}, key, &bytes).ok());
    edit(bytes);
    ASSERT_TRUE((bytes.empty() ? database->Delete({}, key) : database->Put({}, key, bytes)).ok());
}

void OldWorld::edit_row(Id id, std::string_view field, View value) {
    edit_bytes(id, [&](std::string& bytes) {
        Value row = unpack(bytes);
        row.set(field, value);
        bytes = pack(row);
    });
}

}  // namespace ledger
