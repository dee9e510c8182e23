/* Frozen: never edit. If it stops working, the change to Strake is the fault.
 * It passes every struct that may grow, at the size that it had in this release. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <strake/abi.h>

#define TRY(call) do { const strake_status s = (call); if (s != STRAKE_OK) return s; } while (0)
#define EXPECT(context, condition) do { if (!(condition)) \
    return (context)->fail(context, STRAKE_REFUSED, text("broken"), text(#condition)); } while (0)
/* Nothing beyond a struct's size may be read or written. */
#define GUARDED(type, name, ...) \
    struct { type it; int64_t guard[4]; } name = {{.size = sizeof(type), __VA_ARGS__}, {-1, -1, -1, -1}}
#define INTACT(name) (name.guard[0] == -1 && name.it.size == sizeof name.it)

static strake_text text(const char* chars) {
    return (strake_text){chars, strlen(chars)};
}

static strake_name name(const char* chars) {
    strake_name made = {UINT64_C(0xcbf29ce484222325), text(chars)};
    for (; *chars != '\0'; ++chars) made.hash = (made.hash ^ (unsigned char)*chars) * UINT64_C(0x100000001b3);
    return made;
}

static strake_value number(int64_t value) {
    return (strake_value){.kind = STRAKE_INT, .as.integer = value};
}

static strake_status add(void* self, strake_context* context, const strake_value* args, size_t count,
                         strake_value* result) {
    strake_job* job = (strake_job*)context;
    const strake_name total = name("tally.total");
    EXPECT(context, count == 1 && args[0].kind == STRAKE_INT);
    TRY(job->api->get(job, STRAKE_WORLD_ID, &total, result));
    result->as.integer += args[0].as.integer * *(int64_t*)self;
    return job->api->set(job, STRAKE_WORLD_ID, &total, result);
}

static strake_status count_held(strake_job* job, void** state, strake_id scope,
                                const strake_id* changed, size_t count) {
    const strake_id* held;
    (void)changed, (void)count;
    if (*state == NULL) *state = malloc(sizeof(size_t));
    return job->api->children(job, scope, NULL, &held, *state);
}

static strake_status observe(void* self, strake_job* job, const strake_change* changes, size_t count) {
    const strake_name channel = name("tally.changes");
    (void)self;
    for (size_t i = 0; i < count; ++i) {
        if (changes[i].kind == STRAKE_VALUE_CHANGED && changes[i].entity == STRAKE_WORLD_ID)
            TRY(job->api->emit(job, &channel, changes[i].property->text));
    }
    return STRAKE_OK;
}

static strake_status survey(void* self, strake_context* context, const strake_value* args, size_t count,
                            strake_value* result) {
    strake_job* job = (strake_job*)context;
    const strake_job_api* api = job->api;
    const strake_name jar = name("tally.jar"), none = name(""), lid = name("lid"),
                      total = name("tally.total"), held = name("tally.held"), adding = name("tally.add"),
                      surveyed = name("tally.surveyed");
    const strake_value ten = number(10);
    strake_id outer, inner, found;
    strake_value unused;
    void* state;
    (void)self, (void)args, (void)count;

    TRY(api->create(job, &jar, &none, 0, &none, &outer));
    TRY(api->create(job, &jar, &none, outer, &lid, &inner));
    GUARDED(strake_entity, entity, );
    TRY(api->describe(job, inner, &entity.it));
    EXPECT(context, INTACT(entity) && entity.it.holder == outer && entity.it.slot->hash == lid.hash);
    GUARDED(strake_property, declared, );
    TRY(api->declaration(job, &total, &declared.it));
    EXPECT(context, INTACT(declared) && declared.it.high == 1000 && declared.it.fallback.as.integer == 100);
    GUARDED(strake_origin, origin, );
    api->origin(job, &origin.it);
    EXPECT(context, INTACT(origin) && origin.it.caller == STRAKE_CALLER_ADMIN);
    TRY(api->index(job, outer, &held, &state));
    EXPECT(context, *(size_t*)state == 1);
    TRY(api->claim(job, text("tally.key"), outer));
    TRY(api->lookup(job, text("tally.key"), &found));
    EXPECT(context, found == outer);
    TRY(api->destroy(job, outer));
    TRY(api->raise(job, STRAKE_HOOK, &surveyed, 0, &ten, 1, &unused));
    GUARDED(strake_post, post, .operation = &adding, .subject = STRAKE_WORLD_ID, .args = &ten, .count = 1,
            .delay_ms = 1000, .priority = STRAKE_PRIORITY_LOW, .storage = STRAKE_STORAGE_DURABLE,
            .key = text("later"));
    TRY(api->post(job, &post.it));
    TRY(api->due(job, STRAKE_WORLD_ID, text("later"), &result->as.integer));
    *result = number(result->as.integer - api->now_ms(job));
    return STRAKE_OK;
}

