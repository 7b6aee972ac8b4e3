"""HTTP's Basic and Digest schemes: https://www.rfc-editor.org/rfc/rfc7617 and rfc7616"""

import hashlib
import re
import secrets
from binascii import b2a_base64
from dataclasses import dataclass
from urllib.parse import quote

from browser_core.net.messages import Response, get_header

_PART = re.compile(r'([\w!#$%&*+.^`|~-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?')
_HASHES = {"MD5": "md5", "SHA-256": "sha256"}


@dataclass(slots=True)
class Challenge:
    scheme: str
    parameters: dict[str, str]
    uses: int = 0

    @property
    def algorithm(self) -> str:
        return self.parameters.get("algorithm", "MD5").upper()

    def answer(self, username: str, password: str, method: str, target: str) -> str:
        """The value of `Authorization`."""
        if self.scheme == "basic":
            return basic_authorization(f"{username}:{password}".encode())
        self.uses += 1
        given, name = self.parameters, _HASHES[self.algorithm.removesuffix("-SESS")]
        realm, nonce, own_nonce = given.get("realm", ""), given["nonce"], secrets.token_hex(8)

        def digest(*parts: str) -> str:
            return hashlib.new(name, ":".join(parts).encode()).hexdigest()

        key, count = digest(username, realm, password), f"{self.uses:08x}"
        if self.algorithm.endswith("-SESS"):
            key = digest(key, nonce, own_nonce)
        protection = (count, own_nonce, "auth") if "qop" in given else ()
        proof = digest(key, nonce, *protection, digest(method, target))
        quoted = {"realm": realm, "nonce": nonce, "uri": target, "response": proof}
        plain = {"algorithm": given.get("algorithm", "MD5")}
        if username.isascii():
            quoted["username"] = username
        else:
            plain["username*"] = f"UTF-8''{quote(username, safe='')}"
        if "opaque" in given:
            quoted["opaque"] = given["opaque"]
        if protection:
            quoted["cnonce"], plain["nc"], plain["qop"] = own_nonce, count, "auth"
        fields = [f'{key}="{_escaped(value)}"' for key, value in quoted.items()]
        return "Digest " + ", ".join([*fields, *(f"{key}={value}" for key, value in plain.items())])


def basic_authorization(pair: bytes) -> str:
    return "Basic " + b2a_base64(pair, newline=False).decode()


def challenge_in(response: Response) -> Challenge | None:
    """The strongest that we can answer."""
    header = get_header(response.headers, "www-authenticate") if response.status == 401 else None
    offered: list[Challenge] = []
    for match in _PART.finditer(header or ""):
        name, quoted, plain = match[1].lower(), match[2], match[3]
        if quoted is None and plain is None:
            offered.append(Challenge(name, {}))
        elif offered:
            offered[-1].parameters[name] = plain or re.sub(r"\\(.)", r"\1", quoted or "")
    digests = filter(_is_known_digest, offered)
    return next(digests, None) or next((each for each in offered if each.scheme == "basic"), None)


def _is_known_digest(challenge: Challenge) -> bool:
    protections = re.split(r"[\s,]+", challenge.parameters.get("qop", "auth"))
    return (
        challenge.scheme == "digest"
        and "nonce" in challenge.parameters
        and challenge.algorithm.removesuffix("-SESS") in _HASHES
        and "auth" in protections
    )


def _escaped(text: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", text)
