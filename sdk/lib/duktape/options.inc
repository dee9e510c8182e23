/* Strake's options. heap.cpp has the hooks. */
#define DUK_USE_CPP_EXCEPTIONS
#define DUK_USE_FASTINT
#define DUK_USE_INTERRUPT_COUNTER

namespace strake::duktape::hooks {
bool must_stop(void* heap);
bool may_not_descend(void* heap);
double now_ms(void* heap);
}
#define DUK_USE_EXEC_TIMEOUT_CHECK(udata) strake::duktape::hooks::must_stop(udata)
#define DUK_USE_NATIVE_STACK_CHECK() strake::duktape::hooks::may_not_descend(thr->heap->heap_udata)
#define DUK_USE_DATE_GET_NOW(thr) strake::duktape::hooks::now_ms((thr)->heap->heap_udata)
#define DUK_USE_DATE_GET_LOCAL_TZOFFSET(time) 0
/* It chooses the pivots of a sort, which must come out the same in every heap. */
#define DUK_USE_GET_RANDOM_DOUBLE(udata) 0.5

/* The compiler does not ask the stack hook, so it has to fit in what that keeps free. */
#undef DUK_USE_COMPILER_RECLIMIT
#define DUK_USE_COMPILER_RECLIMIT 1000
/* Every call shows in an error's stack, and endless recursion ends. */
#undef DUK_USE_TAILCALL
