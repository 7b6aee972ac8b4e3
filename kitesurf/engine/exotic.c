/* An ordinary object with further properties, which functions supply. It takes a third of the
   memory of a Proxy and its target, and a script may hold several for each element. */

#include "embedding.h"

/* The order of the functions in an object's array of traps. */
enum { GET, SET, DELETE, KEYS };

static JSValue call_trap(JSContext *ctx, int trap, JSValueConst object, JSAtom atom,
                         JSValueConst value, JSValueConst receiver) {
    JSValue function = JS_GetPropertyUint32(ctx, held_by(object), trap);
    JSValue key = atom == JS_ATOM_NULL ? JS_UNDEFINED : JS_AtomToValue(ctx, atom);
    JSValueConst arguments[] = {object, key, value, receiver};
    JSValue result = JS_Call(ctx, function, JS_UNDEFINED, 4, arguments);
    JS_FreeValue(ctx, key);
    JS_FreeValue(ctx, function);
    return result;
}

static int to_status(JSContext *ctx, JSValue result) {
    int status = JS_ToBool(ctx, result);
    JS_FreeValue(ctx, result);
    return status;
}

static int get_own_property(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst object,
                            JSAtom atom) {
    JSValue needs_value = JS_NewBool(ctx, descriptor != NULL);
    JSValue value = call_trap(ctx, GET, object, atom, needs_value, JS_UNDEFINED);
    if (JS_IsException(value) || JS_IsUndefined(value))
        return JS_IsException(value) ? -1 : false;
    if (descriptor)
        *descriptor = (JSPropertyDescriptor){JS_PROP_C_W_E, value, JS_UNDEFINED, JS_UNDEFINED};
    else
        JS_FreeValue(ctx, value);
    return true;
}

static int set_property(JSContext *ctx, JSValueConst object, JSAtom atom, JSValueConst value,
                        JSValueConst receiver, int flags) {
    return to_status(ctx, call_trap(ctx, SET, object, atom, value, receiver));
}

static int delete_property(JSContext *ctx, JSValueConst object, JSAtom atom) {
    return to_status(ctx, call_trap(ctx, DELETE, object, atom, JS_UNDEFINED, JS_UNDEFINED));
}

/* The trap gives an object that has the same keys. */
static int get_own_property_names(JSContext *ctx, JSPropertyEnum **names, uint32_t *count,
                                  JSValueConst object) {
    JSValue model = call_trap(ctx, KEYS, object, JS_ATOM_NULL, JS_UNDEFINED, JS_UNDEFINED);
    if (JS_IsException(model))
        return -1;
    int flags = JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY;
    int status = JS_GetOwnPropertyNames(ctx, names, count, model, flags);
    JS_FreeValue(ctx, model);
    return status;
}

JSValue new_exotic(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    static HolderClass class = {
        .name = "Exotic",
        .methods.get_own_property = get_own_property,
        .methods.get_own_property_names = get_own_property_names,
        .methods.delete_property = delete_property,
        .methods.set_property = set_property,
    };
    JSValueConst prototype = argv[0], traps = argv[1];
    if (!JS_IsArray(traps))
        return JS_ThrowTypeError(ctx, "not an array");
    return new_holder(ctx, &class, prototype, traps);
}
