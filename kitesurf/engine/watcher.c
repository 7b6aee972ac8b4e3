/* An ordinary object that also tells a function of each name that it is asked for and lacks.
   JavaScript's Proxy cannot do that for a global: it would answer for undeclared variables. */

#include "allocator.h"
#include "embedding.h"

static int get_own_property(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst watcher,
                            JSAtom atom) {
    JSValue name = JS_AtomToValue(ctx, atom);
    JSValue result = JS_Call(ctx, held_by(watcher), JS_UNDEFINED, 1, &name);
    JS_FreeValue(ctx, name);
    JS_FreeValue(ctx, result);
    return JS_IsException(result) ? -1 : false;
}

JSValue EXPORT(new_watcher)(JSContext *ctx, JSValueConst prototype, JSValueConst listener) {
    static HolderClass class = {.name = "Object", .methods.get_own_property = get_own_property};
    if (!JS_IsFunction(ctx, listener))
        return JS_ThrowTypeError(ctx, "not a function");
    return new_holder(ctx, &class, prototype, listener);
}
