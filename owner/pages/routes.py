"""The paths of the owner's pages, below the dashboard."""

from oauth.paths import DASHBOARD

SIGN_OUT = f"{DASHBOARD}/sign-out"
REVOKE = f"{DASHBOARD}/revoke"
LOGIN_CLIENTS = f"{DASHBOARD}/login-clients"
REMOVE_LOGIN = f"{DASHBOARD}/remove-login"
KEEP_IMPORT = f"{DASHBOARD}/keep-import"
SIGN_IN_TO_SITE = f"{DASHBOARD}/sign-in-to-site"
CLOSE = f"{DASHBOARD}/close"
WATCH = f"{DASHBOARD}/watch"
LOOK = f"{DASHBOARD}/look"
FINISH = f"{DASHBOARD}/finish"
