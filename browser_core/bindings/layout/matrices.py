"""https://drafts.fxtf.org/geometry/#dommatrix-parse"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.cascade.style import EMPTY_CASCADE, Environment, Inherited
from browser_core.css.values.computing import COMPUTERS
from browser_core.css.values.specified import expand
from browser_core.dom.exceptions import DOMException
from browser_core.layout.matrices import IDENTITY, Matrix, multiplied


@op
def parse_transform_list(window: PageHost, text: str) -> Matrix:
    """Flattened to the plane."""
    refusal = DOMException("SyntaxError", "The text is not a list of absolute transforms.")
    specified = dict(expand("transform", text or "none") or ()).get("transform", "")
    if specified == "none":
        return IDENTITY
    if "(" not in specified or any(name in specified.lower() for name in ("var(", "env(")):
        raise refusal
    context = Inherited(EMPTY_CASCADE, None, Environment(window.viewport))
    matrix = IDENTITY
    for step in COMPUTERS["transform"](specified, context):
        if not (isinstance(step.x, float) and isinstance(step.y, float)):
            raise refusal
        matrix = multiplied(matrix, (step.a, step.b, step.c, step.d, step.x, step.y))
    return matrix