static strake_status submit(void* self, strake_context* context, const strake_value* args, size_t count,
                            strake_value* result) {
    strake_task* task = (strake_task*)context;
    strake_host* host = context->host;
    const strake_name adding = name("tally.add"), channel = name("tally.changes");
    (void)self;
    TRY(task->api->call(task, &adding, args, count, result));
    const strake_text seen = host->api->take_from_channel(host, &channel);
    EXPECT(context, seen.size >= 15 && memcmp(seen.data + 4, "tally.total", 11) == 0);
    GUARDED(strake_usage, usage, );
    host->api->usage(host, &adding, &usage.it);
    EXPECT(context, INTACT(usage) && usage.it.runs > 0 && usage.it.faults == 0);
    GUARDED(strake_request, request, .operation = &adding, .args = args, .count = count);
    host->api->submit(host, &request.it);
    return STRAKE_OK;
}

static strake_status boot(void* self, strake_context* context, const strake_value* args, size_t count,
                          strake_value* result) {
    (void)self, (void)args, (void)count, (void)result;
    context->host->api->log(context->host, STRAKE_LOG_INFO, text("the tally is open"));
    return STRAKE_OK;
}

static strake_status create(strake_setup* setup, void** instance) {
    const strake_setup_api* api = setup->api;
    const strake_name total = name("tally.total");
    const strake_parameter amount = {text("amount"), text("int")};
    strake_value step;
    TRY(api->setting(setup, text("step"), &step));
    *instance = malloc(sizeof(int64_t));
    *(int64_t*)*instance = step.as.integer;

    TRY(api->offers(setup, text("tally"), 1));
    TRY(api->type(setup, text("tally.jar"), false));
    GUARDED(strake_property, property, .name = total.text, .type = text("int"), .fallback = number(100),
            .kind = STRAKE_INT, .storage = STRAKE_STORAGE_DURABLE, .low = -INFINITY, .high = 1000);
    TRY(api->property(setup, &property.it));
    GUARDED(strake_signature, signature, .name = text("tally.add"), .help = text("Count"),
            .callers = STRAKE_CALLER_ADMIN, .params = &amount, .count = 1, .result = text("int"));
    TRY(api->operation(setup, &signature.it, (strake_function){add, *instance}));
    signature.it.name = text("tally.submit");
    TRY(api->task(setup, &signature.it, (strake_function){submit, NULL}));
    signature.it.name = text("tally.survey");
    TRY(api->operation(setup, &signature.it, (strake_function){survey, NULL}));
    signature.it.name = text("tally.surveyed");
    signature.it.result = text("void");
    TRY(api->event(setup, STRAKE_HOOK, &signature.it));
    TRY(api->subscribe(setup, signature.it.name, 0, (strake_function){add, *instance}));
    GUARDED(strake_observer, observer, .properties = &total, .count = 1, .observe = observe);
    TRY(api->observer(setup, &observer.it));
    GUARDED(strake_index, index, .name = text("tally.held"), .refresh = count_held, .destroy = free);
    TRY(api->index(setup, &index.it));
    TRY(api->channel(setup, text("tally.changes")));
    return api->step(setup, STRAKE_STEP_BOOT, (strake_function){boot, NULL});
}

const strake_module* strake_module_entry(void) {
    static const struct { strake_module it; int64_t guard[4]; } entry = {
        {STRAKE_ABI_VERSION, sizeof(strake_module), "tally", create, free}, {-1, -1, -1, -1}};
    return &entry.it;
}
