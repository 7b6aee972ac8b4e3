"""Describes the Worker to workerd, in a folder that later builds leave alone.

https://github.com/cloudflare/workerd/blob/main/src/workerd/server/workerd.capnp
"""

import json
from dataclasses import dataclass
from pathlib import Path

from kitesurf import wrangler_config
from kitesurf.build import scripts
from kitesurf.build.bundle import Bundle
from kitesurf.host import image

_MAIN = Path(__file__).with_name("runtime") / "main.js"
_MAIN_OPTIONS = (
    "--format=esm",
    "--minify-whitespace",
    *(f"--external:{name}" for name in ("cloudflare:*", "node:*", "ws", "*.bin")),
)
_MODULE_KINDS = {".bin": "data", ".js": "esModule", ".txt": "text", ".wasm": "wasm"}

# The modules that JavaScript imports. Python sees the rest of the bundle, as files.
_BRIDGE = ("durable_object/bridge.js", "durable_object/guest.txt", "durable_object/quickjs.wasm")

_TEMPLATE = """
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "kitesurf", worker = (
      modules = [{modules}],
      compatibilityDate = {date},
      compatibilityFlags = [{flags}],
      bindings = [{bindings}],
      durableObjectNamespaces = [{namespaces}],
      durableObjectStorage = (localDisk = "objects"),
    )),
    (name = "objects", disk = (writable = true)),
    (name = "internet", network = (allow = ["public"], tlsOptions = (trustBrowserCas = true))),
    (name = "local", network = (
      allow = ["public", "private"], tlsOptions = (trustBrowserCas = true),
    )),
  ],
  # collector.js needs the first.
  # Inlining cost a second of start-up and 11 MiB, for no speed that we could measure.
  v8Flags = ["--expose-gc", "--no-wasm-inlining"],
  sockets = [
    (name = "http", http = (), service = "kitesurf"),
    (name = "control", http = (), service = (name = "kitesurf", entrypoint = "Control")),
  ],
);
"""


@dataclass(frozen=True)
class Config:
    path: Path
    environment: dict[str, str]
    """The values of the bindings, which are kept off the disk because some are secret."""
    bytecode: image.BytecodeCache


def write(folder: Path, bundle: Bundle, variables: dict[str, str], freeze_clock: bool) -> Config:
    bytecode = image.BytecodeCache()
    local_origins = variables.get("ALLOWED_LOCAL_ORIGINS", "").replace(",", " ").split()
    options = json.dumps({"freezeClock": freeze_clock, "localOrigins": local_origins})
    (folder / "options.json").write_text(options)

    wrangler = wrangler_config.read()
    objects = {b["name"]: b["class_name"] for b in wrangler["durable_objects"]["bindings"]}
    flags = [flag for flag in wrangler["compatibility_flags"] if flag != "python_workers"]
    bindings = [
        '(name = "HOST_OPTIONS", json = embed "options.json")',
        '(name = "HOST_LOCAL_NETWORK", service = "local")',
        *(f'(name = "{name}", durableObjectNamespace = "{cls}")' for name, cls in objects.items()),
        *(f'(name = "{name}", fromEnvironment = "KITESURF_VAR_{name}")' for name in variables),
    ]
    text = _TEMPLATE.format(
        modules=", ".join(
            f'(name = "{name}", {_MODULE_KINDS[Path(name).suffix]} = embed "{name}")'
            for name in _write_modules(folder, bundle, bytecode)
        ),
        date=json.dumps(wrangler["compatibility_date"]),
        flags=", ".join(map(json.dumps, flags)),
        bindings=", ".join(bindings),
        # The key names the folder of an object's data: changing it would lose what is stored.
        namespaces=", ".join(
            f'(className = "{cls}", uniqueKey = "{cls}", enableSql = true)'
            for cls in objects.values()
        ),
    )
    path = folder / "config.capnp"
    path.write_text(text)
    return Config(path, {f"KITESURF_VAR_{n}": value for n, value in variables.items()}, bytecode)


def _write_modules(folder: Path, bundle: Bundle, bytecode: image.BytecodeCache) -> list[str]:
    """Returns the modules' names, the main one first."""
    python_files = {name: data for name, data in bundle.files.items() if name not in _BRIDGE}
    modules = {
        "main.js": scripts.bundle(_MAIN, *_MAIN_OPTIONS),
        "image.bin": image.pack(python_files, bundle.python_modules, bytecode),
        **{name: bundle.files[name] for name in _BRIDGE},
    }
    for name, data in modules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return list(modules)
