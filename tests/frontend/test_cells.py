"""How a twin aligns a local array, and how many of its bytes then share a cell of shadow. The twin's code grows with
the cells that an access touches."""

import os
import unittest
from pathlib import Path

from audit import ask

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
KERNEL = """typedef struct {{ int a, b; }} pair;
__kernel void k(__global int *data) {{
    __local struct __attribute__((packed)) {{ {members} }} tile[8][9] {attribute};
    int me = get_local_id(0), other = data[0];
    {body}
}}"""
EXCHANGE = "tile[me][other].value = tile[other][me].value;"


def granule(members, body=EXCHANGE, attribute=""):
    source = KERNEL.format(members=members, body=body, attribute=attribute)
    (tile,) = ask(FRONTEND, "instrument", source, "", False, "k")["checks"]["shadow"]["objects"]
    return tile["granule"]


class PackedStructs(unittest.TestCase):
    def test_members_that_lie_aligned(self):
        self.assertEqual(granule("pair value; int gap;"), 4)
        self.assertEqual(granule("int gap; long value;"), 4)
        self.assertEqual(granule("long value;"), 8)

    def test_an_offset_or_a_stride_that_is_odd(self):
        self.assertEqual(granule("char before; int value; char after[3];"), 1)
        self.assertEqual(granule("int value; char after;"), 1)
        self.assertEqual(granule("int value; short after;"), 2)

    def test_a_narrower_access(self):
        self.assertEqual(granule("int value;", EXCHANGE + "data[me] = ((__local char *)tile)[other];"), 1)

    def test_an_array_whose_alignment_is_the_programs_choice(self):
        self.assertEqual(granule("int value;", attribute="__attribute__((aligned(1)))"), 1)


class Alignment(unittest.TestCase):
    def test_it_is_raised_wherever_the_variable_stands_in_its_declaration(self):
        for declarators in "wide[32], narrow[9]", "narrow[9], wide[32]":
            source = f"""__kernel void k(__global int *data) {{
                __local char {declarators};
                ((__local int *)wide)[data[0]] = narrow[1];
            }}"""
            twin = ask(FRONTEND, "instrument", source, "", False, "k")["units"][0]["source"]
            self.assertIn("wide[32] __attribute__((aligned(4)))", twin)
            self.assertNotIn("narrow[9] __attribute__", twin)


if __name__ == "__main__":
    unittest.main()
