"""`kitesurf token`: goes through OAuth and prints an access token."""

from argparse import Namespace

from kitesurf import owner_key
from kitesurf.client.sign_in import access_token


def run(arguments: Namespace) -> int:
    print(access_token(arguments.url, owner_key.read(arguments.owner_key_file)))
    return 0
