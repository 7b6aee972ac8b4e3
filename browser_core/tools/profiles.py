"""The tool that describes the others. It is made once they are all known."""

from collections.abc import Collection

from browser_core.gaps import GAPS
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, Reply, Tool, tool


def profiles_tool(names: Collection[str]) -> Tool:
    @tool("List capabilities", read_only=True, open_world=False)
    async def tools_profiles(call: Call, arguments: Arguments) -> Reply:
        """The names of all tools, the engine, and what this browser cannot do."""
        return Reply.of(
            {
                "activeProfiles": ["core"],
                "tools": [*names, tools_profiles.name],
                "engine": "Python DOM, CSS and layout, with QuickJS",
                "excluded": list(GAPS),
                "sessionsShareWasmHeap": True,
            }
        )

    return tools_profiles
