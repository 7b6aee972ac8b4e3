"""`kitesurf key`: makes an owner key."""

from argparse import Namespace

from kitesurf import owner_key


def run(_arguments: Namespace) -> int:
    key = owner_key.generate()
    print(f"Owner key (keep it secret): {key}")
    print(f"OWNER_KEY_HASH={owner_key.sha256(key)}")
    return 0
