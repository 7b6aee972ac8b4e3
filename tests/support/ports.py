from dataclasses import fields

from browser_core.session.ports import Ports


def ports_with(**given):
    """The others are None, so that a test which reaches one fails."""
    return Ports(**{field.name: given.get(field.name) for field in fields(Ports)})
