"""The owner key, which approves clients. A server is given only its hash."""

import hashlib
import os
import secrets
from pathlib import Path

from kitesurf.errors import CommandError


def generate() -> str:
    return secrets.token_urlsafe(32)


def sha256(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def read(path: Path) -> str:
    try:
        key = path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise CommandError(f"Cannot read the owner key in {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"The owner key in {path} is not UTF-8 text.") from None
    if not key:
        raise CommandError(f"{path} is empty. Delete it to have a new owner key made.")
    return key


def read_or_create(path: Path) -> str:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(f"{generate()}\n")
    return read(path)
