/* Functions that are compiled when they are first called. Part of quickjs.c.
 *
 * 1. A function is parsed as usual, so that its early errors are reported. Then all that the parser
 *    made is exchanged for a *summary*, which lists the names that it uses and does not declare.
 * 2. When its parent is compiled, those names are resolved. That gives a *stub*: an object with the
 *    function's real closure variables and no code. Closures are made from it as from any other.
 * 3. The first call parses it again, under a stand-in parent that has just those variables.
 *
 * The summaries of its long inner functions have been kept, so that parse skips them. */

#ifndef JS_LAZY_MIN_LENGTH
#define JS_LAZY_MIN_LENGTH 48   /* The code of a shorter function is no larger than its stub. */
#define JS_LAZY_SKIP_LENGTH 200 /* A shorter function is parsed again rather than remembered. */
#endif

typedef struct JSFunctionSummary {
    struct JSFunctionSummary *next; /* In its bucket of JSSourceText.summaries. */
    uint32_t params_offset;
    JSTextPos end;
    uint32_t name_count;
    uint16_t defined_arg_count;
    bool is_strict_mode : 1;
    bool has_simple_parameter_list : 1;
    bool uses_home_object : 1;
    bool is_kept : 1; /* Whether the text owns it, rather than a JSFunctionDef. */
    JSAtom names[];
} JSFunctionSummary;

typedef struct JSFunctionStub {
    JSFunctionBytecode function;
    JSValue compiled; /* The whole of its constant pool, where the collector sees it. */
    JSTextPos params_pos;
    JSParseFunctionEnum func_type;
    JSClosureVar closure_var[];
} JSFunctionStub;

static JSValue js_create_function(JSContext *ctx, JSFunctionDef *fd);
static void js_parse_init(JSContext *ctx, JSParseState *s, const char *input, size_t input_len,
                          const char *filename, int line);

static JSTextPos js_text_pos(JSParseState *s, const uint8_t *ptr, int line_num) {
    const uint8_t *start = s->buf_start;
    return (JSTextPos){ptr - start, line_num, s->line_start - start, s->eol - start};
}

static __exception int js_text_seek(JSParseState *s, JSTextPos pos) {
    s->mark = s->buf_ptr = s->buf_start + pos.offset;
    s->token.line_num = s->line_num = pos.line_num;
    s->line_start = s->buf_start + pos.line_start;
    s->eol = s->buf_start + pos.eol;
    return next_token(s);
}

/* Bundlers write `(function` and `!function` for one that is called where it stands. */
static bool js_seems_to_run_at_once(JSParseState *s, JSFunctionDef *fd, const uint8_t *start) {
    if (JS_LAZY_MIN_LENGTH == 0 || !fd->parent->runs_at_once || start == s->buf_start)
        return false;
    if (start[-1] != '(')
        return start[-1] == '!';
    bool is_argument =
        start - 1 > s->buf_start && (lre_js_is_ident_next(start[-2]) || start[-2] == ')');
    return !is_argument;
}

/* The table of kept summaries */

static size_t js_summary_bucket_count(JSSourceText *text) {
    return text->len / 1024 + 1;
}

static JSFunctionSummary **js_summary_link(JSSourceText *text, uint32_t params_offset) {
    JSFunctionSummary **link = &text->summaries[params_offset / 1024];
    while (*link && (*link)->params_offset != params_offset)
        link = &(*link)->next;
    return link;
}

static void js_free_summary(JSRuntime *rt, JSFunctionSummary *summary) {
    for (uint32_t i = 0; i < summary->name_count; i++)
        JS_FreeAtomRT(rt, summary->names[i]);
    js_free_rt(rt, summary);
}

static void js_free_summaries(JSRuntime *rt, JSSourceText *text) {
    for (size_t i = 0; text->summaries && i < js_summary_bucket_count(text); i++) {
        for (JSFunctionSummary *summary = text->summaries[i], *next; summary; summary = next) {
            next = summary->next;
            js_free_summary(rt, summary);
        }
    }
    js_free_rt(rt, text->summaries);
}

static void js_release_summary(JSFunctionDef *fd) {
    if (fd->summary && !fd->summary->is_kept)
        js_free_summary(fd->ctx->rt, fd->summary);
}

