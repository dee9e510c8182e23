/* The boundary between the kernel and a module. Only these C types cross it, and memory never
 * changes owner. C++ authors use <strake/module.hpp> instead.
 *
 * A module that was built against this header keeps loading, since the header only grows:
 * - Constants keep their values. A module is handed none that its version lacks.
 * - A struct that starts with `size` may gain members at its end, and so may strake_module. Whoever
 *   allocates one sets `size` to its sizeof, also for an `out`. The kernel touches no more than
 *   that, and takes the members beyond it as zero. None ends in padding.
 * - So may strake_job, strake_task, strake_host and strake_setup, which only the kernel allocates.
 * - Every other struct is final. What it lacks comes as a new function or member elsewhere. */
#ifndef STRAKE_ABI_H
#define STRAKE_ABI_H

/* NOLINTBEGIN: this header is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Goes up with each addition. A kernel loads the modules of its own version and of earlier ones. */
#define STRAKE_ABI_VERSION 1u

/* ---- Data ---------------------------------------------------------------------------------- */

typedef uint64_t strake_id; /* 0 is no entity. */
#define STRAKE_WORLD_ID 1u  /* Always exists and is always stored. */

typedef struct strake_text {
    const char* data;
    size_t size;
} strake_text;

/* `hash` is the 64-bit FNV-1a of `text`, so that a look-up by name costs one probe. */
typedef struct strake_name {
    uint64_t hash;
    strake_text text;
} strake_name;

enum {
    STRAKE_NIL = 0,
    STRAKE_BOOL = 1,
    STRAKE_INT = 2,
    STRAKE_REAL = 3,
    STRAKE_TEXT = 4,
    STRAKE_BYTES = 5,
    STRAKE_LIST = 6,
    STRAKE_MAP = 7
};

/* A borrowed value. A map of `size` entries has 2 * `size` items: key, value, key, value... */
typedef struct strake_value {
    uint32_t kind;
    uint32_t size;
    union {
        int64_t integer; /* Also a bool, as 0 or 1. */
        double real;
        const char* bytes;
        const struct strake_value* items;
    } as;
} strake_value;

typedef uint32_t strake_status;
enum { STRAKE_OK = 0, STRAKE_REFUSED = 1, STRAKE_FAULT = 2, STRAKE_ABORT = 3 };
/* The error code of a fault that has been counted where it arose and is now passing through. */
#define STRAKE_RELAYED_FAULT "relayed_fault"

enum { STRAKE_STORAGE_NONE = 0, STRAKE_STORAGE_LAZY = 1, STRAKE_STORAGE_DURABLE = 2 };
enum { STRAKE_PRIORITY_HIGH = 0, STRAKE_PRIORITY_NORMAL = 1, STRAKE_PRIORITY_LOW = 2 };
enum { STRAKE_HOOK = 0, STRAKE_CHECK = 1, STRAKE_NOTICE = 2 };
enum { STRAKE_LOG_DEBUG = 0, STRAKE_LOG_INFO = 1, STRAKE_LOG_WARNING = 2, STRAKE_LOG_ERROR = 3 };

/* The kernel only stores an audience; replication gives it its meaning. */
enum { STRAKE_AUDIENCE_SERVER = 0, STRAKE_AUDIENCE_OWNER = 1, STRAKE_AUDIENCE_PUBLIC = 2 };

/* Callers are bits, and 0 is a module. The kernel knows the console's roles; modules give meaning
 * to the others. A console's request that its role allows runs as an admin's. */
#define STRAKE_CALLER_ADMIN 1u
#define STRAKE_CALLER_PLAYER 2u /* The first parameter is an "actor". */
#define STRAKE_CALLER_CLIENT 4u /* The first parameter is a "connection". */
#define STRAKE_CALLER_MODERATOR 0x100u
#define STRAKE_CALLER_VIEWER 0x200u

/* ---- Contexts ------------------------------------------------------------------------------ */

typedef struct strake_context strake_context;
typedef struct strake_host strake_host;

/* Module code behind an operation, subscriber, task or life-cycle step. `context` is the first
 * member of a strake_job or strake_task. `result` starts as nil; what it points to must come from
 * `allocate`. On failure, return the status that `fail` or the failed call gave. */
typedef struct strake_function {
    strake_status (*call)(void* self, strake_context* context, const strake_value* args,
                          size_t count, strake_value* result);
    void* self;
} strake_function;

