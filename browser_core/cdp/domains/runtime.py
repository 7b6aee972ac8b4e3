"""https://chromedevtools.github.io/devtools-protocol/tot/Runtime/"""

from browser_core.cdp.attachments import Json
from browser_core.cdp.contexts import Context
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, Outcome, method, switchable
from browser_core.cdp.page_target import PageTarget, WorkerTarget

switchable("Runtime")


@method("Runtime.enable")
def enable(command: Command) -> None:
    attachment, frames = command.attachment, command.target.frames
    if "Runtime" in attachment.enabled:
        return
    attachment.enabled.add("Runtime")
    if isinstance(attachment.target, WorkerTarget):
        context = command.context(None)
        ids = {"id": context.id, "uniqueId": str(context.id)}
        about = ids | {"origin": context.scope.origin, "name": ""}
        attachment.emit("Runtime.executionContextCreated", context=about)
        attachment.emit("Inspector.workerScriptLoaded")
        return
    for shown in frames.shown.values():
        for world in sorted(shown.worlds):
            about = frames.describe_context(shown, world)
            attachment.emit("Runtime.executionContextCreated", context=about)


@method("Runtime.runIfWaitingForDebugger")
def run_if_waiting_for_debugger(command: Command) -> None:
    if isinstance(target := command.attachment.target, PageTarget):
        target.is_paused = False


def _ready(context: Context, source: str, user_gesture: bool) -> Context:
    if context.scope.start_realm():
        context.scope.prepare_for(source)
    if user_gesture:
        context.scope.notify_activation()
    return context


@method("Runtime.evaluate", access="anyone")
def evaluate(
    command: Command,
    expression: str,
    context_id: int | None = None,
    object_group: str = "",
    return_by_value: bool = False,
    await_promise: bool = False,
    user_gesture: bool = False,
) -> Outcome:
    return command.target.contexts.ask(
        _ready(command.context(context_id), expression, user_gesture),
        "evaluate",
        expression=expression,
        objectGroup=object_group,
        returnByValue=return_by_value,
        awaitPromise=await_promise,
    )


@method("Runtime.callFunctionOn", access="anyone")
def call_function_on(
    command: Command,
    function_declaration: str,
    object_id: str | None = None,
    execution_context_id: int | None = None,
    arguments: tuple[Json, ...] = (),
    object_group: str | None = None,
    return_by_value: bool = False,
    await_promise: bool = False,
    user_gesture: bool = False,
) -> Outcome:
    contexts = command.target.contexts
    context = contexts.of_object(object_id) if object_id else command.context(execution_context_id)
    if any(
        contexts.of_object(str(each["objectId"])) != context
        for each in arguments
        if "objectId" in each
    ):
        raise ProtocolError("Argument should belong to the same JavaScript world as target object")
    return contexts.ask(
        _ready(context, function_declaration, user_gesture),
        "callFunctionOn",
        functionDeclaration=function_declaration,
        objectId=object_id,
        arguments=arguments,
        objectGroup=object_group,
        returnByValue=return_by_value,
        awaitPromise=await_promise,
    )


def _ask_about(command: Command, object_id: str, question: str, **params: object) -> Outcome:
    contexts = command.target.contexts
    return contexts.ask(contexts.of_object(object_id), question, objectId=object_id, **params)


@method("Runtime.awaitPromise", access="anyone")
def await_promise(
    command: Command, promise_object_id: str, return_by_value: bool = False
) -> Outcome:
    how = {"awaitPromise": True, "returnByValue": return_by_value}
    return _ask_about(command, promise_object_id, "awaitPromise", **how)


@method("Runtime.getProperties", access="anyone")
def get_properties(command: Command, object_id: str, own_properties: bool = False) -> Outcome:
    return _ask_about(command, object_id, "getProperties", ownProperties=own_properties)


@method("Runtime.releaseObject", access="anyone")
def release_object(command: Command, object_id: str) -> None:
    contexts = command.target.contexts
    contexts.ask_now(contexts.of_object(object_id), "releaseObject", objectId=object_id)


@method("Runtime.releaseObjectGroup", access="anyone")
def release_object_group(command: Command, object_group: str) -> None:
    contexts = command.target.contexts
    for scope in contexts.scopes():
        if scope.realm is not None:
            contexts.ask_now(Context(scope), "releaseObjectGroup", objectGroup=object_group)


@method("Runtime.addBinding")
def add_binding(
    command: Command,
    name: str,
    execution_context_id: int | None = None,
    execution_context_name: str | None = None,
) -> None:
    target = command.target
    if execution_context_id is not None or isinstance(command.attachment.target, WorkerTarget):
        target.contexts.ask_now(command.context(execution_context_id), "addBinding", name=name)
        return
    is_for_all = execution_context_name is None
    world = None if is_for_all else target.contexts.world_named(execution_context_name or "")
    target.bindings[name] = world
    for shown in target.frames.shown.values():
        for each in shown.worlds:
            target.install_bindings(Context(shown.window, each))


@method("Runtime.removeBinding")
def remove_binding(command: Command, name: str) -> None:
    command.target.bindings.pop(name, None)
