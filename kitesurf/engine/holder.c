/* Classes whose instances each hold one object, which their exotic methods use. */

#include "embedding.h"

JSValueConst held_by(JSValueConst holder) {
    return JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(holder, JS_GetClassID(holder)));
}

static void mark(JSRuntime *rt, JSValueConst holder, JS_MarkFunc *mark_value) {
    JS_MarkValue(rt, held_by(holder), mark_value);
}

static void finalize(JSRuntime *rt, JSValueConst holder) {
    JS_FreeValueRT(rt, held_by(holder));
}

JSValue new_holder(JSContext *ctx, HolderClass *class, JSValueConst prototype, JSValueConst held) {
    if (!class->id) {
        JSRuntime *rt = JS_GetRuntime(ctx);
        JSClassDef definition = {class->name, finalize, mark, NULL, &class->methods};
        JS_NewClass(rt, JS_NewClassID(rt, &class->id), &definition);
    }
    JSValue holder = JS_NewObjectProtoClass(ctx, prototype, class->id);
    if (!JS_IsException(holder))
        JS_SetOpaque(holder, JS_VALUE_GET_PTR(JS_DupValue(ctx, held)));
    return holder;
}
