/* `lexbor.start_tags`: looks through markup without building a tree. */

#include "module.h"
#include "tokens.h"

typedef struct {
    PyObject *names;
    PyObject *found;
    int is_prescan;
    size_t open_templates;
} Scan;

static PyObject *attributes_of(lxb_html_token_t *token)
{
    PyObject *attributes = PyDict_New();
    for (lxb_html_token_attr_t *each = token->attr_first; each && attributes; each = each->next) {
        size_t length;
        const lxb_char_t *name = lxb_html_token_attr_name(each, &length);
        if (!add_attribute(attributes, decode_name(name, length), decode(each->value, each->value_size)))
            Py_CLEAR(attributes);
    }
    return attributes;
}

static void keep_if_wanted(Scan *scan, lxb_html_token_t *token)
{
    PyObject *name = tag_name(token->tag_id);
    if (name && PySequence_Contains(scan->names, name) == 1) {
        drop_excess_attributes(token);
        PyObject *tag = Py_BuildValue("ON", name, attributes_of(token));
        if (tag)
            PyList_Append(scan->found, tag);
        Py_XDECREF(tag);
    }
    Py_XDECREF(name);
}

static lxb_html_token_t *on_token(lxb_html_tokenizer_t *tokenizer, lxb_html_token_t *token, void *user)
{
    Scan *scan = user;
    bool is_template = token->tag_id == LXB_TAG_TEMPLATE;
    if (token->type & LXB_HTML_TOKEN_TYPE_CLOSE) {
        scan->open_templates -= is_template && scan->open_templates;
    } else if (token->tag_id >= LXB_TAG_A) {
        if (!scan->open_templates)
            keep_if_wanted(scan, token);
        if (!scan->is_prescan) {
            scan->open_templates += is_template;
            lxb_html_tokenizer_set_state_by_tag(tokenizer, true, token->tag_id, LXB_NS_HTML);
        }
    }
    forget_token(tokenizer);
    lexbor_mraw_clean(tokenizer->attrs_mraw);
    return PyErr_Occurred() ? NULL : token;
}

PyObject *start_tags(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const lxb_char_t *markup;
    Py_ssize_t length, start;
    Scan scan = { 0 };
    if (!PyArg_ParseTuple(arguments, "y#nOp", &markup, &length, &start, &scan.names, &scan.is_prescan))
        return NULL;
    if (start < 0 || start > length)
        return PyErr_Format(PyExc_IndexError, "The start is outside the markup.");

    scan.found = PyList_New(0);
    lxb_html_tokenizer_t *tokenizer = lxb_html_tokenizer_create();
    bool is_ready = scan.found && lxb_html_tokenizer_init(tokenizer) == LXB_STATUS_OK;
    if (is_ready) {
        prepare_tokenizer(tokenizer);
        lxb_html_tokenizer_callback_token_done_set(tokenizer, on_token, &scan);
    }
    if (!is_ready || lxb_html_tokenizer_begin(tokenizer)
        || lxb_html_tokenizer_chunk(tokenizer, markup + start, length - start))
        Py_CLEAR(scan.found);
    lxb_html_tokenizer_destroy(tokenizer);
    return scan.found || PyErr_Occurred() ? scan.found : PyErr_NoMemory();
}
