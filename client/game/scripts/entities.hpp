// The mirror's entities as scripts' objects.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <strake/client/mirror.hpp>
#include <strake/internal/duktape/values.hpp>

namespace strake::game::scripts {

class Runtime;

/// But for the constructor and `show_departed`, it is for use within a protected call.
class Entities final : public duktape::Values {
public:
    explicit Entities(Runtime& runtime);
    /// To `strake`, which is on top of the stack.
    static void add_functions(duk_context* context);

    void push_entity(Id id) override;
    /// Each gives what a native function then returns. Null stands for none.
    duk_ret_t return_entity(const client::MirroredEntity* entity);
    duk_ret_t return_entities(const std::vector<const client::MirroredEntity*>& entities);
    /// A value of that property, where nil stands for its default.
    void push_property(std::string_view name, View value);
    /// The type of a property; `any` if it is unknown.
    const ValueType& type_of(std::string_view property);

    Value read_value(const ValueType& type, duk_idx_t index, std::string_view what);
    std::int64_t read_integer(duk_idx_t index, std::string_view what);
    /// Of an entity, or the number itself.
    Id read_id(duk_idx_t index, std::string_view what);
    bool is_entity(duk_idx_t index) { return read_own(index).has_value(); }

    /// Throws Mistake if it is out of view.
    const client::MirroredEntity& expect(Id id) const;
    /// While it is set, that entity's last state can still be read.
    void show_departed(const client::MirroredEntity* entity) { departed_ = entity; }

private:
    std::optional<View> read_own(duk_idx_t index) override;
    void push_map_property(const ValueType& type, View map);
    void forget_unseen();

    Runtime& runtime_;
    void* traps_ = nullptr;
    void* make_map_ = nullptr;
    /// Holds what `objects_` points to, by id.
    void* held_ = nullptr;
    std::map<Id, void*> objects_;
    std::map<std::string, ValueType, std::less<>> types_;
    const client::MirroredEntity* departed_ = nullptr;
};

}  // namespace strake::game::scripts
