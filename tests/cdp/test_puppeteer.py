"""The real puppeteer-core, whose messages are also held to the protocol's own description."""

import json
import subprocess
from pathlib import Path

import playwright
import pytest

from kitesurf.build.programs import npm_install

CLIENTS = Path(__file__).with_name("clients")
NODE = Path(playwright.__file__).with_name("driver") / "node"  # The system's may be too old.
PAGE = """<form action=/inner><input name=name aria-label=Name>
<button style="position: absolute; left: 10px; top: 300px; width: 80px; height: 20px">Send</button>
</form><a href=/inner target=_blank>Open</a><iframe src=/inner></iframe>"""
PLAIN = {"string": str, "integer": int, "number": (int, float), "boolean": bool, "any": object}


@pytest.fixture(scope="module")
def packages():
    return npm_install(CLIENTS, "Installing Puppeteer")


@pytest.fixture(scope="module")
def domains(packages):
    files = (packages / "devtools-protocol/json").glob("*_protocol.json")
    return {d["domain"]: d for file in files for d in json.loads(file.read_text())["domains"]}


def faults(domains, domain, shape, value, path):
    if reference := shape.get("$ref"):
        domain, _, name = reference.rpartition(".") if "." in reference else (domain, "", reference)
        (shape,) = (each for each in domains[domain]["types"] if each["id"] == name)
    if not isinstance(value, {"object": dict, "array": list, **PLAIN}[shape["type"]]):
        yield f"{path} is no {shape['type']}"
    elif value not in shape.get("enum", [value]):
        yield f"{path} cannot be {value}"
    elif shape["type"] == "array":
        for item in value:
            yield from faults(domains, domain, shape["items"], item, path)
    elif "properties" in shape:
        known = {each["name"]: each for each in shape["properties"]}
        yield from (f"{path}.{name} is unknown" for name in value.keys() - known)
        for name, member in known.items():
            if name in value:
                yield from faults(domains, domain, member, value[name], f"{path}.{name}")
            elif not member.get("optional"):
                yield f"{path}.{name} is missing"


def faults_of(domains, method, kind, part, value):
    domain, name = method.split(".")
    (declared,) = (each for each in domains[domain][kind] if each["name"] == name)
    shape = {"type": "object", "properties": declared.get(part, [])}
    return faults(domains, domain, shape, value, method)


def test_a_script_runs_and_every_message_has_its_shape(server, site, packages, domains, tmp_path):
    site.page("/", PAGE)
    site.page("/inner", "<p>Inner</p>")
    (tmp_path / "node_modules").symlink_to(packages)
    (tmp_path / "tour.mjs").write_bytes((CLIENTS / "puppeteer-tour.js").read_bytes())
    command = [NODE, tmp_path / "tour.mjs", server.cdp_url, server.token, site.url()]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    found, messages = json.loads(run.stdout).values()
    assert found == {
        "status": 200,
        "console": "Hello",
        "thrown": ["RangeError", "Too far"],
        "evaluated": ["yes", 8, "mocked", 500, "id=7", True],
        "frame": "Inner",
        "box": {"x": 10, "y": 300, "width": 80, "height": 20},
        "names": ["Name", "Send", "Open"],
        "picture": list(b"PNG"),
        "pdf": list(b"PDF"),
        "popup": "Inner",
        "url": site.url("/inner?name=Ada"),
        "content": ["Set"],
    }
    asked, wrong = {}, set()
    for message in messages:
        if "id" not in message:
            wrong.update(
                faults_of(domains, message["method"], "events", "parameters", message["params"])
            )
        elif "method" in message:
            asked[message["id"]] = message["method"]
        elif "result" in message:
            wrong.update(
                faults_of(domains, asked[message["id"]], "commands", "returns", message["result"])
            )
    assert not wrong


def test_every_method_is_the_protocols(domains):
    from browser_core.cdp.catalogue import ALL_METHODS

    declared = {
        f"{domain}.{command['name']}"
        for domain in domains
        for command in domains[domain]["commands"]
    }
    assert ALL_METHODS.keys() <= declared
