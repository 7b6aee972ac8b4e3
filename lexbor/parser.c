/* `lexbor.Parser`: Lexbor's chunk parser, made to stop where a script has to run. */

#include "module.h"
#include "sink.h"

#include "lexbor/html/tokenizer/state.h"

/* Lexbor exports this, but has it in no header. */
lxb_status_t lxb_html_parse_chunk_prepare(lxb_html_parser_t *parser, lxb_html_document_t *document);

/* Python gets to count its work and its nodes this often. */
#define RUN_LENGTH 2048

/* A tag may search all the open elements. */
#define MAX_OPEN_ELEMENTS (2 * MAX_DEPTH)

typedef struct {
    PyObject_HEAD
    lxb_html_parser_t *parser;
    lxb_html_document_t *document; /* It owns the memory of all nodes. */
    lxb_html_tokenizer_token_f construct_tree;
    lxb_html_tokenizer_state_f data_state;
    Sink sink;
    size_t tokens_left;
    bool is_over;
} Parser;

static bool construct_tree(Parser *self, lxb_html_token_t *token)
{
    return self->construct_tree(self->parser->tkz, token, self->parser->tree) && !PyErr_Occurred();
}

static bool is_start_tag(lxb_html_token_t *token)
{
    return token->tag_id >= LXB_TAG_A && !(token->type & LXB_HTML_TOKEN_TYPE_CLOSE);
}

/* The element to which a second `html` or `body` tag would add its attributes. */
static lxb_dom_element_t *repeated_element(lxb_html_tree_t *tree, lxb_html_token_t *token)
{
    if (token->tag_id != LXB_TAG_HTML && token->tag_id != LXB_TAG_BODY)
        return NULL;
    lxb_dom_node_t *open = lexbor_array_get(tree->open_elements, token->tag_id == LXB_TAG_BODY);
    return open && open->user ? lxb_dom_interface_element(open) : NULL;
}

/* The script that a token has just ended, given the current node before it. */
static lxb_dom_node_t *ended_script(Parser *self, lxb_html_token_t *token, lxb_dom_node_t *current)
{
    if (token->tag_id != LXB_TAG_SCRIPT)
        return NULL;
    lxb_dom_node_t *node = is_start_tag(token) ? self->sink.newest_element : current;
    bool has_ended = node && node != lxb_html_tree_current_node(self->parser->tree);
    return has_ended && node->local_name == LXB_TAG_SCRIPT ? node : NULL;
}

static lxb_html_token_t *on_token(lxb_html_tokenizer_t *tokenizer, lxb_html_token_t *token, void *user)
{
    Parser *self = user;
    lxb_html_tree_t *tree = self->parser->tree;
    lxb_dom_node_t *current = lxb_html_tree_current_node(tree);
    if (is_start_tag(token) && tree->open_elements->length > MAX_OPEN_ELEMENTS) {
        lxb_html_token_t end = { .tag_id = current->local_name, .type = LXB_HTML_TOKEN_TYPE_CLOSE };
        if (!construct_tree(self, &end))
            return NULL;
    }

    lxb_dom_element_t *repeated = repeated_element(tree, token);
    lxb_dom_attr_t *last_attribute = repeated ? repeated->last_attr : NULL;
    self->sink.newest_element = NULL;
    drop_excess_attributes(token);
    if (!construct_tree(self, token))
        return NULL;
    if (repeated && repeated->last_attr != last_attribute) {
        lxb_dom_attr_t *first = last_attribute ? last_attribute->next : repeated->first_attr;
        sink_add_attributes(&self->sink, &repeated->node, first);
    }

    lxb_dom_node_t *script = ended_script(self, token, current);
    if (script)
        sink_end_script(&self->sink, script);
    if (script || PyList_Size(self->sink.steps) >= RUN_LENGTH)
        self->tokens_left = 0;
    else if (self->tokens_left)
        self->tokens_left--;
    lexbor_array_obj_clean(tree->parse_errors);
    forget_token(tokenizer);
    return token;
}

/* Lexbor holds text back until the next tag, but `document.write` must show it at once. */
static void emit_pending_text(Parser *self)
{
    lxb_html_tokenizer_t *tokenizer = self->parser->tkz;
    if (tokenizer->state != self->data_state || tokenizer->pos == tokenizer->start)
        return;
    tokenizer->token->tag_id = LXB_TAG__TEXT;
    lxb_html_tokenizer_state_set_text(tokenizer);
    if (!on_token(tokenizer, tokenizer->token, self))
        tokenizer->status = LXB_STATUS_ERROR;
    lxb_html_token_clean(tokenizer->token);
    tokenizer->pos = tokenizer->start;
}

static PyObject *take_steps(Parser *self)
{
    if (self->parser->tkz->status == LXB_STATUS_OK)
        return sink_take_steps(&self->sink);
    self->is_over = true;
    return PyErr_Occurred() ? NULL : PyErr_NoMemory();
}

static PyObject *refuse_more(void)
{
    return PyErr_Format(PyExc_ValueError, "The parse is over.");
}

