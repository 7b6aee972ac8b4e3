/* What the bridge needs besides QuickJS's own API: the runtime, and its calls to the host. */

#include "embedding.h"

#include "allocator.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name

JSValue IMPORT(call)(int realm, int number, int argc, JSValueConst *argv);
bool IMPORT(should_interrupt)(void);
void IMPORT(track_rejection)(JSValue promise, JSValue reason, bool is_handled);
char *IMPORT(resolve_module)(JSContext *ctx, const char *base, const char *specifier, void *opaque);
JSModuleDef *IMPORT(load_module)(JSContext *ctx, const char *name, void *opaque);
void IMPORT(suspend)(void);
bool IMPORT(begin_checkpoint)(void);
bool IMPORT(begin_job)(JSContext *ctx);
void IMPORT(report_exception)(void);
void IMPORT(end_checkpoint)(void);

static JSRuntime *runtime;

/* QuickJS next collects cycles when its heap has grown by half, which may be past the limit. Nor
 * does it count the memories of WebAssembly. */
static void collect_before_the_limit(void) {
    static size_t least_since_collection;
    size_t in_use = memory_in_use(), step = memory_limit() / 20;
    if (in_use > memory_limit() - 4 * step && in_use > least_since_collection + step) {
        JS_SetGCThreshold(runtime, 0);
        least_since_collection = in_use;
    } else if (in_use < least_since_collection) {
        least_since_collection = in_use;
    }
}

static int should_interrupt(JSRuntime *rt, void *opaque) {
    collect_before_the_limit();
    return host_should_interrupt() || memory_was_refused();
}

bool throw_if_interrupted(JSContext *ctx) {
    if (!should_interrupt(runtime, NULL))
        return false;
    JSValue error = JS_NewInternalError(ctx, "interrupted");
    JS_SetUncatchableError(ctx, error);
    JS_Throw(ctx, error);
    return true;
}

static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason,
                            bool is_handled, void *opaque) {
    host_track_rejection(JS_DupValue(ctx, promise), JS_DupValue(ctx, reason), is_handled);
}

/* The C stack has half as much again for what runs between two of QuickJS's checks. */
static void start_checks(void) {
    JS_SetMaxStackSize(runtime, STACK_BYTES / 3 * 2);
    JS_SetHostPromiseRejectionTracker(runtime, track_rejection, NULL);
}

JSRuntime *EXPORT(start_runtime)(void) {
    runtime = JS_NewRuntime();
    JS_SetInterruptHandler(runtime, should_interrupt, NULL);
    JS_SetModuleLoaderFunc(runtime, host_resolve_module, host_load_module, NULL);
    start_checks();
    return runtime;
}

/* With no stack to run on, each job fails at once, and an endless chain of them ends. */
void EXPORT(discard_jobs)(void) {
    JSContext *ctx;
    JS_SetHostPromiseRejectionTracker(runtime, NULL, NULL);
    JS_SetMaxStackSize(runtime, 1);
    while (JS_IsJobPending(runtime)) {
        if (JS_ExecutePendingJob(runtime, &ctx) < 0)
            JS_FreeValue(ctx, JS_GetException(ctx));
    }
    start_checks();
}

bool EXPORT(has_room)(size_t length) {
    if (memory_in_use() + length > memory_limit())
        JS_RunGC(runtime);
    return memory_in_use() + length <= memory_limit();
}

void *EXPORT(allocate)(size_t length) {
    return js_malloc_rt(runtime, length);
}

void EXPORT(deallocate)(void *pointer) {
    js_free_rt(runtime, pointer);
}

static JSValue call_host(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv,
                         int number, JSValueConst *realm) {
    return host_call(JS_VALUE_GET_INT(*realm), number, argc, argv);
}

JSValue EXPORT(new_host_function)(JSContext *ctx, int realm, int number) {
    JSValue data = JS_NewInt32(ctx, realm);
    return JS_NewCFunctionData(ctx, call_host, 0, number, 1, &data);
}

JSValue EXPORT(class_name)(JSContext *ctx, JSValueConst object) {
    if (JS_IsProxy(object))
        return JS_NewString(ctx, "Proxy");
    JSAtom atom = JS_GetClassName(runtime, JS_GetClassID(object));
    JSValue name = atom == JS_ATOM_NULL ? JS_UNDEFINED : JS_AtomToString(ctx, atom);
    JS_FreeAtom(ctx, atom);
    return name;
}

static JSValue swap_objects(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    return JS_SwapObjects(ctx, argv[0], argv[1]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

/* What follows is in C so that no JavaScript is on the stack of a script that waits. */

static JSValue suspend(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    host_suspend();
    return JS_UNDEFINED;
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint */
static JSValue checkpoint(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    if (JS_IsJobPending(runtime) && host_begin_checkpoint()) {
        while (JS_IsJobPending(runtime) && host_begin_job(JS_GetPendingJobContext(runtime))) {
            if (JS_ExecutePendingJob(runtime, &ctx) < 0)
                host_report_exception();
        }
        host_end_checkpoint();
    }
    return JS_UNDEFINED;
}

void EXPORT(add_engine_functions)(JSContext *ctx, JSValueConst engine) {
    JS_SetPropertyStr(ctx, engine, "swapObjects", JS_NewCFunction(ctx, swap_objects, "", 2));
    JS_SetPropertyStr(ctx, engine, "newExotic", JS_NewCFunction(ctx, new_exotic, "", 2));
    JS_SetPropertyStr(ctx, engine, "newForwarder", JS_NewCFunction(ctx, new_forwarder, "", 6));
    JS_SetPropertyStr(ctx, engine, "newSlot", JS_NewCFunction(ctx, new_slot, "", 1));
    JS_SetPropertyStr(ctx, engine, "suspend", JS_NewCFunction(ctx, suspend, "", 0));
    JS_SetPropertyStr(ctx, engine, "cleanUpAfterScript", JS_NewCFunction(ctx, checkpoint, "", 0));
}

void EXPORT(run_checkpoint)(JSValue *result) {
    *result = checkpoint(NULL, JS_UNDEFINED, 0, NULL);
}

void EXPORT(run_function)(JSValue *result, JSContext *ctx, JSValueConst function, int argc,
                          JSValueConst *argv) {
    *result = JS_Call(ctx, function, JS_UNDEFINED, argc, argv);
}

/* Takes over the text. */
void EXPORT(run_script)(JSValue *result, JSContext *ctx, char *text, size_t length, const char *url,
                        int flags) {
    *result = JS_Eval(ctx, text, length, url, flags | JS_EVAL_FLAG_TAKE_INPUT);
}
