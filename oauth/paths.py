"""The paths of the protected resource and of its authorization server."""

FILES = "/files/"
MCP = "/mcp"
CDP = "/cdp"
CDP_VERSION = "/json/version"
HOME = "/"
AUTHORIZE = "/authorize"
TOKEN = "/oauth/token"
REGISTER = "/oauth/register"
REVOKE = "/oauth/revoke"
SERVER_METADATA = "/.well-known/oauth-authorization-server"
RESOURCE_METADATA = "/.well-known/oauth-protected-resource"
DASHBOARD = "/owner"
LIVE_VIEW = f"{DASHBOARD}/live"
IMPORT = f"{DASHBOARD}/import"
LOGINS_API = f"{DASHBOARD}/api/logins"


def is_the_owners(path: str) -> bool:
    return path in (HOME, DASHBOARD) or path.startswith(f"{DASHBOARD}/")
