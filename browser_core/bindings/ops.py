"""The op table: every function that a page's scripts can call in Python.

An op takes the calling window and then plain values. Its annotations say how each is checked and
converted, since the guest is not trusted:

- `str`, `bool`, `int`, `float`, `bytes` and `Literal` are themselves;
- a `Node` class crosses as an id, which must name such a node in the caller's own table;
- `list`, `tuple` and `Sequence` cross as arrays, and may hold any of these but bytes;
- `X | None` also takes null and undefined.

A result may be any of those, or a `dict`; None becomes null.
"""

import json
import math
import types
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import guest_name
from browser_core.dom.nodes import Element, Node

F = TypeVar("F", bound=Callable[..., Any])
Nodes = dict[int, Node]
Converter = Callable[[Any, Nodes], Any]
ResultKind = Literal["value", "node", "json", "bytes"]

_LONG_STRING = 1024
_CHARACTERS_PER_UNIT = 32


@dataclass(frozen=True, slots=True)
class Op:
    name: str
    """As the guest calls it: `append_child` is `op.appendChild`."""
    parameters: dict[str, Any]
    result: Any
    result_kind: ResultKind
    is_reading: bool
    run: Callable[..., Any]
    """Takes the window, the caller's nodes, and the arguments as they crossed."""


_functions: dict[str, Callable[..., Any]] = {}
_readings: set[Callable[..., Any]] = set()


def op(function: F) -> F:
    name = guest_name(function)
    if name in _functions:
        raise ValueError(f"two ops are named {name}")
    _functions[name] = function
    return function


def reading(function: F) -> F:
    """An op that changes nothing which another could tell. The bridge repeats its answers until
    Python has done anything else.
    """
    _readings.add(function)
    return op(function)


def op_table() -> list[Op]:
    """The ops declared so far. An op's number is its index."""
    return [_compile(name, _functions[name]) for name in sorted(_functions)]


def _node_id(node: Node) -> int:
    return node.id


to_json = json.JSONEncoder(separators=(",", ":"), default=_node_id, check_circular=False).encode


def without_none(annotation: Any) -> Any:
    if get_origin(annotation) not in (types.UnionType, typing.Union):
        return annotation
    members = tuple(member for member in get_args(annotation) if member is not types.NoneType)
    return typing.Union[members]  # noqa: UP007


def is_node(annotation: Any) -> bool:
    members = get_args(annotation) if is_union(annotation) else (annotation,)
    return all(isinstance(member, type) and issubclass(member, Node) for member in members)


def is_union(annotation: Any) -> bool:
    return get_origin(annotation) in (types.UnionType, typing.Union)


def _refuse(expected: str) -> typing.NoReturn:
    raise DOMException("TypeError", f"The argument is not of type '{expected}'.")


def converter(annotation: Any) -> Converter:
    if (required := without_none(annotation)) != annotation:
        convert = converter(required)
        return lambda value, nodes: None if value is None else convert(value, nodes)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if is_node(annotation):
        return _node_converter(arguments or (annotation,))
    if origin is Literal:
        return lambda value, _: value if value in arguments else _refuse(repr(arguments))
    if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
        return _list_converter(converter(arguments[0]))
    if origin is tuple:
        return _tuple_converter([converter(argument) for argument in arguments])
    if origin is not None:
        return _union_converter([converter(argument) for argument in arguments])
    return _PLAIN[annotation]


def _node_converter(classes: tuple[type, ...]) -> Converter:
    def convert(value: Any, nodes: Nodes) -> Any:
        node = nodes.get(value) if type(value) is int else None
        return node if isinstance(node, classes) else _refuse(classes[0].__name__)

    return convert


def _items(value: Any) -> list[Any]:
    # The bridge sends an outermost array as JSON, whose depth it has bounded.
    items = json.loads(value.json) if hasattr(value, "json") else value
    return items if type(items) is list else _refuse("sequence")