/* Without memory for the table, the function is only parsed once more. */
static void js_keep_summary(JSRuntime *rt, JSSourceText *text, JSFunctionSummary *summary) {
    if (!text->summaries)
        text->summaries = js_calloc_rt(rt, js_summary_bucket_count(text), sizeof(summary));
    if (!text->summaries)
        return;
    JSFunctionSummary **link = js_summary_link(text, summary->params_offset);
    if (!*link) {
        *link = summary;
        summary->is_kept = true;
    }
}

static void js_stop_keeping_summary(JSSourceText *text, JSFunctionSummary *summary) {
    if (summary->is_kept)
        *js_summary_link(text, summary->params_offset) = summary->next;
    summary->is_kept = false;
}

/* Gives a function whose parse is about to start the summary of an earlier one, if it was kept. */
static bool js_recall_summary(JSParseState *s, JSFunctionDef *fd, const uint8_t *start) {
    if (!s->text->summaries || !(fd->summary = *js_summary_link(s->text, fd->params_pos.offset)))
        return false;
    fd->is_strict_mode = fd->summary->is_strict_mode;
    fd->has_simple_parameter_list = fd->summary->has_simple_parameter_list;
    fd->defined_arg_count = fd->summary->defined_arg_count;
    js_set_function_source(s, fd, start, s->buf_start + fd->summary->end.offset);
    return true;
}

/* Step 1: summaries */

typedef struct JSFreeName {
    JSAtom var_name;
} JSFreeName;

typedef struct JSFreeNames {
    JSFreeName *names;
    int count, size;
    JSNameIndex index;
    bool uses_home_object;
    bool has_eval_call; /* Then any name may be used. */
} JSFreeNames;

static void js_free_free_names(JSContext *ctx, JSFreeNames *found) {
    js_free(ctx, found->names);
    js_name_index_free(ctx->rt, &found->index);
}

/* Whether resolve_scope_var() would find the name in this function. */
static bool js_function_declares(JSFunctionDef *fd, JSAtom name, int scope_level) {
    if (name == JS_ATOM_this || name == JS_ATOM_home_object || name == JS_ATOM_new_target ||
        name == JS_ATOM_this_active_func)
        return fd->has_this_binding;
    if ((name == JS_ATOM_arguments && fd->has_arguments_binding) ||
        (name == fd->func_name && fd->is_func_expr))
        return true;
    int idx = skip_scoped_vars(fd, fd->scopes[scope_level].first, scope_level, name);
    for (; idx >= 0; idx = fd->vars[idx].scope_next) {
        if (fd->vars[idx].var_name == name)
            return true;
    }
    return idx != ARG_SCOPE_END && find_var(fd->ctx, fd, name) >= 0;
}

static __exception int js_note_name(JSFunctionDef *fd, JSFreeNames *found, JSAtom name,
                                    int scope_level) {
    found->uses_home_object |= name == JS_ATOM_home_object && fd->has_this_binding;
    if (js_function_declares(fd, name, scope_level))
        return 0;
    JSNameList list = JS_NAME_LIST(found->names, found->count, JSFreeName);
    for (int i = js_name_index_skip(fd->ctx->rt, &found->index, list, name); i < list.count; i++) {
        if (found->names[i].var_name == name)
            return 0;
    }
    if (js_resize_array(fd->ctx, (void **)&found->names, sizeof(JSFreeName), &found->size,
                        found->count + 1))
        return -1;
    found->names[found->count++].var_name = name;
    return 0;
}

static __exception int js_find_free_names(JSFunctionDef *fd, JSFreeNames *found);

static __exception int js_note_names_of_child(JSFunctionDef *child, JSFreeNames *found) {
    JSFunctionDef *fd = child->parent;
    int error = 0;
    if (child->summary) {
        for (uint32_t i = 0; !error && i < child->summary->name_count; i++)
            error = js_note_name(fd, found, child->summary->names[i], child->parent_scope_level);
        return error;
    }
    JSFreeNames inner = {0};
    error = js_find_free_names(child, &inner);
    for (int i = 0; !error && i < inner.count; i++)
        error = js_note_name(fd, found, inner.names[i].var_name, child->parent_scope_level);
    found->has_eval_call |= inner.has_eval_call;
    js_free_free_names(fd->ctx, &inner);
    return error;
}

