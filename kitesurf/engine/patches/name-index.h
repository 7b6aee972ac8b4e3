/* A hash index over one of the compiler's lists of variables. Part of quickjs.c.
 *
 * The lists only grow, so the index catches up with its list whenever it is asked. */

#ifndef JS_NAME_INDEX_MIN
#define JS_NAME_INDEX_MIN 32 /* A shorter list is quicker to search. */
#endif

enum {
    JS_NAME_ABSENT = -1,
    JS_NAME_UNKNOWN = -2, /* There is no index: the list is short, or memory is. */
};

typedef struct JSNameIndex {
    int *slots; /* Each is a position in the list, or JS_NAME_ABSENT. */
    int size;   /* A power of two. */
    int count;  /* How much of the list has been entered. */
} JSNameIndex;

/* An array of structures that have a `var_name`. */
typedef struct JSNameList {
    const char *items;
    int count;
    size_t item_size, name_offset;
    /* If set, a name has an entry for each scope: its last there. Otherwise it has its first. */
    size_t scope_offset;
} JSNameList;

#define JS_NAME_LIST(array, count, type) \
    ((JSNameList){(const char *)(array), count, sizeof(type), offsetof(type, var_name), 0})

static inline JSAtom js_name_list_name(JSNameList list, int position) {
    return *(const JSAtom *)(list.items + position * list.item_size + list.name_offset);
}

static inline int js_name_list_scope(JSNameList list, int position) {
    const char *item = list.items + position * list.item_size;
    return list.scope_offset ? *(const int *)(item + list.scope_offset) : 0;
}

static inline int *js_name_index_slot(JSNameIndex *index, JSNameList list, JSAtom name, int scope) {
    for (uint32_t hash = hash32(name + 0x9e3779b1u * scope);; hash++) {
        int *slot = &index->slots[hash & (index->size - 1)];
        if (*slot == JS_NAME_ABSENT ||
            (js_name_list_name(list, *slot) == name && js_name_list_scope(list, *slot) == scope))
            return slot;
    }
}

static void js_name_index_free(JSRuntime *rt, JSNameIndex *index) {
    js_free_rt(rt, index->slots);
    *index = (JSNameIndex){0};
}

static bool js_name_index_update(JSRuntime *rt, JSNameIndex *index, JSNameList list) {
    if (2 * list.count >= index->size) {
        int size = 4 << (32 - clz32(list.count | 1));
        js_name_index_free(rt, index);
        if (!(index->slots = js_malloc_rt(rt, size * sizeof(int))))
            return false;
        index->size = size;
        for (int i = 0; i < size; i++)
            index->slots[i] = JS_NAME_ABSENT;
    }
    for (; index->count < list.count; index->count++) {
        JSAtom name = js_name_list_name(list, index->count);
        int *slot = js_name_index_slot(index, list, name, js_name_list_scope(list, index->count));
        if (*slot == JS_NAME_ABSENT || list.scope_offset)
            *slot = index->count;
    }
    return true;
}

static inline int js_name_index_find(JSRuntime *rt, JSNameIndex *index, JSNameList list,
                                     JSAtom name, int scope) {
    if (list.count < JS_NAME_INDEX_MIN || !js_name_index_update(rt, index, list))
        return JS_NAME_UNKNOWN;
    return *js_name_index_slot(index, list, name, scope);
}

/* How many items at the start of the list are known not to have the name. */
static inline int js_name_index_skip(JSRuntime *rt, JSNameIndex *index, JSNameList list,
                                     JSAtom name) {
    int position = js_name_index_find(rt, index, list, name, 0);
    return position == JS_NAME_ABSENT ? list.count : max_int(position, 0);
}