/* What jobs, tasks and set-up share. Valid on the calling thread until the function returns. */
struct strake_context {
    strake_host* host;
    /* Why the latest call failed; valid until the next failure. */
    strake_text error_code;
    strake_text error_message;
    /* Memory aligned for any value, freed with the context. Null if there is none. */
    void* (*allocate)(strake_context*, size_t size);
    /* Records a failure and returns `status`. */
    strake_status (*fail)(strake_context*, strake_status status, strake_text code,
                          strake_text message);
};

/* ---- Jobs ---------------------------------------------------------------------------------- */

typedef struct strake_job_api strake_job_api;
typedef struct strake_job {
    strake_context context;
    const strake_job_api* api;
} strake_job;

typedef struct strake_entity {
    size_t size;
    const strake_name* type;
    const strake_name* proto; /* The empty name if it has none; likewise `slot`. */
    const strake_name* slot;
    bool destroying;
    bool stored;
    strake_id holder;
} strake_entity;

typedef struct strake_post {
    size_t size;
    const strake_name* operation;
    strake_id subject; /* Whose lock the job starts with; may be 0 unless it has a key. */
    const strake_value* args;
    size_t count;
    int64_t delay_ms;
    uint32_t priority;
    uint32_t storage; /* Whether a keyed job is stored with its subject. */
    uint64_t lane;    /* Jobs of one non-zero lane finish in order. Not for keyed jobs. */
    strake_text key;  /* If not empty, replaces the subject's job of this key. */
} strake_post;

typedef struct strake_property {
    size_t size;
    strake_text name;
    /* Such as "int" or "list<cell>". Never changes under one name, but for an enum's last members.
     */
    strake_text type;
    strake_text entity_type; /* Empty for all types. */
    strake_value fallback;
    uint32_t kind; /* What values must be; STRAKE_NIL allows any. */
    uint32_t storage;
    uint32_t audience; /* Below 32. The kernel only stores it, like all that follows. */
    uint32_t writers;  /* Caller bits. */
    strake_text loader;
    double low; /* Of a number, or of the size of anything else. -INFINITY for no bound. */
    double high;
} strake_property;

typedef struct strake_own_value {
    const strake_name* property;
    uint32_t audience;
    strake_value value;
} strake_own_value;

typedef struct strake_usage {
    size_t size;
    uint64_t runs;
    uint64_t nanoseconds;
    uint64_t faults;
} strake_usage;

enum {
    STRAKE_LOAD_STORED = 0, /* Brings it to life without storing it again. */
    STRAKE_LOAD_NEW = 1, /* Brings it to life and stores it. Refuses if one of its keys is taken. */
    STRAKE_LOAD_KEYS_ONLY = 2 /* Takes its unique keys, and leaves it on disk. */
};

/* The first operation of a job that was called for a console or client, else the job's own. */
typedef struct strake_origin {
    size_t size;
    const strake_name* operation;
    uint32_t caller;
    /* Its first argument if that is declared as "actor", else 0. */
    strake_id actor;
} strake_origin;

/* Callable on the job's thread only. Any call may return STRAKE_ABORT, after which every call
 * does, and the job cannot commit. What a call hands out lives until the job ends, except that a
 * map property's value lives until one of its elements is next edited. */
struct strake_job_api {
    size_t size;

    int64_t (*now_ms)(strake_job*);
    uint64_t (*random)(strake_job*);
    /* Grows with each swap that changes a prototype or a property's declaration. */
    int64_t (*schema_version)(strake_job*);
    /* Above 0, and growing with each swap. */
    int64_t (*generation)(strake_job*);
    void (*origin)(strake_job*, strake_origin* out);

    strake_status (*need)(strake_job*, const strake_id* ids, size_t count);
    /* In a commit observer, an entity outside the job's cover does not exist. */
    strake_status (*exists)(strake_job*, strake_id, bool* out);
    strake_status (*describe)(strake_job*, strake_id, strake_entity* out);
    /* `type` may be null for all. Oldest arrival first. */
    strake_status (*children)(strake_job*, strake_id, const strake_name* type,
                              const strake_id** out, size_t* count);
    /* Committed entities of a type in id order. Locks none of them. */
    strake_status (*list)(strake_job*, const strake_name* type, strake_id after, size_t limit,
                          const strake_id** out, size_t* count);

    strake_status (*create)(strake_job*, const strake_name* type, const strake_name* proto,
                            strake_id holder, const strake_name* slot, strake_id* out);
    strake_status (*move)(strake_job*, strake_id, strake_id holder, const strake_name* slot);
    strake_status (*destroy)(strake_job*, strake_id);
    strake_status (*set_storage_root)(strake_job*, strake_id, bool root);
    /* For the storage module: takes in a row (see strake_host_api.read_journal). */
    strake_status (*load)(strake_job*, const strake_value* row, uint32_t how);
    /* For the storage module: drops a stored entity that has no holder from memory, with all that
     * it holds. Their rows are brought up to date and their unique keys stay taken. No hook runs,
     * and commit observers see them as destroyed. */
    strake_status (*unload)(strake_job*, strake_id);
    /* An id that nothing has had, for a row that is to be loaded as new. */
    strake_status (*take_id)(strake_job*, strake_id* out);

