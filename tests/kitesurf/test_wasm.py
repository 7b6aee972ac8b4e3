"""Reading WebAssembly's instructions, on which the rewriting of QuickJS depends."""

import pytest

from kitesurf.build import wasm

LOCALS = b"\x01\x02\x7f"
INSTRUCTIONS = [
    b"\x03\x40",  # loop
    b"\x41\x83\x80\x80\x80\x78",  # i32.const, whose bytes look like a loop
    b"\x44" + b"\x03" * 8,  # f64.const
    b"\x28\x02\x80\x01",  # i32.load
    b"\x0e\x02\x00\x01\x03",  # br_table
    b"\xfc\x0a\x00\x00",  # memory.copy
    b"\x0b",  # end
]


def test_a_function_is_split_at_its_instructions():
    assert list(wasm.split_function(LOCALS + b"".join(INSTRUCTIONS))) == [LOCALS, *INSTRUCTIONS]


def test_an_unknown_instruction_stops_the_build():
    with pytest.raises(ValueError, match="0xfd"):
        list(wasm.split_function(LOCALS + b"\xfd\x00"))
