"""Escaping, and the frame, style and security policy that every page shares."""

import base64
import hashlib
from html import escape

from oauth.http import Reply

_STYLE = """
:root {
  color-scheme: light dark;
  --page: #f3f6f8; --card: #fff; --text: #16232c; --muted: #53636e; --line: #d3dce2;
  --accent: #0a6488; --on-accent: #fff; --danger: #b3261e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f171c; --card: #18232a; --text: #e6edf1; --muted: #9fb0bb; --line: #33434d;
    --accent: #6cc6ea; --on-accent: #06222e; --danger: #ff9c94;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 38rem; margin: 0 auto; padding: clamp(1rem, 5vw, 2.5rem) clamp(.5rem, 3vw, 1rem);
  overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif;
}
header { margin: 0 0 1rem .25rem; font-weight: 700; }
header a { text-decoration: none; }
a { color: var(--accent); }
main {
  padding: clamp(.75rem, 4vw, 2rem); border: 1px solid var(--line); border-radius: .75rem;
  background: var(--card);
}
h1 { margin: 0 0 .75rem; font-size: 1.5rem; line-height: 1.25; }
h2 { margin: 1.75rem 0 .5rem; font-size: 1.1rem; }
h3 { margin: 1.25rem 0 0; font-size: 1rem; }
p { margin: .75rem 0; }
[hidden] { display: none !important; }
code { font: .9em ui-monospace, monospace; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .5rem 1.25rem; margin: 1rem 0; }
dt, small { color: var(--muted); }
dd { margin: 0; }
small { display: block; font-size: .875rem; }
label { display: block; margin: 1.25rem 0 .35rem; font-weight: 600; }
input, button, .button {
  padding: .55rem 1rem; border: 1px solid var(--muted); border-radius: .4rem; background: none;
  font: inherit; color: inherit;
}
input { width: 100%; }
button, .button { display: inline-block; text-align: center; text-decoration: none; }
button, summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
ul { margin: .5rem 0; padding: 0; }
li {
  display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1rem;
  padding: .75rem 0; border-bottom: 1px solid var(--line);
}
li > :first-child { flex: 1 1 14rem; }
details { margin: .75rem 0; }
summary { padding: .35rem 0; color: var(--accent); }
fieldset { min-width: 0; margin: 1rem 0; padding: 0; border: 0; }
legend { padding: 0; font-weight: 600; }
.choice { display: flex; gap: .75rem; margin: .75rem 0; font-weight: 400; }
.choice input { flex: none; width: 1.25rem; height: 1.25rem; margin: .125rem 0; }
.panel { padding: .75rem 1rem; border-radius: .4rem; background: var(--page); }
.copy { user-select: all; }
.actions { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.25rem 0 0; }
.asks { display: flex; justify-content: end; gap: .5rem; margin-left: auto; }
.halves > * { flex: 1 1 0; min-width: 0; padding-inline: .25rem; }
body:has(#screen) { max-width: 86rem; }
.address { position: sticky; top: 0; max-height: 7rem; overflow: auto; }
#screen { min-height: 8rem; overflow: auto; border: 1px solid var(--muted); }
#dialog { margin-bottom: .75rem; }
input + small { margin-top: .4rem; }
#screen img {
  display: block; max-width: 100%; max-height: 70vh; margin: auto; touch-action: pinch-zoom;
}
#screen.zoomed img { max-width: none; max-height: none; touch-action: pan-x pinch-zoom; }
@media (max-width: 30rem) {
  dl { display: block; }
  dd { margin-bottom: .75rem; }
}
.primary {
  border-color: var(--accent); background: var(--accent); color: var(--on-accent); font-weight: 600;
}
.danger { color: var(--danger); font-weight: 600; }
"""
_POLICY = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_FRAME = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title} · Kitesurf</title>
<style>{style}</style>
</head>
<body>
<header><a href="/">Kitesurf</a></header>
<main>
<h1>{title}</h1>
{content}
</main>
{script}</body>
</html>
"""


class Html(str):
    """Markup that is safe to write as it is."""


def html(template: str, **values: str) -> Html:
    """Fills a template, escaping every value that is not `Html` already."""
    escaped = {name: v if isinstance(v, Html) else escape(v) for name, v in values.items()}
    return Html(template.format_map(escaped))


def page(title: str, content: Html, *, redirects_away: bool = False, script: str = "") -> Reply:
    policy = f"{_POLICY}; style-src {_hash_source(_STYLE)}"
    # Chromium applies `form-action` to every redirect after a post, the client's own ones too.
    if not redirects_away:
        policy += "; form-action 'self'"
    if script:
        policy += f"; script-src {_hash_source(script)}; connect-src 'self'; img-src data:"
        script = f'<script type="module">{script}</script>\n'
    body = html(_FRAME, title=title, style=Html(_STYLE), content=content, script=Html(script))
    headers = {"content-type": "text/html; charset=utf-8", "content-security-policy": policy}
    return Reply(200, str(body), headers)


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