    /* The entity's own value, else its prototype's, else the default. */
    strake_status (*get)(strake_job*, strake_id, const strake_name* property, strake_value* out);
    /* Nil removes the entity's own value. */
    strake_status (*set)(strake_job*, strake_id, const strake_name* property, const strake_value*);
    strake_status (*get_element)(strake_job*, strake_id, const strake_name* property,
                                 const strake_value* key, strake_value* out);
    /* Nil removes the element. */
    strake_status (*set_element)(strake_job*, strake_id, const strake_name* property,
                                 const strake_value* key, const strake_value*);
    /* Own and inherited values of declared properties, without defaults. */
    strake_status (*values)(strake_job*, strake_id, const strake_own_value** out, size_t* count);
    /* With a null `property`, only checks that the prototype exists and is of `type`. */
    strake_status (*get_from_prototype)(strake_job*, const strake_name* type,
                                        const strake_name* proto, const strake_name* property,
                                        strake_value* out);
    /* How a property is declared, without `entity_type`. Refuses with `unknown_property`. */
    strake_status (*declaration)(strake_job*, const strake_name* property, strake_property* out);

    /* Gives a unique key to an entity, or frees it if the id is 0. */
    strake_status (*claim)(strake_job*, strake_text key, strake_id);
    strake_status (*lookup)(strake_job*, strake_text key, strake_id* out);
    /* The calling module's index over what the entity holds, brought up to date. */
    strake_status (*index)(strake_job*, strake_id, const strake_name* index, void** out);

    /* A savepoint. With a non-zero `caller`, the operation must be declared for that caller. */
    strake_status (*call)(strake_job*, const strake_name* operation, uint32_t caller,
                          const strake_value* args, size_t count, strake_value* result);
    /* A check's subscriber adjusts the last argument by returning a value; `result` is its final
     * state. A notice is dropped if `about` is an entity that has been destroyed by then. */
    strake_status (*raise)(strake_job*, uint32_t kind, const strake_name* event, strake_id about,
                           const strake_value* args, size_t count, strake_value* result);

    /* Effects: held until commit. */
    strake_status (*post)(strake_job*, const strake_post*);
    /* Queues a task. Nobody gets its result, its failure is logged, and a restart forgets it. */
    strake_status (*start)(strake_job*, const strake_name* task, const strake_value* args,
                           size_t count);
    strake_status (*cancel)(strake_job*, strake_id subject, strake_text key, bool* found);
    strake_status (*wake)(strake_job*, strake_id subject, strake_text key, bool* found);
    /* The game time at which a keyed job is due, or -1. */
    strake_status (*due)(strake_job*, strake_id subject, strake_text key, int64_t* out);
    strake_status (*emit)(strake_job*, const strake_name* channel, strake_text message);
    /* Adds to the `notes` of the commit's journal record, if there is a storage module. */
    strake_status (*note)(strake_job*, const strake_value*);
    strake_status (*add_to_gauge)(strake_job*, const strake_name* gauge, int64_t amount);
};

enum {
    STRAKE_CREATED = 0,
    STRAKE_DESTROYED = 1,
    STRAKE_MOVED = 2,
    STRAKE_VALUE_CHANGED = 3,
    STRAKE_ELEMENT_CHANGED = 4
};

/* One net change. A created or destroyed entity has no other entries. */
typedef struct strake_change {
    uint32_t kind;
    uint32_t audience;
    strake_id entity;
    strake_id old_holder; /* For moved and destroyed. */
    const strake_name* property;
    strake_value key; /* The element's; for moved and destroyed, the old slot. */
    /* What the entity or its prototype now holds; nil for a default or a removed element. */
    strake_value value;
} strake_change;

/* ---- Tasks --------------------------------------------------------------------------------- */

typedef struct strake_task_api strake_task_api;
typedef struct strake_task {
    strake_context context;
    const strake_task_api* api;
} strake_task;

