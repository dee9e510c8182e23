#include "collections.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <strake/api/collections.hpp>
#include <strake/api/content.hpp>
#include <strake/msgpack.hpp>

namespace strake::collections {
namespace {

constexpr EntityType collection_type{.name = "collection", .owns_lock = true};
constexpr EntityType entry_type{"collection_entry"};
/// A collection's name, or an entry's key.
constexpr Property<std::string> label{
    "collections.label", Audience::server, Storage::durable, {}, content::forbidden};
/// Its name keeps it from viewers, who may look at any entity.
constexpr Property<Value> stored_value{
    "collections.secret_value", Audience::server, Storage::durable, {}, content::forbidden};

class SortedKeys {
public:
    explicit SortedKeys(Entity collection) {
        for (const Entity entry : collection.children()) update(entry.id(), entry);
    }

    void update(Id id, std::optional<Entity> held) {
        if (const auto former = by_id_.extract(id)) sorted_.erase(former.mapped());
        if (held && held->is(entry_type)) by_id_.emplace(id, sorted_.insert(held->get(label)));
    }

    /// One key may be there twice while an update replaces its entry.
    using Sorted = std::multiset<std::string, std::less<>>;
    const Sorted& sorted() const { return sorted_; }

private:
    Sorted sorted_;
    std::unordered_map<Id, Sorted::iterator> by_id_;
};

constexpr Index<SortedKeys> sorted_keys{"collections.sorted_keys"};

void check_label(std::string_view text, std::string_view what, std::size_t longest) {
    if (!text.empty() && text.size() <= longest && is_utf8(text)) return;
    refuse("bad_name", "a collection's ", what, " must be UTF-8 of 1 to ", longest, " bytes");
}

std::string unique_key(std::string_view name) {
    check_label(name, "name", max_name);
    if (name.find('/') != std::string_view::npos) {
        refuse("bad_name", "a collection's name cannot have a '/'");
    }
    return cat("collections:", name);
}

std::string unique_key(std::string_view name, std::string_view key) {
    check_label(key, "key", max_key);
    return cat(unique_key(name), "/", key);
}

Entity open_collection(const Job& job, std::string_view name) {
    if (const auto found = job.lookup(unique_key(name))) return *found;
    if (job.list(collection_type, 0, max_collections).size() >= max_collections) {
        refuse("too_many", "there may be at most ", max_collections, " collections");
    }
    const Entity made = job.create(collection_type);
    made.set_storage_root();
    made.claim(unique_key(name));
    made.set(label, std::string{name});
    return made;
}

std::size_t count_keys(Entity collection) {
    return collection.index(sorted_keys).sorted().size();
}

void put_value(Job& job, std::string_view name, std::string_view key, View value) {
    const std::string claimed = unique_key(name, key);
    if (value.is_nil()) refuse("bad_value", "a value cannot be nil; use collections.remove");
    if (const std::size_t bytes = pack(value).size(); bytes > max_value) {
        refuse("too_large", "the value has ", bytes, " bytes, and the limit is ", max_value);
    }
    std::optional<Entity> entry = job.lookup(claimed);
    if (!entry) {
        const Entity collection = open_collection(job, name);
        if (count_keys(collection) >= max_keys) {
            refuse("too_many", "the collection '", printable(name), "' is full, with ", max_keys,
                   " keys");
        }
        entry = job.create(entry_type, {}, collection);
        entry->claim(claimed);
        entry->set(label, std::string{key});
    }
    entry->set(stored_value.name, value);
}

View get_value(Job& job, std::string_view name, std::string_view key) {
    const auto entry = job.lookup(unique_key(name, key));
    return entry ? entry->get(stored_value.name) : View{};
}

bool remove_key(Job& job, std::string_view name, std::string_view key) {
    const auto entry = job.lookup(unique_key(name, key));
    if (!entry) return false;
    const auto collection = entry->holder();
    entry->destroy();
    if (collection && count_keys(*collection) == 0) collection->destroy();
    return true;
}

std::vector<std::string> page_of_keys(Job& job, std::string_view name,
                                      std::optional<std::string_view> after,
                                      std::optional<std::int64_t> limit) {
    std::int64_t left = limit.value_or(max_page);
    if (left < 1 || left > max_page) {
        refuse("out_of_range", "a page has from 1 to ", max_page, " keys, not ", left);
    }
    std::vector<std::string> page;
    const auto collection = job.lookup(unique_key(name));
    if (!collection) return page;
    const SortedKeys::Sorted& all = collection->index(sorted_keys).sorted();
    for (auto at = all.upper_bound(after.value_or("")); at != all.end() && left > 0; ++at, --left) {
        page.push_back(*at);
    }
    return page;
}

std::vector<std::string> all_names(Job& job) {
    std::vector<std::string> found;
    for (const Entity collection : job.list(collection_type)) {
        if (collection.exists()) found.push_back(collection.get(label));
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

void provide_collections(Module& module) {
    module.offers(api);
    module.define(collection_type);
    module.define(entry_type);
    module.declare(collection_type, label);
    module.declare(entry_type, label, stored_value);
    module.declare(sorted_keys, label);
    module.provide(put, put_value);
    module.provide(get, get_value);
    module.provide(remove, remove_key);
    module.provide(keys, page_of_keys);
    module.provide(names, all_names);
    module.provide(size, [](Job& job, std::string_view name) {
        const auto collection = job.lookup(unique_key(name));
        return static_cast<std::int64_t>(collection ? count_keys(*collection) : 0);
    });
}

}  // namespace strake::collections
