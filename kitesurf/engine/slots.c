/* The internal slots of `guest/slots.js`, and the calls that isolated worlds pass on by them. */

#include "embedding.h"

enum { GET, FIND, SET };
enum { SLOT_ATOM, SLOT_NAME, SLOT_FIELDS };

static JSValue use_slot(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv,
                        int operation, JSValueConst *slot) {
    JSAtom atom = JS_VALUE_GET_INT(slot[SLOT_ATOM]);
    if (operation == SET)
        return JS_SetSlot(ctx, argv[0], atom, argv[1]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
    JSValue *found = JS_FindSlot(argv[0], atom);
    if (found || operation == FIND)
        return found ? JS_DupValue(ctx, *found) : JS_UNDEFINED;
    const char *name = JS_ToCString(ctx, slot[SLOT_NAME]);
    if (name)
        JS_ThrowTypeError(ctx, "Illegal invocation: the value is not of type '%s'.", name);
    JS_FreeCString(ctx, name);
    return JS_EXCEPTION;
}

/* Its atom is never freed. */
JSValue new_slot(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    static const char *const names[] = {[GET] = "get", [FIND] = "find", [SET] = "set"};
    JSValue symbol = JS_NewPrivateSymbol(ctx, "slot");
    if (JS_IsException(symbol))
        return symbol;
    JSValueConst fields[] = {JS_NewInt32(ctx, JS_ValueToAtom(ctx, symbol)), argv[0]};
    JS_FreeValue(ctx, symbol);
    JSValue slot = JS_NewObject(ctx);
    JS_SetPropertyStr(ctx, slot, "key", fields[SLOT_ATOM]);
    for (int operation = GET; operation <= SET; operation++) {
        int length = operation == SET ? 2 : 1;
        JSValue use = JS_NewCFunctionData(ctx, use_slot, length, operation, SLOT_FIELDS, fields);
        JS_SetPropertyStr(ctx, slot, names[operation], use);
    }
    return slot;
}

/* In the order of the arguments of `newForwarder`. */
enum { ORIGINAL, GLOBAL, ORIGINAL_KEY, MIRROR_KEY, LEND, MIRROR, FORWARDER_FIELDS };
enum { FEW_ARGUMENTS = 8 };

/* What the slot has for an object, or else what the function makes of it. Takes over the value. */
static JSValue convert(JSContext *ctx, JSValue value, JSValueConst key, JSValueConst function) {
    if (!JS_IsObject(value))
        return value;
    JSValue *known = JS_FindSlot(value, JS_VALUE_GET_INT(key));
    JSValue converted =
        known ? JS_DupValue(ctx, *known) : JS_Call(ctx, function, JS_UNDEFINED, 1, &value);
    JS_FreeValue(ctx, value);
    return converted;
}

static JSValue call_original(JSContext *ctx, JSValueConst receiver, int argc, JSValueConst *argv,
                             JSValueConst *data) {
    JSValue few[FEW_ARGUMENTS], result = JS_EXCEPTION;
    JSValue *lent = argc <= FEW_ARGUMENTS ? few : js_malloc(ctx, argc * sizeof *lent);
    int count = 0;
    for (; lent && count < argc; count++) {
        lent[count] = convert(ctx, JS_DupValue(ctx, argv[count]), data[ORIGINAL_KEY], data[LEND]);
        if (JS_IsException(lent[count]))
            break;
    }
    if (count == argc)
        result = JS_Call(ctx, data[ORIGINAL], receiver, argc, lent);
    while (count > 0)
        JS_FreeValue(ctx, lent[--count]);
    if (lent != few)
        js_free(ctx, lent);
    return result;
}

static JSValue forward(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv,
                       int magic, JSValueConst *data) {
    JSValue *original = JS_FindSlot(this_value, JS_VALUE_GET_INT(data[ORIGINAL_KEY]));
    bool is_missing = JS_IsUndefined(this_value) || JS_IsNull(this_value);
    JSValueConst receiver = original ? *original : is_missing ? data[GLOBAL] : this_value;
    JSValue result = call_original(ctx, receiver, argc, argv, data);
    if (!JS_IsException(result))
        return convert(ctx, result, data[MIRROR_KEY], data[MIRROR]);
    JSValue error = JS_GetException(ctx);
    if (!JS_IsUncatchableError(error))
        error = convert(ctx, error, data[MIRROR_KEY], data[MIRROR]);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

JSValue new_forwarder(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    if (argc != FORWARDER_FIELDS)
        return JS_ThrowTypeError(ctx, "wrong number of arguments");
    return JS_NewCFunctionData(ctx, forward, 0, 0, FORWARDER_FIELDS, argv);
}