/* Callable on the task's thread only. Calls may block. */
struct strake_task_api {
    size_t size;
    /* Runs an operation as a job and waits for its commit. */
    strake_status (*call)(strake_task*, const strake_name* operation, const strake_value* args,
                          size_t count, strake_value* result);
    /* Likewise for a function of the calling module. It may be run more than once. */
    strake_status (*run)(strake_task*, strake_function);
    /* Runs another task here, as part of this one. */
    strake_status (*call_task)(strake_task*, const strake_name* task, const strake_value* args,
                               size_t count, strake_value* result);
    bool (*cancelled)(strake_task*);
    void (*progress)(strake_task*, double fraction);
    /* In STRAKE_STEP_PREPARE only. Prototypes come and go with the image that defines them. */
    strake_status (*define_prototype)(strake_task*, strake_text type, strake_text name,
                                      const strake_value* values);
};

/* ---- The host ------------------------------------------------------------------------------ */

typedef struct strake_request {
    size_t size;
    const strake_name* operation; /* A task of this name if there is one, else an operation. */
    strake_id subject;
    const strake_value* args;
    size_t count;
    uint64_t lane;
    uint32_t caller; /* If non-zero, the operation must be declared for it. */
    /* If not null, gets one message: `reply_prefix`, then two MessagePack values: nil and the
     * result, or an error code and its message. It waits for the disk if stored state changed. */
    const strake_name* reply_channel;
    strake_text reply_prefix;
} strake_request;

#define STRAKE_RESOURCE_HASH_SIZE 32u

/* Callable on any thread while the module's instance lives. */
typedef struct strake_host_api {
    size_t size;
    void (*log)(strake_host*, uint32_t level, strake_text);
    int64_t (*now_ms)(strake_host*);
    void (*set_gauge)(strake_host*, const strake_name*, int64_t value);
    /* Totals since the process started, for jobs that began with this operation. */
    void (*usage)(strake_host*, const strake_name* operation, strake_usage* out);
    /* False if no operation or task has this name. */
    bool (*callers_of)(strake_host*, const strake_name* operation, uint32_t* out);
    /* Not in jobs, which post instead. */
    void (*submit)(strake_host*, const strake_request*);
    /* Between the two, what this thread submits wakes no worker; the end wakes one for it all. */
    void (*begin_burst)(strake_host*);
    void (*end_burst)(strake_host*);

    /* The kernel's descriptor, readable while the channel has messages; -1 if it is undeclared. */
    int (*channel_descriptor)(strake_host*, const strake_name* channel);
    /* Takes all messages, each behind its native uint32_t size. Valid until the next take. */
    strake_text (*take_from_channel)(strake_host*, const strake_name* channel);

    /* Not in jobs. A `stored` resource is journalled ahead of whatever refers to it. */
    void (*put_resource)(strake_host*, strake_text bytes, bool stored,
                         char hash[STRAKE_RESOURCE_HASH_SIZE]);
    /* The bytes are 8-byte aligned, and live as long as the process. */
    bool (*get_resource)(strake_host*, strake_text hash, strake_text* out);

    /* For the storage module. At boot it says where history stopped, loads the rows, and from then
     * on the journal fills. `random` is the last record's, or nil. */
    void (*resume_journal)(strake_host*, uint64_t last_record, int64_t clock_ms, strake_id next_id,
                           const strake_value* random);
    /* While it is set, the server's state is `stalled`. */
    void (*set_journal_failing)(strake_host*, bool failing);
    /* The kernel's descriptor, readable from an append until the next read_journal. */
    int (*journal_descriptor)(strake_host*);
    /* Up to `limit` records numbered above `after`, each valid until acknowledged:
     *   {number, clock, next_id, random, rows: [row], erased: [id], resources: {hash: bytes},
     *    notes: [value]}
     * where a row is {id, type, proto, holder, slot, root, values: {property: value}}. */
    size_t (*read_journal)(strake_host*, uint64_t after, strake_value* out, size_t limit);
    void (*acknowledge_journal)(strake_host*, uint64_t number);
} strake_host_api;

struct strake_host {
    const strake_host_api* api;
};

/* ---- Set-up -------------------------------------------------------------------------------- */

typedef struct strake_parameter {
    strake_text name;
    strake_text type; /* Optional if it ends in '?'. */
} strake_parameter;

typedef struct strake_signature {
    size_t size;
    strake_text name;
    strake_text help;
    uint32_t callers;
    const strake_parameter* params;
    size_t count;
    strake_text result;
} strake_signature;

typedef struct strake_observer {
    size_t size;
    /* Creations, moves and destructions are always shown. Changes of values and elements are shown
     * for these audiences (bit N for audience N) and for these properties. */
    uint32_t audiences;
    const strake_name* properties;
    size_t count;
    /* Runs at each commit that has something to show, under its locks. May read what the job
     * covers, what it has destroyed included, and emit. It cannot stop the commit: a refusal is a
     * fault. */
    strake_status (*observe)(void* self, strake_job*, const strake_change*, size_t count);
    void* self;
} strake_observer;

