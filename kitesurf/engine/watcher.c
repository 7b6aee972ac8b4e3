/* An ordinary object that also tells a function of each name that it is asked for and lacks.
   JavaScript's Proxy cannot do that for a global: it would answer for undeclared variables. */

#include "allocator.h"
#include "quickjs.h"

static JSClassID watcher_class;

static JSValue listener_of(JSValueConst watcher) {
    return JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(watcher, watcher_class));
}

static int get_own_property(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst watcher,
                            JSAtom atom) {
    JSValue name = JS_AtomToValue(ctx, atom);
    JSValue result = JS_Call(ctx, listener_of(watcher), JS_UNDEFINED, 1, &name);
    JS_FreeValue(ctx, name);
    JS_FreeValue(ctx, result);
    return JS_IsException(result) ? -1 : false;
}

static void mark(JSRuntime *rt, JSValueConst watcher, JS_MarkFunc *mark_value) {
    JS_MarkValue(rt, listener_of(watcher), mark_value);
}

static void finalize(JSRuntime *rt, JSValueConst watcher) {
    JS_FreeValueRT(rt, listener_of(watcher));
}

JSValue EXPORT(new_watcher)(JSContext *ctx, JSValueConst prototype, JSValueConst listener) {
    static JSClassExoticMethods exotic = {.get_own_property = get_own_property};
    static const JSClassDef definition = {"Object", finalize, mark, NULL, &exotic};
    if (!JS_IsFunction(ctx, listener))
        return JS_ThrowTypeError(ctx, "not a function");
    if (!watcher_class) {
        JSRuntime *rt = JS_GetRuntime(ctx);
        JS_NewClass(rt, JS_NewClassID(rt, &watcher_class), &definition);
    }
    JSValue watcher = JS_NewObjectProtoClass(ctx, prototype, watcher_class);
    if (!JS_IsException(watcher))
        JS_SetOpaque(watcher, JS_VALUE_GET_PTR(JS_DupValue(ctx, listener)));
    return watcher;
}
