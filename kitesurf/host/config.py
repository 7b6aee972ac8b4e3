"""Describes the Worker to workerd, in a folder that later builds leave alone.

https://github.com/cloudflare/workerd/blob/main/src/workerd/server/workerd.capnp
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from kitesurf import wrangler_config
from kitesurf.build import loader
from kitesurf.build.bundle import Bundle
from kitesurf.host import snapshot

_RUNTIME = Path(__file__).with_name("runtime")

_SERVER = """
using Workerd = import "/workerd/workerd.capnp";
const server :Workerd.Config = (
  services = [
    (name = "kitesurf", worker = (
      {fields},
      bindings = [{bindings}],
      durableObjectNamespaces = [{namespaces}],
      durableObjectStorage = (localDisk = "objects"),
      globalOutbound = (name = "host", entrypoint = "Outbound"),
    )),
    (name = "host", worker = (
      modules = [(name = "host.js", esModule = embed "host.js")],
      compatibilityDate = {date},
      bindings = [
        (name = "BROWSER", durableObjectNamespace = (
          className = "Browser", serviceName = "kitesurf",
        )),
        (name = "LOCAL_NETWORK", service = "local"),
        (name = "LOCAL_ORIGINS", json = embed "local-origins.json"),
      ],
    )),
    (name = "assets", disk = (path = {assets})),
    (name = "objects", disk = (writable = true)),
    (name = "internet", network = (allow = ["public"], tlsOptions = (trustBrowserCas = true))),
    (name = "local", network = (
      allow = ["public", "private"], tlsOptions = (trustBrowserCas = true),
    )),
  ],
  # With the first, the Worker can collect dead VMs: no memory limit makes workerd do so.
  # Inlining cost a second of start-up and 11 MiB, for no speed that we could measure.
  v8Flags = ["--expose-gc", "--no-wasm-inlining"],
  sockets = [
    (name = "http", http = (), service = "kitesurf"),
    (name = "control", http = (), service = (name = "host", entrypoint = "Control")),
  ],
);
"""


@dataclass(frozen=True)
class Config:
    arguments: list[str]
    """Those of `workerd serve`."""
    environment: dict[str, str]
    """The values of the bindings, which are kept off the disk because some are secret."""


def write(folder: Path, bundle: Bundle, variables: dict[str, str], freeze_clock: bool) -> Config:
    wrangler = wrangler_config.read()
    if freeze_clock:
        bundle = replace(bundle, files=_frozen_clock() | bundle.files)
    worker = loader.lay_out(folder, bundle.files, bundle.python_modules)
    restoring = snapshot.provide(worker, bundle)

    local_origins = variables.get("ALLOWED_LOCAL_ORIGINS", "").replace(",", " ").split()
    (folder / "local-origins.json").write_text(json.dumps(local_origins))
    (folder / "host.js").write_bytes((_RUNTIME / "host.js").read_bytes())
    objects = {b["name"]: b["class_name"] for b in wrangler["durable_objects"]["bindings"]}
    bindings = [
        '(name = "ASSETS", service = "assets")',
        *(f'(name = "{name}", durableObjectNamespace = "{cls}")' for name, cls in objects.items()),
        *(f'(name = "{name}", fromEnvironment = "KITESURF_VAR_{name}")' for name in variables),
    ]
    # The key names the folder of an object's data: changing it would lose what is stored.
    namespaces = ", ".join(
        f'(className = "{cls}", uniqueKey = "{cls}", enableSql = true)' for cls in objects.values()
    )
    server = folder / "server.capnp"
    server.write_text(
        _SERVER.format(
            assets=json.dumps(str(bundle.assets)),
            fields=worker.fields,
            date=json.dumps(wrangler["compatibility_date"]),
            bindings=", ".join(bindings),
            namespaces=namespaces,
        )
    )
    environment = {f"KITESURF_VAR_{name}": value for name, value in variables.items()}
    return Config([str(server), *worker.options, restoring], environment)


def _frozen_clock() -> dict[str, bytes]:
    """A main module that goes before the Worker's own."""
    return {name: (_RUNTIME / name).read_bytes() for name in ("frozen_clock.py", "frozen-clock.js")}