/* Set in an id given to `refresh` when that entity is no longer held by the scope. */
#define STRAKE_INDEX_LEFT (UINT64_C(1) << 63)

typedef struct strake_index {
    size_t size;
    strake_text name;
    const strake_name* properties;
    size_t count;
    /* Makes `*state` if it is null, then updates it for each entity that may have come, gone or
     * changed one of `properties`. May only read. After a failure the state is destroyed. */
    strake_status (*refresh)(strake_job*, void** state, strake_id scope, const strake_id* changed,
                             size_t count);
    /* Any thread. */
    void (*destroy)(void* state);
} strake_index;

/* Life-cycle steps. Each runs as a task; no two of one process run at once. */
enum {
    /* Slow set-up beside the running version. Must leave the world and that version alone. */
    STRAKE_STEP_PREPARE = 0,
    /* (state): start threads. `state` is what the predecessor's stop gave, or nil. A start that
     * fails must leave the descriptors in `state` open and unused. */
    STRAKE_STEP_START = 1,
    /* Once, when the module joins the process: after storage has loaded and before timers fire or
     * anyone can connect, or else when it is loaded into the running server. */
    STRAKE_STEP_BOOT = 2,
    /* Each time that this image has become the current one, boot included. */
    STRAKE_STEP_ACTIVATE = 3,
    /* Shutdown or unload is coming: close the door and capture state. Jobs still run. */
    STRAKE_STEP_DRAIN = 4,
    /* (handing_over) -> state: join threads. A stop that fails must leave them running. Start may
     * be called again afterwards. */
    STRAKE_STEP_STOP = 5
};

typedef struct strake_setup_api strake_setup_api;
typedef struct strake_setup {
    strake_context context;
    const strake_setup_api* api;
    strake_text data_folder;   /* Absolute. Do not touch it before STRAKE_STEP_START. */
    strake_text config_folder; /* Absolute. */
    bool any_ports;
} strake_setup;

/* Callable only inside strake_module.create. The kernel copies what it is given. */
struct strake_setup_api {
    size_t size;
    /* Nil if absent. A setting that the module never asks for is an error. */
    strake_status (*setting)(strake_setup*, strake_text key, strake_value* out);
    /* Fails, with the place where the setting was written in front of `message`. */
    strake_status (*reject_setting)(strake_setup*, strake_text key, strake_text message);

    /* In watch mode, a change to this file or within this folder reloads the module. Call it before
     * reading them, so that no change is missed. */
    strake_status (*watch)(strake_setup*, strake_text path);
    /* Keeps what this version has read from files. If a rollback makes the version again, `recall`
     * gives that back; otherwise it gives nil. */
    strake_status (*remember)(strake_setup*, const strake_value*);
    strake_status (*recall)(strake_setup*, strake_value* out);

    strake_status (*offers)(strake_setup*, strake_text interface, uint32_t version);
    strake_status (*needs)(strake_setup*, strake_text interface, uint32_t version);
    strake_status (*type)(strake_setup*, strake_text name, bool owns_lock);
    strake_status (*property)(strake_setup*, const strake_property*);
    strake_status (*operation)(strake_setup*, const strake_signature*, strake_function);
    strake_status (*task)(strake_setup*, const strake_signature*, strake_function);
    strake_status (*event)(strake_setup*, uint32_t kind, const strake_signature*);
    /* Lower priorities run first. */
    strake_status (*subscribe)(strake_setup*, strake_text event, int32_t priority, strake_function);
    strake_status (*observer)(strake_setup*, const strake_observer*);
    strake_status (*index)(strake_setup*, const strake_index*);
    /* Makes this module the channel's reader. A channel without one discards messages. */
    strake_status (*channel)(strake_setup*, strake_text name);
    strake_status (*gauge)(strake_setup*, strake_text name);
    /* Makes this module the journal's reader. It is started before all others. */
    strake_status (*storage)(strake_setup*);
    strake_status (*step)(strake_setup*, uint32_t step, strake_function);
};

typedef struct strake_module {
    uint32_t abi_version; /* STRAKE_ABI_VERSION. */
    size_t size;
    const char* name;
    /* Reads settings and declares. Also run in a throw-away process, so it has no other effect.
     * If it sets `*instance`, `destroy` gets that, even after a failure. */
    strake_status (*create)(strake_setup*, void** instance);
    void (*destroy)(void* instance);
} strake_module;

/* The one symbol that a module exports. */
__attribute__((visibility("default"))) const strake_module* strake_module_entry(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
