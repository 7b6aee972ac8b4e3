#include "tokens.h"

PyObject *decode(const lxb_char_t *data, size_t length)
{
    return PyUnicode_DecodeUTF8(length ? (const char *)data : "", length, "surrogatepass");
}

PyObject *decode_name(const lxb_char_t *data, size_t length)
{
    PyObject *name = decode(data, length);
    if (name)
        PyUnicode_InternInPlace(&name);
    return name;
}

PyObject *decode_shared(PyObject *shared, const lxb_char_t *data, size_t length)
{
    PyObject *string = decode(data, length);
    if (!string)
        return NULL;
    PyObject *earlier = PyDict_GetItemWithError(shared, string);
    if (earlier) {
        Py_DECREF(string);
        return Py_NewRef(earlier);
    }
    if (PyDict_SetItem(shared, string, string) < 0)
        Py_CLEAR(string);
    return string;
}

PyObject *tag_name(lxb_tag_id_t tag)
{
    static PyObject *known[LXB_TAG__LAST_ENTRY];
    bool is_known = tag < LXB_TAG__LAST_ENTRY;
    if (is_known && known[tag])
        return Py_NewRef(known[tag]);

    size_t length;
    const lxb_char_t *data = lxb_tag_name_by_id(tag, &length);
    PyObject *name = decode_name(data, length);
    if (is_known)
        known[tag] = Py_XNewRef(name);
    return name;
}

bool add_attribute(PyObject *attributes, PyObject *key, PyObject *value)
{
    bool added = key && value
        && (PyDict_Contains(attributes, key) == 1 || PyDict_SetItem(attributes, key, value) == 0);
    Py_XDECREF(key);
    Py_XDECREF(value);
    return added;
}

void prepare_tokenizer(lxb_html_tokenizer_t *tokenizer)
{
    /* Duplicates are dropped later, once the number of attributes is bounded. */
    tokenizer->opt |= LXB_HTML_TOKENIZER_OPT_ATTR_KEEP_DUPLICATE;
}

void drop_excess_attributes(lxb_html_token_t *token)
{
    size_t count = 0;
    for (lxb_html_token_attr_t *each = token->attr_first; each; each = each->next) {
        if (++count == MAX_ATTRIBUTES) {
            each->next = NULL;
            token->attr_last = each;
        }
    }
}

void forget_token(lxb_html_tokenizer_t *tokenizer)
{
    lexbor_array_obj_clean(tokenizer->parse_errors);
    lexbor_dobject_clean(tokenizer->dobj_token_attr);
}
