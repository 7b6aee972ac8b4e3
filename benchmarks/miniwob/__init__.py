"""MiniWoB++, solved by scripts that know only what the tools show."""
