// The rules for taking stored entities into memory and out of it.
#include "transaction.hpp"

namespace strake::kernel {
namespace {

Id id_from(View number) {
    const auto id = decode<Id>(number);
    if (id >> 53U != 0) refuse("bad_row", "the id ", id, " does not fit in 53 bits");
    return id;
}

/// A stored timer is run at commit, where nothing may fail.
void check_timer(View key, View timer) {
    key.as_text();
    const bool fits = timer.at(0).as_int() >= 0 &&
                      timer.at(0).as_int() < (std::int64_t{1} << 42U) &&
                      decode<std::uint8_t>(timer.at(1)) <= STRAKE_PRIORITY_LOW;
    if (!fits) refuse("bad_row", "the timer '", key.as_text(), "' is damaged");
}

}  // namespace

void Transaction::load_keys(Id id, View values, bool must_be_free) {
    for (const auto [key, present] : values[core_.names.keys->text].entries()) {
        Record& stripe = key_stripe(key.as_text(), Mode::exclusive);
        if (must_be_free && !Value::search(stripe.own(*core_.names.key_table), key).is_nil()) {
            refuse("key_taken", "the key '", key.as_text(), "' is taken");
        }
        log_.set_element(stripe, *core_.names.key_table, key, id);
    }
}

void Transaction::load_values(Record& record, View values) {
    for (const auto [name, value] : values.entries()) {
        const Symbol& property = core_.symbols.intern(name.as_text());
        const PropertyDeclaration* declared = (*bindings_)[property].property;
        if (declared != nullptr && declared->kind != Kind::nil && declared->kind != value.kind()) {
            refuse("bad_row", "'", property.text, "' is declared as ", declared->type,
                   " but was stored as ", name_of(value.kind()), "; give the new type a new name");
        }
        const bool is_timers = core_.names.is_timers(&property);
        if (is_timers) {
            for (const auto [key, timer] : value.entries()) {
                check_timer(key, timer);
                core_.symbols.intern(timer.at(2).as_text());
            }
        }
        if (record.id != STRAKE_WORLD_ID) {
            record.exchange(property, value);
        } else if (is_timers) {
            for (const auto [key, timer] : value.entries())
                log_.set_element(record, property, key, timer);
        } else {
            log_.set(record, property, value);
        }
    }
}

void Transaction::load(const strake_value* raw_row, std::uint32_t how) {
    require_write();
    const View row = *raw_row;
    const Id id = id_from(row["id"]);
    const bool is_new = how == STRAKE_LOAD_NEW;
    if (id == STRAKE_WORLD_ID || how == STRAKE_LOAD_KEYS_ONLY) {
        atomically([&] {
            load_keys(id, row["values"], is_new);
            if (id == STRAKE_WORLD_ID) load_values(writable(id), row["values"]);
        });
        return;
    }
    const Symbol& type = core_.symbols.intern(row["type"].as_text());
    Symbol& proto = core_.symbols.intern(row["proto"].as_text());
    if (&proto != core_.names.empty) prototype(type.name, proto.name);
    Record* holder = find(id_from(row["holder"]), Mode::exclusive);
    const bool root = row["root"].as_bool() || holder == nullptr || !holder->stored;
    const Symbol& slot = core_.symbols.intern(row["slot"].as_text());
    if (id <= Registry::max_id) core_.registry.skip_ids(id + 1);
    atomically([&] {
        Record* record = id < Registry::first_id
                             ? nullptr
                             : log_.create(Undo::Kind::loaded, id, type, proto, holder, slot, root);
        if (record == nullptr) refuse("bad_row", "entity ", id, " exists already");
        record->on_disk = !is_new;
        load_keys(id, row["values"], is_new);
        load_values(*record, row["values"]);
    });
}

void Transaction::unload(Id id) {
    Record& top = writable(id);
    if (id == STRAKE_WORLD_ID || top.holder != nullptr || !top.stored || !core_.journal.is_on()) {
        refuse("not_unloadable", "only a stored entity that has no holder can be unloaded");
    }
    std::vector<Record*> subtree{&top};
    for (std::size_t next = 0; next < subtree.size(); ++next) {
        const Record& record = *subtree[next];
        if (record.destroying)
            refuse("destroying", "entity ", record.get_id(), " is being destroyed");
        for (Record* child = record.first_child; child != nullptr; child = child->next_sibling()) {
            log_.lock_child(*child);
            subtree.push_back(child);
        }
    }
    log_.unload(subtree);
}

}  // namespace strake::kernel
