"""The bundled host: runs the Worker in workerd, on npm's Pyodide, with no Cloudflare account."""
