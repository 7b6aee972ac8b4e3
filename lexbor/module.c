#include "module.h"

#include "sink.h"

static PyMethodDef functions[] = { { "start_tags", start_tags, METH_VARARGS, NULL }, { 0 } };

static PyModuleDef definition = { .m_base = PyModuleDef_HEAD_INIT, "lexbor", NULL, -1, functions };

#define ADD_STEP(name) && PyModule_AddIntConstant(module, #name, STEP_##name) == 0

__attribute__((visibility("default"))) PyObject *PyInit_lexbor(void)
{
    PyObject *module = PyModule_Create(&definition);
    PyObject *parser = PyType_FromSpec(&parser_spec);
    if (!(module && parser && PyModule_AddObjectRef(module, "Parser", parser) == 0 EACH_STEP(ADD_STEP)))
        Py_CLEAR(module);
    Py_XDECREF(parser);
    return module;
}