static __exception int js_find_free_names(JSFunctionDef *fd, JSFreeNames *found) {
    struct list_head *el;
    if (dbuf_error(&fd->byte_code)) {
        JS_ThrowOutOfMemory(fd->ctx);
        return -1;
    }
    found->has_eval_call = fd->has_eval_call;
    js_link_scopes(fd);
    list_for_each(el, &fd->child_list) {
        if (found->has_eval_call)
            return 0;
        if (js_note_names_of_child(list_entry(el, JSFunctionDef, link), found))
            return -1;
    }
    const uint8_t *pc = fd->byte_code.buf, *end = pc + fd->byte_code.size;
    for (; pc < end; pc += opcode_info[*pc].size) {
        if (*pc < OP_scope_get_var_undef || *pc > OP_scope_in_private_field)
            continue;
        int scope_level = get_u16(pc + opcode_info[*pc].size - 2);
        if (js_note_name(fd, found, get_u32(pc + 1), scope_level))
            return -1;
    }
    return 0;
}

/* Leaves the definition as that of a function with no parameters, variables or code. */
static void js_discard_body(JSFunctionDef *fd) {
    JSContext *ctx = fd->ctx;
    struct list_head *el, *next;
    list_for_each_safe(el, next, &fd->child_list)
        js_free_function_def(ctx, list_entry(el, JSFunctionDef, link));
    free_bytecode_atoms(ctx->rt, fd->byte_code.buf, fd->byte_code.size, false);
    dbuf_free(&fd->byte_code);
    js_dbuf_init(ctx, &fd->byte_code);
    while (fd->cpool_count > 0)
        JS_FreeValue(ctx, fd->cpool[--fd->cpool_count]);
    while (fd->var_count > 0)
        JS_FreeAtom(ctx, fd->vars[--fd->var_count].var_name);
    while (fd->arg_count > 0)
        JS_FreeAtom(ctx, fd->args[--fd->arg_count].var_name);
    free_name_indexes(fd);
#define DISCARD(array) (js_free(ctx, fd->array), fd->array = NULL)
    DISCARD(cpool);
    DISCARD(vars);
    DISCARD(vars_htab);
    DISCARD(args);
    DISCARD(label_slots);
    if (fd->scopes != fd->def_scope_array)
        DISCARD(scopes);
#undef DISCARD
    fd->cpool_size = fd->var_size = fd->arg_size = fd->label_count = fd->label_size = 0;
    fd->scopes = fd->def_scope_array;
    fd->scopes[0].first = -1;
    fd->scope_count = 1;
}

/* `end` is zero for an arrow function with an expression as its body, which is never skipped. */
static __exception int js_summarize_function(JSFunctionDef *fd, JSTextPos end) {
    JSContext *ctx = fd->ctx;
    if (fd->summary || fd->runs_at_once || fd->source_len < JS_LAZY_MIN_LENGTH ||
        fd->func_type == JS_PARSE_FUNC_CLASS_STATIC_INIT ||
        has_with_scope(fd->parent, fd->parent_scope_level))
        return 0;
    JSFreeNames found = {0};
    int error = js_find_free_names(fd, &found);
    if (!error && !found.has_eval_call) {
        fd->summary = js_malloc(ctx, sizeof(JSFunctionSummary) + found.count * sizeof(JSAtom));
        error = fd->summary ? 0 : -1;
    }
    if (fd->summary) {
        *fd->summary = (JSFunctionSummary){
            .params_offset = fd->params_pos.offset,
            .end = end,
            .name_count = found.count,
            .defined_arg_count = fd->defined_arg_count,
            .is_strict_mode = fd->is_strict_mode,
            .has_simple_parameter_list = fd->has_simple_parameter_list,
            .uses_home_object = found.uses_home_object,
        };
        for (int i = 0; i < found.count; i++)
            fd->summary->names[i] = JS_DupAtom(ctx, found.names[i].var_name);
        if (end.offset != 0 && fd->source_len >= JS_LAZY_SKIP_LENGTH)
            js_keep_summary(ctx->rt, fd->text, fd->summary);
        js_discard_body(fd);
    }
    js_free_free_names(ctx, &found);
    return error;
}

/* Step 3: the second parse */