static PyObject *feed(PyObject *object, PyObject *arguments)
{
    Parser *self = (Parser *)object;
    const lxb_char_t *markup;
    Py_ssize_t length, start;
    if (!PyArg_ParseTuple(arguments, "y#n", &markup, &length, &start))
        return NULL;
    if (self->is_over)
        return refuse_more();
    if (start < 0 || start > length)
        return PyErr_Format(PyExc_IndexError, "The start is outside the markup.");

    lxb_html_tokenizer_t *tokenizer = self->parser->tkz;
    const lxb_char_t *next = markup + start, *end = markup + length;
    tokenizer->last = end;
    for (self->tokens_left = RUN_LENGTH; next < end && self->tokens_left;)
        next = tokenizer->state(tokenizer, next, end);
    if (next == end && tokenizer->status == LXB_STATUS_OK)
        emit_pending_text(self);
    if (next < end)
        sink_sweep(&self->sink);
    return Py_BuildValue("Nn", take_steps(self), (Py_ssize_t)(next - markup));
}

static PyObject *end(PyObject *object, PyObject *Py_UNUSED(arguments))
{
    Parser *self = (Parser *)object;
    if (self->is_over)
        return refuse_more();
    self->is_over = true;
    lxb_html_tree_end(self->parser->tree);
    return take_steps(self);
}

static PyObject *mode(PyObject *object, PyObject *Py_UNUSED(arguments))
{
    static const char *const names[] = {
        [LXB_DOM_DOCUMENT_CMODE_NO_QUIRKS] = "no-quirks",
        [LXB_DOM_DOCUMENT_CMODE_QUIRKS] = "quirks",
        [LXB_DOM_DOCUMENT_CMODE_LIMITED_QUIRKS] = "limited-quirks",
    };
    return PyUnicode_InternFromString(names[((Parser *)object)->document->dom_document.compat_mode]);
}

/* https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm */
static bool begin_fragment(Parser *self, const char *name, const char *namespace, bool in_form)
{
    lxb_dom_document_t *document = &self->document->dom_document;
    lxb_tag_id_t tag = lxb_tag_id_by_name(document->tags, (const lxb_char_t *)name, strlen(name));
    const lxb_ns_data_t *ns
        = lxb_ns_data_by_link(document->ns, (const lxb_char_t *)namespace, strlen(namespace));
    /* An element that Lexbor does not know has no rules of its own, like a span. */
    if (lxb_html_parse_fragment_chunk_begin(self->parser, self->document,
            tag >= LXB_TAG_A ? tag : LXB_TAG_SPAN, ns ? ns->ns_id : LXB_NS_HTML))
        return false;
    if (in_form && !self->parser->tree->form)
        self->parser->tree->form = lxb_html_form_element_interface_create(self->document);
    return true;
}

static bool create(Parser *self, bool scripting, bool quirks)
{
    self->sink.steps = PyList_New(0);
    self->sink.shared_strings = PyDict_New();
    self->parser = lxb_html_parser_create();
    self->document = lxb_html_document_create();
    if (!self->sink.steps || !self->sink.shared_strings || !self->document
        || lxb_html_parser_init(self->parser))
        return false;

    lxb_dom_document_t *document = &self->document->dom_document;
    document->user = &self->sink;
    document->options = LXB_DOM_DOCUMENT_OPT_WO_EVENTS;
    document->compat_mode = quirks ? LXB_DOM_DOCUMENT_CMODE_QUIRKS : LXB_DOM_DOCUMENT_CMODE_NO_QUIRKS;
    document->scripting = self->parser->tree->scripting = scripting;
    self->sink.tree = self->parser->tree;

    lxb_html_tokenizer_t *tokenizer = self->parser->tkz;
    prepare_tokenizer(tokenizer);
    self->construct_tree = tokenizer->callback_token_done;
    lxb_html_tokenizer_callback_token_done_set(tokenizer, on_token, self);

    /* The data state is private, but this public one leads to it. */
    lxb_html_tokenizer_t probe = { .is_eof = true };
    lxb_html_tokenizer_state_data_before(&probe, NULL, NULL);
    self->data_state = probe.state;
    return true;
}

static PyObject *new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords))
{
    int scripting, in_form = false, quirks = false;
    const char *name = NULL, *namespace = "";
    if (!PyArg_ParseTuple(arguments, "p|sspp", &scripting, &name, &namespace, &in_form, &quirks))
        return NULL;
    Parser *self = (Parser *)PyType_GenericAlloc(type, 0);
    if (self && create(self, scripting, quirks)
        && (name ? begin_fragment(self, name, namespace, in_form)
                 : lxb_html_parse_chunk_prepare(self->parser, self->document) == LXB_STATUS_OK))
        return (PyObject *)self;
    Py_XDECREF((PyObject *)self);
    return PyErr_NoMemory();
}

static void dealloc(PyObject *object)
{
    Parser *self = (Parser *)object;
    PyTypeObject *type = Py_TYPE(object);
    lxb_html_parser_destroy(self->parser);
    lxb_html_document_destroy(self->document);
    Py_XDECREF(self->sink.steps);
    Py_XDECREF(self->sink.shared_strings);
    PyObject_Free(self);
    Py_DECREF((PyObject *)type);
}

static PyMethodDef methods[] = {
    { "feed", feed, METH_VARARGS, NULL },
    { "end", end, METH_NOARGS, NULL },
    { "mode", mode, METH_NOARGS, NULL },
    { 0 },
};

static PyType_Slot slots[]
    = { { Py_tp_new, new }, { Py_tp_dealloc, dealloc }, { Py_tp_methods, methods }, { 0 } };

PyType_Spec parser_spec = { "lexbor.Parser", sizeof(Parser), 0, Py_TPFLAGS_DEFAULT, slots };
