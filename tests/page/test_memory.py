"""The memory policy, against an isolate whose figures are given."""

from dataclasses import dataclass

from browser_core.page.memory import Memory
from browser_core.settings import MIB, Settings


@dataclass
class Figures:
    """In MiB."""

    reserved: int
    in_use: int
    scripts: int

    def reserved_bytes(self):
        return self.reserved * MIB

    def high_water(self):
        return (self.reserved - 2) * MIB

    def bytes_in_use(self):
        return self.in_use * MIB

    def script_bytes(self):
        return self.scripts * MIB

    def weight(self):
        return 0


def memory(**figures):
    return Memory(Settings(), Figures(**figures), Figures(**figures))


def test_room_to_grow_does_not_cost_a_page_its_sockets():
    just_over, far_over = (memory(reserved=52, in_use=50, scripts=size) for size in (49, 51))
    assert just_over.lets_pages_stay(are_listening=True)
    assert not just_over.lets_pages_stay(are_listening=False)
    assert not far_over.lets_pages_stay(are_listening=True)


def test_what_python_has_freed_counts_as_free():
    freed, held = (memory(reserved=82, in_use=in_use, scripts=8) for in_use in (45, 80))
    assert (freed.is_crowded(), held.is_crowded()) == (False, True)
    limits = [each.limit_for_vm(8 * MIB, 8 * MIB, wanted=40 * MIB) for each in (freed, held)]
    assert limits == [55 * MIB, 40 * MIB]


def test_other_pages_sleep_before_a_vm_takes_what_only_python_can_use():
    assert memory(reserved=82, in_use=45, scripts=8).is_crowded(for_scripts=20 * MIB)
