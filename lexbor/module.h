#pragma once

#include <Python.h>

extern PyType_Spec parser_spec;

PyObject *start_tags(PyObject *module, PyObject *arguments);
