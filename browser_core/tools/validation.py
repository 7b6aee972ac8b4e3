"""Checks a call's arguments, and words a refusal so that the next call can be right."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from browser_core.agent.wording import clip
from browser_core.errors import BrowserError
from browser_core.tools.declaration import Arguments, Tool
from browser_core.tools.schemas import COMMON_ARGUMENTS

_LISTED_PROBLEMS = 4


def validate(tool: Tool, arguments: object) -> Arguments:
    fields = {field.alias: field for field in tool.arguments.model_fields.values()}
    if arguments is None:
        arguments = {}
    if not isinstance(arguments, dict):
        raise BrowserError(f"The arguments of {tool.name} are not an object. Pass them by name.")
    # Some models spell out every optional argument, as null.
    given = {
        key: value for key, value in arguments.items() if value is not None or key not in fields
    }
    try:
        return tool.arguments.model_validate(given)
    except ValidationError as error:
        problems = dict.fromkeys(_word(problem) for problem in error.errors())
    own = [
        f"{name}{'' if field.is_required() else '?'}"
        for name, field in fields.items()
        if name not in COMMON_ARGUMENTS
    ]
    raise BrowserError(
        f"Bad arguments: {'; '.join(list(problems)[:_LISTED_PROBLEMS])}. "
        f"Call {tool.name}({', '.join(own)})."
    )


def _word(problem: ErrorDetails) -> str:
    path = clip(".".join(map(str, problem["loc"])), 80)
    if problem["type"] == "extra_forbidden":
        return f"{path} is unknown"
    if problem["type"] == "missing":
        return f"{path} is missing"
    message = problem["msg"].removeprefix("Value error, ")
    if message.startswith(("Input ", "String ", "List ", "Dictionary ")):
        return f"{path} {message.partition(' ')[2]}"
    return f"{path}: {message}" if path else message
