"""Which vectors are taken to be set before each use, held against a model that follows every path."""

import os
import random
import unittest
from pathlib import Path

from audit import ask

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
KERNEL = """__kernel void k(__global int *data) {{
    int{width} v;
    {body}
}}"""
SWIZZLES = {"v": "0123", "v.x": "0", "(v).y": "1", "v.s2": "2", "v.w": "3", "v.lo": "01", "v.hi": "23", "v.odd": "13",
            "v.zx": "20", "v.wzyx.lo": "32", "(v.hi).x": "2"}


def is_watched(body, width=4):
    source = KERNEL.format(body=body, width=width)
    reply = ask(FRONTEND, "instrument", source, "", False, "k", request={"checks": ["memory", "global-uninit"]})
    return "= __CK_ALL_SET ? 0 :" in reply["units"][0]["source"]


def random_block(chance, states, depth):
    """Its text, the sets of lanes that may be assigned after it, and whether it may read another lane."""
    text, is_early = "", False
    for _ in range(chance.randint(1, 4)):
        form = chance.choice(["set"] * 6 + ["read", "update"] + ["if", "else", "loop", "leave"] * (depth < 2))
        name = chance.choice(list(SWIZZLES))
        lanes = frozenset(SWIZZLES[name])
        if form == "set":
            text += f"{name} = 1; "
            states = {state | lanes for state in states}
        elif form in ("read", "update"):
            text += f"data[0] += any({name}); " if form == "read" else f"{name} += 1; "
            is_early |= any(lanes - state for state in states)
        else:
            first, after, early = random_block(chance, states, depth + 1)
            second, other, also = random_block(chance, states, depth + 1) if form == "else" else ("", states, False)
            text += {"if": f"if (data[1]) {{ {first} }} ", "else": f"if (data[2]) {{ {first} }} else {{ {second} }} ",
                     "loop": f"while (data[3]--) {{ {first} }} ", "leave": f"if (data[4]) {{ {first} return; }} "}[form]
            states = other if form == "leave" else after | other
            is_early |= early or also
    return text, states, is_early


class Unset(unittest.TestCase):
    def test_a_vector_is_watched_just_if_some_path_reads_an_unset_lane(self):
        verdicts = []
        for seed in range(120):
            chance = random.Random(seed)
            text, states, is_early = random_block(chance, {frozenset()}, 0)
            name = chance.choice(list(SWIZZLES))
            verdicts.append(is_early or any(set(SWIZZLES[name]) - state for state in states))
            text += f"data[0] += any({name});"
            self.assertEqual(is_watched(text), verdicts[-1], text)
        self.assertGreater(min(verdicts.count(True), verdicts.count(False)), 15)

    def test_three_lanes_and_sixteen(self):
        self.assertFalse(is_watched("v.xy = 1; v.z = 2; data[0] = any(v);", 3))
        self.assertTrue(is_watched("v.hi = 1; v.x = 2; data[0] = any(v);", 3))
        self.assertFalse(is_watched("v.even = 1; v.odd = 2; data[0] = any(v);", 16))
        self.assertTrue(is_watched("v.lo = 1; v.s89ab = 2; v.scde = 3; data[0] = any(v);", 16))

    def test_a_lane_that_is_set_from_another(self):
        self.assertTrue(is_watched("v.x = v.y; v.y = 1; data[0] = any(v);", 2))
        self.assertFalse(is_watched("v.y = 1; v.x = v.y; data[0] = any(v);", 2))


if __name__ == "__main__":
    unittest.main()
