#include "sink.h"

#include "lexbor/dom/dom.h"
#include "lexbor/html/tree/active_formatting.h"

#define LONGEST_SHARED_TEXT 24

static Sink *sink_of(lxb_dom_node_t *node)
{
    return node->owner_document->user;
}

/* 0 for the root, and for an element that has yet to be told of. */
static long number_of(lxb_dom_node_t *node)
{
    return (long)(intptr_t)node->user;
}

static PyObject *none(void)
{
    return Py_NewRef(Py_None);
}

/* Takes both references. */
static void append_step(Sink *sink, Step kind, long place, PyObject *first, PyObject *second)
{
    PyObject *items[] = { PyLong_FromLong(kind), PyLong_FromLong(place), first, second };
    PyObject *step = items[0] && items[1] && first && second ? PyTuple_New(4) : NULL;
    for (int i = 0; i < 4; i++) {
        if (step)
            PyTuple_SetItem(step, i, items[i]);
        else
            Py_XDECREF(items[i]);
    }
    if (step)
        PyList_Append(sink->steps, step);
    Py_XDECREF(step);
}

static void end_text(Sink *sink)
{
    size_t length = sink->text.length;
    if (!length)
        return;
    PyObject *data = length > LONGEST_SHARED_TEXT
        ? decode(sink->text.data, length)
        : decode_shared(sink->shared_strings, sink->text.data, length);
    append_step(sink, STEP_TEXT, sink->text_place, data, none());
    sink->text.length = 0;
}

static void tell(Sink *sink, Step kind, long place, PyObject *first, PyObject *second)
{
    end_text(sink);
    append_step(sink, kind, place, first, second);
}

static void tell_text(Sink *sink, long place, lxb_dom_text_t *text)
{
    lexbor_mraw_t *memory = sink->tree->document->dom_document.text;
    lexbor_str_t *data = &text->char_data.data;
    if (place != sink->text_place)
        end_text(sink);
    sink->text_place = place;
    if (!sink->text.length) {
        lexbor_str_t spare = sink->text;
        sink->text = *data;
        *data = spare;
    } else if (!lexbor_str_append(&sink->text, memory, data->data, data->length)) {
        PyErr_NoMemory();
    }
    lxb_dom_text_interface_destroy(text);
}

static PyObject *namespace_of(lxb_dom_node_t *node)
{
    size_t length;
    const lxb_char_t *data = lxb_ns_by_id(node->owner_document->ns, node->ns, &length);
    return decode_name(data, length);
}

/* As `dom.nodes.Element` has it. */
static PyObject *attribute_key(lxb_dom_attr_t *attribute)
{
    size_t length;
    const lxb_char_t *data = lxb_dom_attr_qualified_name(attribute, &length);
    PyObject *name = decode_name(data, length);
    lxb_ns_id_t ns = attribute->node.ns;
    if (!name || (ns != LXB_NS_XLINK && ns != LXB_NS_XML && ns != LXB_NS_XMLNS))
        return name;
    PyObject *namespace = namespace_of(&attribute->node);
    PyObject *key = namespace ? PyUnicode_FromFormat("%U %U", name, namespace) : NULL;
    Py_DECREF(name);
    Py_XDECREF(namespace);
    return key;
}

static PyObject *attributes_from(Sink *sink, lxb_dom_attr_t *first)
{
    PyObject *attributes = PyDict_New();
    for (lxb_dom_attr_t *each = first; each && attributes; each = each->next) {
        size_t length;
        const lxb_char_t *data = lxb_dom_attr_value(each, &length);
        PyObject *value = decode_shared(sink->shared_strings, data, length);
        if (!add_attribute(attributes, attribute_key(each), value))
            Py_CLEAR(attributes);
    }
    return attributes;
}

static PyObject *foreign_name(lxb_dom_node_t *element)
{
    const lxb_html_tag_fixname_t *cased
        = element->ns == LXB_NS_SVG ? lxb_html_tag_fixname_svg(element->local_name) : NULL;
    PyObject *name = cased && cased->name ? decode_name(cased->name, cased->len)
                                          : tag_name(element->local_name);
    return Py_BuildValue("NN", name, namespace_of(element));
}

static void tell_element(Sink *sink, Step kind, long place, lxb_dom_node_t *element)
{
    element->user = (void *)(intptr_t)++sink->element_count;
    sink->newest_element = element;
    if (lxb_html_tree_node_is(element, LXB_TAG_TEMPLATE)) {
        lxb_html_interface_template(element)->content->node.user = element->user;
    } else {
        element->next = sink->unfreed_elements;
        sink->unfreed_elements = element;
    }
    PyObject *name = kind == STEP_FOREIGN_ELEMENT ? foreign_name(element)
                                                  : tag_name(element->local_name);
    lxb_dom_attr_t *first = lxb_dom_interface_element(element)->first_attr;
    tell(sink, kind, place, name, attributes_from(sink, first));
}

static bool is_listed(lxb_dom_node_t *element)
{
    switch (element->ns == LXB_NS_HTML ? element->local_name : LXB_TAG__UNDEF) {
    case LXB_TAG_BUTTON:
    case LXB_TAG_FIELDSET:
    case LXB_TAG_INPUT:
    case LXB_TAG_OBJECT:
    case LXB_TAG_OUTPUT:
    case LXB_TAG_SELECT:
    case LXB_TAG_TEXTAREA:
        return true;
    default:
        return false;
    }
}

