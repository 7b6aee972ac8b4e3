"""Describes ops and hooks to TypeScript, so that it can check the guest's side of each call."""

import json
import types
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

from browser_core.bindings.ops import Op, is_node, is_union

_PLAIN = {str: "string", bool: "boolean", int: "number", float: "number", types.NoneType: "null"}


def declare_ops(ops: Sequence[Op]) -> str:
    lines = []
    for op in ops:
        parameters = (
            f"{name}_: {_type(annotation, argument=True)}"
            for name, annotation in op.parameters.items()
        )
        result = "void" if op.result is types.NoneType else _type(op.result, argument=False)
        lines.append(f"  {op.name}({', '.join(parameters)}): {result};\n")
    return f"interface Ops {{\n{''.join(lines)}}}"


def declare_hooks(hooks: Mapping[str, Callable[..., object]]) -> str:
    lines = []
    for name, function in sorted(hooks.items()):
        hints = get_type_hints(function)
        returned = hints.pop("return")
        parameters = (
            f"{parameter}_: {_type(annotation, argument=False)}"
            for parameter, annotation in list(hints.items())[1:]
        )
        result = "unknown" if returned is types.NoneType else _type(returned, argument=True)
        lines.append(f"  {name}: ({', '.join(parameters)}) => {result};\n")
    return f"interface Hooks {{\n{''.join(lines)}}}"


def _type(annotation: Any, *, argument: bool) -> str:
    origin = get_origin(annotation)
    if origin is Literal:
        return " | ".join(json.dumps(value) for value in get_args(annotation))
    members = [_type(each, argument=argument) for each in get_args(annotation) if each is not ...]
    if is_union(annotation):
        return " | ".join(members)
    if origin is tuple and get_args(annotation)[-1] is not ...:
        return f"[{', '.join(members)}]"
    if origin in (list, tuple, Sequence):
        return f"{'readonly ' if argument else ''}({members[0]})[]".join("()")
    if origin is dict:
        return f"Record<string, {members[1]}>"
    if is_node(annotation):
        return "number"
    if annotation is bytes:
        return "ArrayBufferLike | ArrayBufferView" if argument else "ArrayBuffer"
    if annotation is types.NoneType and argument:
        return "null | undefined"
    return _PLAIN.get(annotation, "any")
