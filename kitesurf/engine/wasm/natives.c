/* The functions from which the guest makes the `WebAssembly` namespace: see `WasmNatives` there. */

#include "allocator.h"
#include "store.h"

#define NATIVE(name) \
    static JSValue name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv)

static void *state_of(JSContext *ctx, JSValueConst object, int class) {
    return JS_GetOpaque2(ctx, object, wasm_classes[class]);
}

static uint32_t to_u32(JSContext *ctx, JSValueConst value) {
    uint32_t number = 0;
    JS_ToUint32(ctx, &number, value);
    return number;
}

static JSValue new_text(JSContext *ctx, Span text) {
    return JS_NewStringLen(ctx, (const char *)text.start, text.length);
}

#define APPEND_ROW(list, index, ...)                                             \
    JS_DefinePropertyValueUint32(                                                \
        ctx, list, index,                                                        \
        JS_NewArrayFrom(ctx, sizeof((JSValue[]){__VA_ARGS__}) / sizeof(JSValue), \
                        (JSValue[]){__VA_ARGS__}),                               \
        JS_PROP_C_W_E)

NATIVE(set_prototypes) {
    for (int class = 0; class < CLASS_COUNT; class++)
        JS_SetClassProto(ctx, wasm_classes[class], JS_GetPropertyUint32(ctx, argv[0], class));
    return JS_UNDEFINED;
}

NATIVE(is_function) {
    return JS_NewBool(ctx, JS_GetClassID(argv[0]) == wasm_classes[FUNCTION]);
}

NATIVE(compile) {
    size_t length;
    const char *error;
    const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
    if (!bytes && JS_HasException(ctx))
        return JS_EXCEPTION;
    Module *module = wasm_decode(ctx, bytes, length, &error);
    if (module)
        return wasm_new_object(ctx, CLASS_MODULE, module);
    wasm_throw(ctx, COMPILE_ERROR, error);
    return JS_EXCEPTION;
}

NATIVE(imports) {
    Module *module = state_of(ctx, argv[0], CLASS_MODULE);
    JSValue list = module ? JS_NewArray(ctx) : JS_EXCEPTION;
    for (uint32_t i = 0; !JS_IsException(list) && i < module->imports.count; i++) {
        const Link *import = &module->imports.items[i];
        const Entity *entity = &module->spaces[import->kind].items[import->index];
        uint32_t detail = import->kind == FUNCTION ? entity->function_type->results.count
                                                   : entity->storage_type.value_type;
        APPEND_ROW(list, i, new_text(ctx, import->module), new_text(ctx, import->name),
                   JS_NewUint32(ctx, import->kind), JS_NewUint32(ctx, detail));
    }
    return list;
}

NATIVE(exports) {
    Module *module = state_of(ctx, argv[0], CLASS_MODULE);
    JSValue list = module ? JS_NewArray(ctx) : JS_EXCEPTION;
    for (uint32_t i = 0; !JS_IsException(list) && i < module->exports.count; i++) {
        const Link *export = &module->exports.items[i];
        APPEND_ROW(list, i, new_text(ctx, export->name), JS_NewUint32(ctx, export->kind));
    }
    return list;
}

NATIVE(custom_sections) {
    Module *module = state_of(ctx, argv[0], CLASS_MODULE);
    JSValue list = module ? JS_NewArray(ctx) : JS_EXCEPTION;
    for (uint32_t i = 0; !JS_IsException(list) && i < module->custom_sections.count; i++) {
        const CustomSection *section = &module->custom_sections.items[i];
        APPEND_ROW(list, i, new_text(ctx, section->name),
                   JS_NewArrayBufferCopy(ctx, section->content.start, section->content.length));
    }
    return list;
}

NATIVE(instantiate) {
    return wasm_instantiate(ctx, argv[0], argv[1]);
}

NATIVE(exported) {
    Instance *instance = state_of(ctx, argv[0], CLASS_INSTANCE);
    uint32_t position = to_u32(ctx, argv[1]);
    if (!instance || position >= instance->module->exports.count)
        return instance ? JS_UNDEFINED : JS_EXCEPTION;
    const Link *export = &instance->module->exports.items[position];
    Slot function;
    if (export->kind == FUNCTION &&
        !wasm_refer_to_function(ctx, instance, export->index, &function))
        return JS_EXCEPTION;
    return JS_DupValue(ctx, instance->spaces[export->kind][export->index].object);
}

static StorageType limits(JSContext *ctx, JSValueConst *argv, uint32_t largest) {
    bool has_maximum = !JS_IsUndefined(argv[1]);
    return (StorageType){
        .has_maximum = has_maximum,
        .minimum = to_u32(ctx, argv[0]),
        .maximum = has_maximum ? to_u32(ctx, argv[1]) : largest,
    };
}

NATIVE(new_memory) {
    return wasm_new_storage(ctx, MEMORY, limits(ctx, argv, MAX_PAGES), (Slot){0});
}

NATIVE(memory_buffer) {
    Memory *memory = state_of(ctx, argv[0], MEMORY);
    if (!memory)
        return JS_EXCEPTION;
    if (JS_IsUndefined(memory->buffer)) {
        JSValue buffer =
            JS_NewArrayBuffer(ctx, memory->data, memory_bytes(memory), 0, NULL, NULL, false);
        if (JS_IsException(buffer))
            return buffer;
        memory->buffer = buffer;
    }
    return JS_DupValue(ctx, memory->buffer);
}

