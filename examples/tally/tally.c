/* A module in plain C, against the ABI header alone. It keeps a number on the world entity.
 *
 *     cc -std=c11 -shared -fPIC -I PREFIX/include tally.c -o tally.so
 *     strakectl modules.load tally tally.so
 *     strakectl tally.add 5
 */
#include <math.h>
#include <string.h>

#include <strake/abi.h>

/* Build it again with -DFACTOR=2 and reload it: the total stays, and the rule changes. */
#ifndef FACTOR
#define FACTOR 1
#endif

enum { largest_amount = 1000 };

static strake_text text_of(const char* text) {
    return (strake_text){text, strlen(text)};
}

static strake_name name_of(const char* text) {
    strake_name name = {UINT64_C(0xcbf29ce484222325), text_of(text)};
    for (; *text != '\0'; ++text)
        name.hash = (name.hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return name;
}

/* Every status but STRAKE_OK is passed on at once, and the kernel undoes what was done. */
static strake_status add(void* self, strake_context* context, const strake_value* args,
                         size_t count, strake_value* result) {
    strake_job* job = (strake_job*)context;
    const strake_name total = name_of("tally.total");
    (void)self;
    if (count != 1 || args[0].kind != STRAKE_INT || args[0].as.integer < 1 ||
        args[0].as.integer > largest_amount) {
        return context->fail(context, STRAKE_REFUSED, text_of("bad_argument"),
                             text_of("the amount must be a whole number from 1 to 1000"));
    }
    const strake_status status = job->api->get(job, STRAKE_WORLD_ID, &total, result);
    if (status != STRAKE_OK) return status;
    result->as.integer += args[0].as.integer * FACTOR;
    return job->api->set(job, STRAKE_WORLD_ID, &total, result);
}

static strake_status create(strake_setup* setup, void** instance) {
    const strake_property total = {.size = sizeof total,
                                   .name = text_of("tally.total"),
                                   .type = text_of("int"),
                                   .kind = STRAKE_INT,
                                   .fallback = {.kind = STRAKE_INT, .as.integer = 0},
                                   .storage = STRAKE_STORAGE_DURABLE,
                                   .low = -INFINITY,
                                   .high = INFINITY};
    const strake_parameter amount = {text_of("amount"), text_of("int")};
    const strake_signature signature = {.size = sizeof signature,
                                        .name = text_of("tally.add"),
                                        .help = text_of("Add to the total, and return that"),
                                        .params = &amount,
                                        .count = 1,
                                        .result = text_of("int"),
                                        .callers = STRAKE_CALLER_ADMIN};
    (void)instance;
    const strake_status status = setup->api->property(setup, &total);
    if (status != STRAKE_OK) return status;
    return setup->api->operation(setup, &signature, (strake_function){add, NULL});
}

static void destroy(void* instance) {
    (void)instance;
}

const strake_module* strake_module_entry(void) {
    static const strake_module entry = {STRAKE_ABI_VERSION, sizeof entry, "tally", create, destroy};
    return &entry;
}
