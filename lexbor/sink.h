/* Stands in for Lexbor's DOM: it lists the steps that tree construction takes, for Python to take.
 *
 * The build compiles Lexbor's tree construction with its five DOM calls renamed to the `sink_`
 * functions of sink.c. So Lexbor's elements know their parents and have no children, and its nodes
 * are freed soon after they have been told of. __init__.pyi describes the steps.
 */

#pragma once

#include "tokens.h"

/* As in Chromium, deeper elements become siblings. */
#define MAX_DEPTH 512

#define EACH_STEP(X) \
    X(TEXT) X(ELEMENT) X(FOREIGN_ELEMENT) X(COMMENT) X(INSTRUCTION) X(DOCTYPE) X(ADD_ATTRIBUTES) \
    X(CLONE) X(MOVE) X(WRAP_CHILDREN) X(REMOVE) X(ASSOCIATE) X(SCRIPT_END)

#define AS_ENUMERATOR(name) STEP_##name,
typedef enum { EACH_STEP(AS_ENUMERATOR) } Step;

/* It is the `user` of Lexbor's document. A failure leaves Python's exception set. */
typedef struct {
    lxb_html_tree_t *tree;
    PyObject *steps;
    PyObject *shared_strings;
    long element_count;
    lxb_dom_node_t *newest_element;
    lxb_dom_node_t *unfreed_elements; /* A list, by their `next`. */
    /* Adjacent text is gathered into one step. */
    lexbor_str_t text;
    long text_place;
} Sink;

void sink_add_attributes(Sink *sink, lxb_dom_node_t *element, lxb_dom_attr_t *first);
void sink_end_script(Sink *sink, lxb_dom_node_t *script);

/* Frees the elements that no later token can refer to. */
void sink_sweep(Sink *sink);

/* The steps since the last call. */
PyObject *sink_take_steps(Sink *sink);