static JSValue old_size(JSContext *ctx, int32_t size) {
    return size >= 0 ? JS_NewInt32(ctx, size)
                     : JS_ThrowRangeError(
                           ctx, "That is more than its maximum, or than the page's memory holds.");
}

NATIVE(grow_memory) {
    Memory *memory = state_of(ctx, argv[0], MEMORY);
    return memory ? old_size(ctx, wasm_grow_memory(ctx, memory, to_u32(ctx, argv[1])))
                  : JS_EXCEPTION;
}

NATIVE(new_table) {
    StorageType type = limits(ctx, argv, UINT32_MAX);
    Slot value;
    type.value_type = to_u32(ctx, argv[2]);
    return wasm_from_js(ctx, type.value_type, argv[3], &value)
               ? wasm_new_storage(ctx, TABLE, type, value)
               : JS_EXCEPTION;
}

NATIVE(table_size) {
    Table *table = state_of(ctx, argv[0], TABLE);
    return table ? JS_NewUint32(ctx, table->type.minimum) : JS_EXCEPTION;
}

NATIVE(element_type) {
    Table *table = state_of(ctx, argv[0], TABLE);
    return table ? JS_NewUint32(ctx, table->type.value_type) : JS_EXCEPTION;
}

static Slot *element_at(JSContext *ctx, Table *table, JSValueConst position) {
    uint32_t index = to_u32(ctx, position);
    if (index < table->type.minimum)
        return &table->elements[index];
    JS_ThrowRangeError(ctx, "The table has no element %u.", index);
    return NULL;
}

NATIVE(get_element) {
    Table *table = state_of(ctx, argv[0], TABLE);
    Slot *element = table ? element_at(ctx, table, argv[1]) : NULL;
    return element ? wasm_to_js(ctx, table->type.value_type, *element) : JS_EXCEPTION;
}

NATIVE(set_element) {
    Table *table = state_of(ctx, argv[0], TABLE);
    Slot value, *element;
    if (!table || !wasm_from_js(ctx, table->type.value_type, argv[2], &value) ||
        !(element = element_at(ctx, table, argv[1])))
        return JS_EXCEPTION;
    wasm_assign(ctx, table->type.value_type, element, value);
    return JS_UNDEFINED;
}

NATIVE(grow_table) {
    Table *table = state_of(ctx, argv[0], TABLE);
    Slot value;
    if (!table || !wasm_from_js(ctx, table->type.value_type, argv[2], &value))
        return JS_EXCEPTION;
    return old_size(ctx, wasm_grow_table(ctx, table, to_u32(ctx, argv[1]), value));
}

NATIVE(new_global) {
    StorageType type = {.value_type = to_u32(ctx, argv[0]), .is_mutable = JS_ToBool(ctx, argv[1])};
    Slot value;
    return wasm_from_js(ctx, type.value_type, argv[2], &value)
               ? wasm_new_storage(ctx, GLOBAL, type, value)
               : JS_EXCEPTION;
}

NATIVE(get_global) {
    Global *global = state_of(ctx, argv[0], GLOBAL);
    return global ? wasm_to_js(ctx, global->type.value_type, global->value) : JS_EXCEPTION;
}

NATIVE(set_global) {
    Global *global = state_of(ctx, argv[0], GLOBAL);
    Slot value;
    if (global && !global->type.is_mutable)
        return JS_ThrowTypeError(ctx, "The global is immutable.");
    if (!global || !wasm_from_js(ctx, global->type.value_type, argv[1], &value))
        return JS_EXCEPTION;
    wasm_assign(ctx, global->type.value_type, &global->value, value);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry NATIVES[] = {
    JS_CFUNC_DEF("setPrototypes", 1, set_prototypes),
    JS_CFUNC_DEF("isFunction", 1, is_function),
    JS_CFUNC_DEF("compile", 1, compile),
    JS_CFUNC_DEF("imports", 1, imports),
    JS_CFUNC_DEF("exports", 1, exports),
    JS_CFUNC_DEF("customSections", 1, custom_sections),
    JS_CFUNC_DEF("instantiate", 2, instantiate),
    JS_CFUNC_DEF("exported", 2, exported),
    JS_CFUNC_DEF("newMemory", 2, new_memory),
    JS_CFUNC_DEF("memoryBuffer", 1, memory_buffer),
    JS_CFUNC_DEF("growMemory", 2, grow_memory),
    JS_CFUNC_DEF("newTable", 4, new_table),
    JS_CFUNC_DEF("tableSize", 1, table_size),
    JS_CFUNC_DEF("elementType", 1, element_type),
    JS_CFUNC_DEF("getElement", 2, get_element),
    JS_CFUNC_DEF("setElement", 3, set_element),
    JS_CFUNC_DEF("growTable", 3, grow_table),
    JS_CFUNC_DEF("newGlobal", 3, new_global),
    JS_CFUNC_DEF("getGlobal", 1, get_global),
    JS_CFUNC_DEF("setGlobal", 2, set_global),
};

JSValue EXPORT(new_wasm_natives)(JSContext *ctx) {
    if (!wasm_classes[0])
        wasm_register_classes(JS_GetRuntime(ctx));
    JSValue natives = JS_NewObject(ctx);
    JS_SetPropertyFunctionList(ctx, natives, NATIVES, sizeof(NATIVES) / sizeof(*NATIVES));
    return natives;
}
