#pragma once

#include "quickjs.h"

/* For C that runs long without entering the interpreter, which would ask by itself. */
bool throw_if_interrupted(JSContext *ctx);

JSCFunction new_exotic, new_forwarder, new_slot;

typedef struct {
    const char *name;
    JSClassExoticMethods methods;
    JSClassID id; /* Given when the first instance is made. */
} HolderClass;

JSValue new_holder(JSContext *ctx, HolderClass *class, JSValueConst prototype, JSValueConst held);
JSValueConst held_by(JSValueConst holder);
