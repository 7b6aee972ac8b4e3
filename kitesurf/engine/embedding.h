#pragma once

#include "quickjs.h"

/* For C that runs long without entering the interpreter, which would ask by itself. */
bool throw_if_interrupted(JSContext *ctx);

JSCFunction new_exotic, new_forwarder, new_slot;