/* The caller frees the result's stand-in parent. */
static JSFunctionDef *js_parse_stub(JSContext *ctx, const JSFunctionStub *stub) {
    const JSFunctionBytecode *b = &stub->function;
    const char *filename = JS_AtomToCString(ctx, b->filename);
    if (!filename)
        return NULL;
    JSParseState s;
    js_parse_init(ctx, &s, b->text->data, b->text->len, filename, 1);
    s.text = b->text;
    s.is_lazy = s.is_resuming = true;
    s.is_module = b->text->is_module;
    s.allow_html_comments = !s.is_module;

    JSFunctionDef *fd = NULL, *parent = js_new_function_def(ctx, NULL, true, false, filename, 1, 1);
    if (parent) {
        /* What the real parent forbids was refused by the first parse. */
        parent->new_target_allowed = parent->arguments_allowed = true;
        parent->super_allowed = parent->super_call_allowed = true;
        parent->is_strict_mode = b->is_strict_mode;
        parent->eval_type = JS_EVAL_TYPE_INDIRECT;
        s.cur_func = parent;
        if (js_text_seek(&s, stub->params_pos) ||
            js_parse_function_decl2(&s, stub->func_type, b->func_kind, b->func_name,
                                    (const uint8_t *)b->source, b->line_num, b->col_num,
                                    JS_PARSE_EXPORT_NONE, &fd)) {
            js_free_function_def(ctx, parent);
        } else {
            fd->source_len = b->source_len; /* A constructor's source is its whole class. */
            fd->need_home_object = b->need_home_object;
        }
    }
    free_token(&s, &s.token);
    JS_FreeCString(ctx, filename);
    return fd;
}

static JSValue js_compile_with_closure(JSContext *ctx, const JSFunctionStub *stub) {
    JSFunctionDef *fd = js_parse_stub(ctx, stub);
    if (!fd)
        return JS_EXCEPTION;
    JSFunctionDef *parent = fd->parent;
    bool failed = false;
    /* The closures that exist already have their variables in this order. */
    for (int i = 0; !failed && i < stub->function.closure_var_count; i++) {
        const JSClosureVar *cv = &stub->closure_var[i];
        failed = add_closure_var(ctx, parent, JS_CLOSURE_REF, i, cv->var_name, cv->is_const,
                                 cv->is_lexical, cv->var_kind) < 0 ||
                 add_closure_var(ctx, fd, JS_CLOSURE_REF, i, cv->var_name, cv->is_const,
                                 cv->is_lexical, cv->var_kind) < 0;
    }
    JSValue compiled = failed ? JS_EXCEPTION : js_create_function(ctx, fd);
    js_free_function_def(ctx, parent);
    return compiled;
}

/* Gives a closure its code in place of its stub. */
static no_inline JSFunctionBytecode *js_compile_stub(JSObject *closure) {
    JSFunctionStub *stub = (JSFunctionStub *)closure->u.func.function_bytecode;
    JSContext *ctx = stub->function.realm;
    if (JS_IsUndefined(stub->compiled)) {
        JSValue compiled = js_compile_with_closure(ctx, stub);
        if (JS_IsException(compiled))
            return NULL;
        stub->compiled = compiled;
    }
    closure->u.func.function_bytecode = JS_VALUE_GET_PTR(js_dup(stub->compiled));
    JS_FreeValue(ctx, JS_MKPTR(JS_TAG_FUNCTION_BYTECODE, stub));
    return closure->u.func.function_bytecode;
}

/* Step 2: stubs */

/* Whether `eval` can put a variable between the function and those that it uses. */
static bool js_has_dynamic_scope(JSFunctionDef *fd) {
    while ((fd = fd->parent)) {
        if (fd->var_object_idx >= 0 || fd->arg_var_object_idx >= 0)
            return true;
    }
    return false;
}

static JSValue js_compile_in_place(JSContext *ctx, const JSFunctionStub *stub, JSFunctionDef *fd) {
    JSFunctionDef *whole = js_parse_stub(ctx, stub);
    if (!whole)
        return JS_EXCEPTION;
    list_del(&whole->link);
    js_free_function_def(ctx, whole->parent);
    whole->parent = fd->parent;
    whole->parent_scope_level = fd->parent_scope_level;
    init_list_head(&whole->link);
    return js_create_function(ctx, whole);
}