def _list_converter(convert: Converter) -> Converter:
    return lambda value, nodes: [convert(item, nodes) for item in _items(value)]


def _tuple_converter(converters: list[Converter]) -> Converter:
    def convert(value: Any, nodes: Nodes) -> Any:
        if len(items := _items(value)) != len(converters):
            _refuse("tuple")
        return tuple(each(item, nodes) for each, item in zip(converters, items, strict=True))

    return convert


def _union_converter(converters: list[Converter]) -> Converter:
    def convert(value: Any, nodes: Nodes) -> Any:
        for each in converters[:-1]:
            try:
                return each(value, nodes)
            except DOMException:
                continue
        return converters[-1](value, nodes)

    return convert


def _integer(value: Any, _: Nodes) -> int:
    if type(value) is int:
        return value
    return int(value) if type(value) is float and math.isfinite(value) else _refuse("long")


def _string(value: Any, _: Nodes) -> str:
    if type(value) is not str:
        _refuse("string")
    work.charge(len(value) // _CHARACTERS_PER_UNIT)
    return value


def _bytes(value: Any, _: Nodes) -> bytes:
    if not hasattr(value, "byteLength"):
        _refuse("BufferSource")
    work.charge(value.byteLength // _CHARACTERS_PER_UNIT)
    return bytes(value.to_bytes())


_PLAIN: dict[type, Converter] = {
    str: _string,
    bytes: _bytes,
    bool: lambda value, _: value if type(value) is bool else _refuse("boolean"),
    int: _integer,
    float: lambda value, _: float(value) if type(value) in (int, float) else _refuse("double"),
}


def _as_it_crosses(text: str) -> str | bytes:
    """Pyodide would build any but ASCII letter by letter, at 20 bytes of the host's for each."""
    return text if text.isascii() else text.encode(errors="surrogatepass")


def _result_kind(annotation: Any) -> ResultKind:
    required = without_none(annotation)
    if is_node(required):
        return "node"
    if required is bytes:
        return "bytes"
    members = get_args(required) if is_union(required) else (required,)
    plain = (str, bool, int, float, types.NoneType)
    return "value" if all(m in plain or get_origin(m) is Literal for m in members) else "json"


def _compile(name: str, function: Callable[..., Any]) -> Op:
    """Writes the op's checks as one flat function: a render makes tens of thousands of calls."""
    hints = typing.get_type_hints(function)
    result = hints.pop("return")
    parameters = dict(list(hints.items())[1:])
    scope: dict[str, Any] = {"function": function, "to_json": to_json}
    names = [f"a{index}" for index in range(len(parameters))]
    values = []
    for argument, annotation in zip(names, parameters.values(), strict=True):
        scope[f"convert_{argument}"] = converter(annotation)
        checked = f"convert_{argument}({argument}, nodes)"
        if annotation is str:
            short = f"type({argument}) is str and len({argument}) < {_LONG_STRING}"
            checked = f"{argument} if {short} else {checked}"
        elif annotation in (Node, Element):
            scope[annotation.__name__] = annotation
            found = f"type({argument}) is int and (n := nodes.get({argument}))"
            checked = f"n if {found} and isinstance(n, {annotation.__name__}) else {checked}"
        values.append(checked)
    kind = _result_kind(result)
    returned = {"node": "None if r is None else r.id", "json": "to_json(r)"}.get(kind, "r")
    if str in (result, *get_args(result)) and kind == "value":
        scope["as_it_crosses"] = _as_it_crosses
        returned = f"as_it_crosses(r) if type(r) is str and len(r) >= {_LONG_STRING} else r"
    source = (
        f"def run(window, nodes, {''.join(f'{each}=None, ' for each in names)}*_):\n"
        f"    r = function(window, {', '.join(values)})\n"
        f"    return {returned}\n"
    )
    exec(compile(source, f"<op {name}>", "exec"), scope)
    return Op(name, parameters, result, kind, function in _readings, scope["run"])
