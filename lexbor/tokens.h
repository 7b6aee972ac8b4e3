/* What the parser and the scanner both do with tokens. */

#pragma once

#include <Python.h>

#include "lexbor/html/html.h"

/* Looking for duplicates among a tag's attributes is quadratic. */
#define MAX_ATTRIBUTES 1024

PyObject *decode(const lxb_char_t *data, size_t length);
PyObject *decode_name(const lxb_char_t *data, size_t length);

/* Equal strings are one object for as long as the dictionary `shared` lasts. */
PyObject *decode_shared(PyObject *shared, const lxb_char_t *data, size_t length);

PyObject *tag_name(lxb_tag_id_t tag);

/* Takes both references, either of which may be NULL after an error. The first value stays. */
bool add_attribute(PyObject *attributes, PyObject *key, PyObject *value);

void prepare_tokenizer(lxb_html_tokenizer_t *tokenizer);
void drop_excess_attributes(lxb_html_token_t *token);

/* Frees what Lexbor would otherwise keep of every token until the parse is over. */
void forget_token(lxb_html_tokenizer_t *tokenizer);