static bool js_is_private_name(JSRuntime *rt, JSAtom name) {
    return !__JS_AtomIsTaggedInt(name) && string_get(rt->atom_array[name], 0) == '#';
}

/* Adds the variable to the function's closure, unless it is global. */
static void js_capture_variable(JSContext *ctx, JSFunctionDef *fd, JSAtom name) {
    DynBuf unused;
    js_dbuf_init(ctx, &unused);
    resolve_scope_var(ctx, fd, name, 0, OP_scope_get_var, &unused, NULL, NULL, 0);
    free_bytecode_atoms(ctx->rt, unused.buf, unused.size, false);
    dbuf_free(&unused);
}

static __exception int js_capture_name(JSContext *ctx, JSFunctionDef *fd, JSAtom name) {
    js_capture_variable(ctx, fd, name);
    if (!js_is_private_name(ctx->rt, name))
        return 0;
    int idx = find_closure_var(ctx, fd, name);
    if (idx < 0) {
        JS_ThrowSyntaxErrorAtom(ctx, "undefined private field '%s'", name);
        return -1;
    }
    JSVarKindEnum kind = fd->closure_var[idx].var_kind;
    if (kind != JS_VAR_PRIVATE_SETTER && kind != JS_VAR_PRIVATE_GETTER_SETTER)
        return 0;
    JSAtom setter = get_private_setter_name(ctx, name);
    if (setter == JS_ATOM_NULL)
        return -1;
    js_capture_variable(ctx, fd, setter);
    JS_FreeAtom(ctx, setter);
    return 0;
}

/* Takes over the function's closure variables. */
static JSValue js_new_stub(JSContext *ctx, JSFunctionDef *fd) {
    JSFunctionStub *stub =
        js_mallocz(ctx, sizeof(*stub) + fd->closure_var_count * sizeof(JSClosureVar));
    if (!stub)
        return JS_EXCEPTION;
    stub->compiled = JS_UNDEFINED;
    stub->params_pos = fd->params_pos;
    stub->func_type = fd->func_type;
    for (int i = 0; i < fd->closure_var_count; i++)
        stub->closure_var[i] = fd->closure_var[i];
    stub->function = (JSFunctionBytecode){
        .is_stub = true,
        .is_strict_mode = fd->is_strict_mode,
        .has_prototype = fd->has_prototype,
        .has_simple_parameter_list = fd->has_simple_parameter_list,
        .is_derived_class_constructor = fd->is_derived_class_constructor,
        .need_home_object = fd->need_home_object || fd->summary->uses_home_object,
        .func_kind = fd->func_kind,
        .func_name = JS_DupAtom(ctx, fd->func_name),
        .defined_arg_count = fd->defined_arg_count,
        .closure_var = stub->closure_var,
        .closure_var_count = fd->closure_var_count,
        .cpool = &stub->compiled,
        .cpool_count = 1,
        .realm = JS_DupContext(ctx),
        .filename = JS_DupAtom(ctx, fd->filename),
        .line_num = fd->line_num,
        .col_num = fd->col_num,
        .source = fd->source,
        .source_len = fd->source_len,
        .text = fd->text,
    };
    fd->closure_var_count = 0;
    fd->text->ref_count++;
    JS_REF_COUNT(stub) = 1;
    add_gc_object(ctx->rt, &stub->function.header, JS_GC_OBJ_TYPE_FUNCTION_BYTECODE);
    return JS_MKPTR(JS_TAG_FUNCTION_BYTECODE, stub);
}

/* js_create_function() for a definition that has a summary. */
static JSValue js_create_stub(JSContext *ctx, JSFunctionDef *fd) {
    bool is_dynamic = js_has_dynamic_scope(fd);
    int error = 0;
    js_stop_keeping_summary(fd->text, fd->summary);
    for (uint32_t i = 0; !is_dynamic && !error && i < fd->summary->name_count; i++)
        error = js_capture_name(ctx, fd, fd->summary->names[i]);
    JSValue function = error ? JS_EXCEPTION : js_new_stub(ctx, fd);
    if (is_dynamic && !JS_IsException(function)) {
        JSValue stub = function;
        function = js_compile_in_place(ctx, JS_VALUE_GET_PTR(stub), fd);
        JS_FreeValue(ctx, stub);
    }
    js_free_function_def(ctx, fd);
    return function;
}
