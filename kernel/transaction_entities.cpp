// The rules for making, moving, destroying and finding entities.
#include <algorithm>

#include "sized.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_key_length = 256;

void refuse_world(Id id, std::string_view verb) {
    if (id == STRAKE_WORLD_ID) refuse("forbidden", "the world entity cannot be ", verb);
}

}  // namespace

Record* Transaction::find(Id id, Mode mode) {
    if (id < Registry::first_id && id != STRAKE_WORLD_ID) return nullptr;
    Record* record =
        rights_ == Rights::observe ? cover_.find_held(id, mode) : cover_.find(id, mode);
    if (record != nullptr) return record->destroyed ? nullptr : record;
    if (cover_.conflicted()) throw Abort{};
    return nullptr;
}

Record& Transaction::entity_slowly(Id id, Mode mode) {
    if (Record* record = find(id, mode)) return *record;
    if (rights_ == Rights::observe) {
        // What this commit has destroyed can still be read.
        if (Record* destroyed = cover_.find_held(id, mode)) return *destroyed;
        throw std::logic_error(cat("entity ", id, " is gone or outside the commit's cover"));
    }
    const bool was_issued = id >= Registry::first_id && id < core_.registry.next_id();
    refuse("unknown_entity", "there is no entity ", id,
           was_issued ? "; it may have been destroyed, or be on disk until `storage.load`" : "");
}

Record* Transaction::writable_holder(Id id) {
    if (id == 0) return nullptr;
    Record& holder = writable(id);
    if (holder.destroying) refuse("destroying", "entity ", id, " is being destroyed");
    return &holder;
}

void Transaction::lock_holder(const Record& record) {
    if (record.holder != nullptr) writable(record.holder->id);
}

void Transaction::need(const Id* ids, std::size_t count) {
    if (rights_ == Rights::observe) throw std::logic_error("a commit observer may not widen");
    // After a conflict, `find` goes on to note what else the retry must wait for.
    for (const Id id : std::span{ids, count}) cover_.find(id, Mode::exclusive);
    if (cover_.conflicted()) throw Abort{};
}

void Transaction::exists(Id id, bool* out) {
    *out = find(id, Mode::shared) != nullptr;
}

void Transaction::describe(Id id, strake_entity* out) {
    const Record& record = entity(id, Mode::shared);
    fill_sized(out, {.size = sizeof *out,
                     .type = &record.type->name,
                     .proto = &record.proto->name,
                     .slot = &record.slot->name,
                     .destroying = record.destroying,
                     .stored = record.stored,
                     .holder = record.holder != nullptr ? record.holder->get_id() : 0});
}

void Transaction::hand_out(const std::vector<Id>& ids, const Id** out, std::size_t* count) {
    Id* copy = scratch().array<Id>(ids.size());
    std::ranges::copy(ids, copy);
    *out = copy;
    *count = ids.size();
}

void Transaction::children(Id id, const strake_name* type, const Id** out, std::size_t* count) {
    const Record& record = entity(id, Mode::shared);
    ids_.clear();
    for (const Record* child = record.first_child; child != nullptr;
         child = child->next_sibling()) {
        if (type == nullptr || child->type->name.hash == type->hash)
            ids_.push_back(child->get_id());
    }
    hand_out(ids_, out, count);
}

void Transaction::list(const strake_name* type, Id after, std::size_t limit, const Id** out,
                       std::size_t* count) {
    const Symbol* known = core_.symbols.find(*type);
    hand_out(known != nullptr ? core_.registry.list(*known, after, limit) : std::vector<Id>{}, out,
             count);
}

void Transaction::take_id(Id* out) {
    *out = core_.registry.take_id();
    if (*out > Registry::max_id) refuse("out_of_range", "all entity ids have been used");
    core_.journal.admit_id(*out);
}

void Transaction::create(const strake_name* type, const strake_name* proto, Id holder,
                         const strake_name* slot, Id* out) {
    require_write();
    const Slot& declared_type = (*bindings_)[*type];
    if (!declared_type.owns_lock || declared_type.symbol == core_.names.world) {
        throw std::logic_error(
            cat("no module defines the entity type '", view_of(type->text), "'"));
    }
    Symbol& made_from = proto->text.size > 0 ? *prototype(*type, *proto).name : *core_.names.empty;
    const Symbol& place = core_.symbols.intern(*slot);
    Record* above = writable_holder(holder);
    Id id = 0;
    take_id(&id);
    atomically([&] {
        log_.create(Undo::Kind::created, id, *declared_type.symbol, made_from, above, place,
                    job_->for_admin);
        raise_own(STRAKE_NOTICE, *core_.names.created, id, {id});
    });
    *out = id;
}

