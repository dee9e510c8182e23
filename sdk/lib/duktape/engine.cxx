// Duktape itself, and the few functions that need its internals. Its name keeps it from the linter.
#include <unordered_set>

#include "duktape.c"
#include "internals.hpp"

namespace strake::duktape::internals {
namespace {

void freeze_object(duk_hthread* thr, duk_hobject* object) {
    duk_hobject_object_seal_freeze_helper(thr, object, 1);
    if (DUK_HOBJECT_IS_ARRAY(object)) ((duk_harray*)object)->length_nonwritable = 1;
}

const char* text_of(duk_hstring* string) {
    return (const char*)DUK_HSTRING_GET_DATA(string);
}

class Freezer {
public:
    Freezer(duk_hthread* thr, bool (*is_spared)(const char*)) : thr_(thr), is_spared_(is_spared) {}

    Frozen run(duk_hobject* root) {
        reach(root, {nullptr, "", ""});
        while (!waiting_.empty()) {
            const Find next = waiting_.back();
            waiting_.pop_back();
            visit(next);
        }
        return frozen_;
    }

private:
    /// An object, with the name and the file under which it was found.
    struct Find {
        duk_hobject* object;
        const char* name;
        const char* file;
    };

    void reach(duk_hobject* object, const Find& from) {
        if (object != nullptr && seen_.insert(object).second) {
            waiting_.push_back({object, from.name, from.file});
        }
    }

    void reach(duk_tval* value, const Find& from) {
        if (DUK_TVAL_IS_OBJECT(value)) reach(DUK_TVAL_GET_OBJECT(value), from);
        if (DUK_TVAL_IS_BUFFER(value)) report("typed array", from);
    }

    void report(const char* kind, const Find& find) {
        if (!frozen_.kind.empty()) return;
        frozen_.kind = kind;
        frozen_.name = find.name;
        frozen_.file = find.file;
    }

    void visit(Find find) {
        duk_hobject* object = find.object;
        if (DUK_HOBJECT_IS_BUFOBJ(object)) return report("typed array", find);
        if (DUK_HOBJECT_GET_CLASS_NUMBER(object) == DUK_HOBJECT_CLASS_DATE &&
            object != thr_->builtins[DUK_BIDX_DATE_PROTOTYPE]) {
            return report("Date", find);
        }
        if (DUK_HOBJECT_IS_COMPFUNC(object)) {
            duk_tval* file =
                duk_hobject_find_entry_tval_ptr_stridx(thr_->heap, object, DUK_STRIDX_FILE_NAME);
            if (file != nullptr && DUK_TVAL_IS_STRING(file)) {
                find.file = text_of(DUK_TVAL_GET_STRING(file));
            }
        }
        if (!DUK_HOBJECT_IS_ENV(object)) freeze_object(thr_, object);
        visit_members(find);
        visit_links(find);
    }

    void visit_members(const Find& find) {
        duk_heap* heap = thr_->heap;
        duk_hobject* object = find.object;
        const bool is_scope = DUK_HOBJECT_IS_ENV(object);
        for (duk_uint32_t i = 0; i < DUK_HOBJECT_GET_ENEXT(object); ++i) {
            duk_hstring* key = DUK_HOBJECT_E_GET_KEY(heap, object, i);
            if (key == nullptr || DUK_HSTRING_HAS_HIDDEN(key)) continue;
            const bool names_it = is_scope || !DUK_HOBJECT_IS_ARRAY(object);
            const Find member{object, names_it ? text_of(key) : find.name, find.file};
            if (DUK_HOBJECT_E_SLOT_IS_ACCESSOR(heap, object, i)) {
                reach(DUK_HOBJECT_E_GET_VALUE_GETTER(heap, object, i), member);
                reach(DUK_HOBJECT_E_GET_VALUE_SETTER(heap, object, i), member);
                continue;
            }
            reach(DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(heap, object, i), member);
            if (is_scope && !is_spared_(text_of(key))) {
                DUK_HOBJECT_E_CLEAR_FLAG_BITS(heap, object, i, DUK_PROPDESC_FLAG_WRITABLE);
            }
            // Every match writes it.
            if (DUK_HOBJECT_GET_CLASS_NUMBER(object) == DUK_HOBJECT_CLASS_REGEXP &&
                key == DUK_HTHREAD_STRING_LAST_INDEX(thr_)) {
                DUK_HOBJECT_E_SET_FLAG_BITS(heap, object, i, DUK_PROPDESC_FLAG_WRITABLE);
                frozen_.regexes.push_back(object);
            }
        }
    }

    void visit_links(const Find& find) {
        duk_hobject* object = find.object;
        // A scope's is the scope round it.
        reach(DUK_HOBJECT_GET_PROTOTYPE(thr_->heap, object), find);
        if (DUK_HOBJECT_IS_COMPFUNC(object)) {
            reach(DUK_HCOMPFUNC_GET_LEXENV(thr_->heap, (duk_hcompfunc*)object), find);
        } else if (DUK_HOBJECT_IS_OBJENV(object)) {
            reach(((duk_hobjenv*)object)->target, find);
        } else if (DUK_HOBJECT_IS_PROXY(object)) {
            reach(((duk_hproxy*)object)->target, find);
            reach(((duk_hproxy*)object)->handler, find);
        } else if (DUK_HOBJECT_IS_BOUNDFUNC(object)) {
            auto* bound = (duk_hboundfunc*)object;
            reach(&bound->target, find);
            reach(&bound->this_binding, find);
            for (duk_idx_t i = 0; i < bound->nargs; ++i) reach(bound->args + i, find);
        }
    }

    duk_hthread* thr_;
    bool (*is_spared_)(const char*);
    std::unordered_set<duk_hobject*> seen_;
    std::vector<Find> waiting_;
    Frozen frozen_;
};

}  // namespace

void* udata_of(duk_context* context) {
    return context->heap->heap_udata;
}

void freeze(duk_context* context, duk_idx_t index) {
    freeze_object(context, duk_require_hobject(context, index));
}

void thaw(duk_context* context, duk_idx_t index) {
    duk_hobject* array = duk_require_hobject_with_class(context, index, DUK_HOBJECT_CLASS_ARRAY);
    for (duk_uint32_t i = 0; i < DUK_HOBJECT_GET_ENEXT(array); ++i) {
        if (DUK_HOBJECT_E_SLOT_IS_ACCESSOR(context->heap, array, i)) continue;
        DUK_HOBJECT_E_SET_FLAG_BITS(context->heap, array, i, DUK_PROPDESC_FLAGS_WC);
    }
    DUK_HOBJECT_SET_EXTENSIBLE(array);
    ((duk_harray*)array)->length_nonwritable = 0;
}

Frozen freeze_deeply(duk_context* context, duk_idx_t index, bool (*is_spared)(const char*)) {
    return Freezer{context, is_spared}.run(duk_require_hobject(context, index));
}

}  // namespace strake::duktape::internals