/* https://html.spec.whatwg.org/multipage/parsing.html#form-element-pointer */
static void tell_form_owner(Sink *sink, lxb_dom_node_t *element)
{
    lxb_dom_node_t *form = lxb_dom_interface_node(sink->tree->form);
    if (!form || !number_of(form) || !is_listed(element))
        return;
    lxb_dom_node_t *nearest = element->parent;
    while (nearest && !lxb_html_tree_node_is(nearest, LXB_TAG_FORM))
        nearest = nearest->parent;
    if (nearest != form && !lxb_html_tree_parsing_template_contents(sink->tree))
        tell(sink, STEP_ASSOCIATE, number_of(form), PyLong_FromLong(number_of(element)), none());
}

static PyObject *decode_string(lexbor_str_t *string)
{
    return decode(string->data, string->length);
}

static void tell_doctype(Sink *sink, lxb_dom_document_type_t *doctype)
{
    size_t length;
    const lxb_char_t *name = lxb_dom_document_type_name(doctype, &length);
    PyObject *parts = Py_BuildValue("NNN", decode(name, length),
        decode_string(&doctype->public_id), decode_string(&doctype->system_id));
    tell(sink, STEP_DOCTYPE, 0, parts, none());
}

static void put(lxb_dom_node_t *node, lxb_dom_node_t *parent, long place)
{
    Sink *sink = sink_of(node);
    node->parent = parent;
    if (node->type == LXB_DOM_NODE_TYPE_TEXT) {
        tell_text(sink, place, lxb_dom_interface_text(node));
    } else if (node->type == LXB_DOM_NODE_TYPE_COMMENT) {
        PyObject *data = decode_string(&lxb_dom_interface_character_data(node)->data);
        tell(sink, STEP_COMMENT, place, data, none());
    } else if (node->type == LXB_DOM_NODE_TYPE_PROCESSING_INSTRUCTION) {
        lxb_dom_processing_instruction_t *each = lxb_dom_interface_processing_instruction(node);
        PyObject *target = decode_string(&each->target);
        tell(sink, STEP_INSTRUCTION, place, target, decode_string(&each->char_data.data));
    } else if (number_of(node)) {
        tell(sink, STEP_MOVE, place, PyLong_FromLong(number_of(node)), none());
    } else {
        Step kind = node->ns == LXB_NS_HTML ? STEP_ELEMENT : STEP_FOREIGN_ELEMENT;
        tell_element(sink, kind, place, node);
        tell_form_owner(sink, node);
    }
}

void sink_insert_child(lxb_dom_node_t *parent, lxb_dom_node_t *node)
{
    bool is_too_deep = sink_of(node)->tree->open_elements->length > MAX_DEPTH;
    if (is_too_deep && node->type != LXB_DOM_NODE_TYPE_TEXT && parent->parent)
        parent = parent->parent;
    put(node, parent, number_of(parent));
}

/* Called for foster parenting alone. */
void sink_insert_before_wo_events(lxb_dom_node_t *table, lxb_dom_node_t *node)
{
    put(node, table->parent, ~number_of(table));
}

/* Called for the doctype, and twice in the adoption agency algorithm: to put an element into a new
 * one, and to append the new element that has taken the children of the furthest block.
 */
void sink_insert_child_wo_events(lxb_dom_node_t *parent, lxb_dom_node_t *node)
{
    Sink *sink = sink_of(node);
    if (node->type == LXB_DOM_NODE_TYPE_DOCUMENT_TYPE) {
        tell_doctype(sink, lxb_dom_interface_document_type(node));
    } else if (number_of(node)) {
        tell_element(sink, STEP_CLONE, 0, parent);
        put(node, parent, number_of(parent));
    } else {
        node->parent = parent;
        tell_element(sink, STEP_CLONE, 0, node);
        tell(sink, STEP_WRAP_CHILDREN, number_of(parent), PyLong_FromLong(number_of(node)), none());
    }
}

/* Called only just before the node is put elsewhere. */
void sink_remove_wo_events(lxb_dom_node_t *node)
{
    node->parent = NULL;
}

void sink_remove(lxb_dom_node_t *node)
{
    node->parent = NULL;
    tell(sink_of(node), STEP_REMOVE, number_of(node), none(), none());
}

void sink_add_attributes(Sink *sink, lxb_dom_node_t *element, lxb_dom_attr_t *first)
{
    tell(sink, STEP_ADD_ATTRIBUTES, number_of(element), attributes_from(sink, first), none());
}

void sink_end_script(Sink *sink, lxb_dom_node_t *script)
{
    tell(sink, STEP_SCRIPT_END, number_of(script), none(), none());
}

/* With no siblings to point to, `prev` can mark what is in use. */
static void mark(void *element, bool is_used)
{
    if (element == lxb_html_tree_active_formatting_marker())
        return;
    for (lxb_dom_node_t *node = element; node && !!node->prev != is_used; node = node->parent)
        node->prev = is_used ? node : NULL;
}

static void mark_all(lxb_html_tree_t *tree, bool is_used)
{
    for (size_t i = 0; i < tree->open_elements->length; i++)
        mark(tree->open_elements->list[i], is_used);
    for (size_t i = 0; i < tree->active_formatting->length; i++)
        mark(tree->active_formatting->list[i], is_used);
    mark(tree->form, is_used);
    mark(tree->document->head, is_used);
    mark(tree->document->body, is_used);
}

void sink_sweep(Sink *sink)
{
    mark_all(sink->tree, true);
    for (lxb_dom_node_t **link = &sink->unfreed_elements, *element; (element = *link);) {
        if (element->prev) {
            link = &element->next;
        } else {
            *link = element->next;
            lxb_dom_element_interface_destroy(lxb_dom_interface_element(element));
        }
    }
    mark_all(sink->tree, false);
}

PyObject *sink_take_steps(Sink *sink)
{
    end_text(sink);
    PyObject *next = PyErr_Occurred() ? NULL : PyList_New(0);
    if (!next)
        return NULL;
    PyObject *steps = sink->steps;
    sink->steps = next;
    return steps;
}