void Transaction::move(Id id, Id holder, const strake_name* slot) {
    refuse_world(id, "moved");
    const Symbol& place = core_.symbols.intern(*slot);
    const auto validate = [&]() -> Record& {
        Record& record = writable(id);
        if (record.destroying) refuse("destroying", "entity ", id, " is being destroyed");
        for (const Record* above = writable_holder(holder); above != nullptr;) {
            if (above == &record)
                refuse("holds_itself", "entity ", id, " cannot come to hold itself");
            if (record.first_child == nullptr || above->holder == nullptr) break;
            above = &entity(above->holder->id, Mode::shared);
        }
        lock_holder(record);
        return record;
    };
    const Record& before = validate();
    if (before.holder == writable_holder(holder) && before.slot == &place) return;
    atomically([&] {
        raise_own(STRAKE_HOOK, *core_.names.moving, id,
                  {id, holder != 0 ? View{holder} : View{}, place.text});
        log_.move(validate(), writable_holder(holder), place);
    });
}

/// Nothing can enter what is being destroyed, so one pass reaches everything.
void Transaction::finish_subtree(Record& top) {
    std::vector<Record*> waiting{&top};
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        Record& record = *waiting[next];
        // An earlier hook may have destroyed it or moved it to safety.
        if (record.destroyed ||
            (next > 0 && (record.holder == nullptr || !record.holder->destroying)))
            continue;
        if (!record.destroying) {
            log_.mark_destroying(record);
            raise_own(STRAKE_HOOK, *core_.names.finish, record.id, {record.get_id()});
        }
        for (Record* child = record.first_child; child != nullptr; child = child->next_sibling()) {
            log_.lock_child(*child);
            waiting.push_back(child);
        }
    }
}

void Transaction::destroy(Id id) {
    refuse_world(id, "destroyed");
    require_write();
    if (const Record* known = cover_.find_held(id, Mode::exclusive);
        known != nullptr && known->destroying)
        return;
    Record& top = writable(id);
    lock_holder(top);
    atomically([&] {
        finish_subtree(top);
        if (top.destroyed) return;
        std::vector<Record*> subtree{&top};
        for (std::size_t next = 0; next < subtree.size(); ++next) {
            const Record& record = *subtree[next];
            for (const auto [key, present] : record.own(*core_.names.keys).entries()) {
                log_.set_element(key_stripe(key.as_text(), Mode::exclusive), *core_.names.key_table,
                                 key, {});
            }
            for (Record* child = record.first_child; child != nullptr;
                 child = child->next_sibling()) {
                subtree.push_back(child);
            }
        }
        log_.destroy(subtree);
    });
}

void Transaction::set_storage_root(Id id, bool root) {
    if (!root) refuse_world(id, "left unstored");
    Record& record = writable(id);
    lock_holder(record);
    log_.set_root(record, root);
}

Record& Transaction::key_stripe(std::string_view key, Mode mode) {
    if (rights_ == Rights::observe)
        throw std::logic_error("a commit observer may not look keys up");
    Record* stripe = cover_.find(
        Core::first_key_stripe + (scramble(Name::hash_of(key)) % Core::key_stripes), mode);
    if (stripe == nullptr) throw Abort{};
    return *stripe;
}

void Transaction::lookup(strake_text key, Id* out) {
    const View table = key_stripe(view_of(key), Mode::shared).own(*core_.names.key_table);
    const View id = Value::search(table, view_of(key));
    *out = id.is_nil() ? 0 : decode<Id>(id);
}

void Transaction::claim(strake_text raw_key, Id id) {
    require_write();
    const std::string_view key = view_of(raw_key);
    if (key.size() > max_key_length || !is_utf8(key)) {
        refuse("bad_name", "a key must be UTF-8 of at most ", max_key_length, " bytes");
    }
    Record& stripe = key_stripe(key, Mode::exclusive);
    Id holder = 0;
    lookup(raw_key, &holder);
    if (holder == id) return;
    if (holder != 0 && id != 0) refuse("key_taken", "the key '", key, "' is taken");
    const bool taking = id != 0;
    log_.set_element(writable(taking ? id : holder), *core_.names.keys, key,
                     taking ? View{true} : View{});
    log_.set_element(stripe, *core_.names.key_table, key, taking ? View{id} : View{});
}

}  // namespace strake::kernel
