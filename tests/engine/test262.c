/* Runs tests of test262. Each line of input is "script", "strict" or "module", the paths of the
 * harness files, and that of the test. Each line of output is what one printed and threw. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quickjs.h"

static const char HOST[] = "globalThis.$262 = { global: globalThis, evalScript, createRealm,"
                           " gc, detachArrayBuffer(buffer) { buffer.transfer(); } }";

static JSValue eval_file(JSContext *ctx, const char *path, int flags) {
    static char text[1 << 23];
    FILE *file = fopen(path, "rb");
    if (!file)
        return JS_ThrowReferenceError(ctx, "no such file");
    size_t length = fread(text, 1, sizeof(text) - 1, file);
    fclose(file);
    char *copy = memcpy(js_mallocz(ctx, length + 1), text, length);
    JSValue result = JS_Eval(ctx, copy, length, path, flags);
    js_free(ctx, copy);
    return result;
}

static JSModuleDef *load_module(JSContext *ctx, const char *path, void *opaque) {
    JSValue module = eval_file(ctx, path, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    JS_FreeValue(ctx, module);
    return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

static void print_value(JSContext *ctx, JSValueConst value) {
    const char *text = JS_ToCString(ctx, value);
    for (const char *c = text ? text : "?"; *c; c++)
        putchar(*c == '\n' ? ' ' : *c);
    JS_FreeCString(ctx, text);
}

static JSValue print(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    print_value(ctx, argv[0]);
    return JS_UNDEFINED;
}

static JSValue gc(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JS_RunGC(JS_GetRuntime(ctx));
    return JS_UNDEFINED;
}

static JSValue eval_script(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    size_t length;
    const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
    JSValue result = JS_Eval(ctx, text, length, "<script>", 0);
    JS_FreeCString(ctx, text);
    return result;
}

static JSValue create_realm(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

static JSValue install_host(JSContext *ctx) {
    static const JSCFunctionListEntry functions[] = {
        JS_CFUNC_DEF("print", 1, print),
        JS_CFUNC_DEF("gc", 0, gc),
        JS_CFUNC_DEF("evalScript", 1, eval_script),
        JS_CFUNC_DEF("createRealm", 0, create_realm),
    };
    JSValue global = JS_GetGlobalObject(ctx);
    JS_SetPropertyFunctionList(ctx, global, functions, sizeof(functions) / sizeof(*functions));
    JS_FreeValue(ctx, global);
    return JS_Eval(ctx, HOST, strlen(HOST), "<host>", 0);
}

static JSValue create_realm(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSContext *realm = JS_NewContext(JS_GetRuntime(ctx));
    JSValue host = install_host(realm);
    JS_FreeContext(realm);
    return host;
}

static void run(char *line) {
    JSRuntime *rt = JS_NewRuntime();
    JSContext *ctx = JS_NewContext(rt), *job_ctx;
    JS_SetModuleLoaderFunc(rt, NULL, load_module, NULL);
    JSValue result = install_host(ctx);
    const char *kind = strtok(line, "\t\n");
    bool is_module = strcmp(kind, "module") == 0;
    int flags = is_module ? JS_EVAL_TYPE_MODULE : strcmp(kind, "strict") ? 0 : JS_EVAL_FLAG_STRICT;
    for (char *path = strtok(NULL, "\t\n"), *next; path && !JS_IsException(result); path = next) {
        next = strtok(NULL, "\t\n");
        JS_FreeValue(ctx, result);
        result = eval_file(ctx, path, next ? 0 : flags);
    }
    while (!JS_IsException(result) && JS_ExecutePendingJob(rt, &job_ctx) != 0) {
    }
    if (is_module && JS_PromiseState(ctx, result) == JS_PROMISE_REJECTED)
        JS_Throw(ctx, JS_PromiseResult(ctx, result));
    if (JS_HasException(ctx)) {
        JSValue error = JS_GetException(ctx);
        printf("threw ");
        print_value(ctx, error);
        JS_FreeValue(ctx, error);
    }
    JS_FreeValue(ctx, result);
    JS_FreeContext(ctx);
    JS_FreeRuntime(rt); /* Asserts that nothing has leaked. */
}

int main(void) {
    for (char line[4096]; fgets(line, sizeof(line), stdin); fflush(stdout)) {
        run(line);
        putchar('\n');
    }
    return 0;
}
