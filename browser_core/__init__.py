"""The browser. It imports nothing from Workers or Pyodide: see `ports`."""
