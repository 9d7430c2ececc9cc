"""Which local arrays are taken to be cut into a slice for each party, held against a model that tries every index."""

import os
import random
import unittest
from pathlib import Path

from audit import ask

FRONTEND = Path(os.environ["CLPAD_BUILD"], "lib/clpad/clpad-frontend")
KERNEL = """__kernel void k(__global uint *data, __local int *t) {{
    uint me = get_local_id(0), lane = me % 32, start = me - lane, x = data[0];
    {body}
}}"""


def is_sliced(body, lockstep=0):
    reply = ask(FRONTEND, "instrument", KERNEL.format(body=body), "", False, "k", request={"lockstep": lockstep})
    return "| __CK_SLICED" in reply["units"][0]["source"]


def random_index(chance, width):
    """Valid in C and in Python, where // must stand for /."""
    base = chance.choice([f"me * {width}", f"me * {width}", f"start * {width}", f"me / 32 * {32 * width}"])
    reach = chance.choice([width, width, width + 1, 32 * width, 32 * width + 1])
    return f"{base} + {chance.choice([f'x % {reach}', f'(x & {reach - 1})', str(reach - 1), 'lane', '0'])}"


def parties_meet(indices, party):
    owners = {}
    codes = [compile(index.replace("/", "//"), "index", "eval") for index in indices]
    return any(owners.setdefault(eval(code, {"me": me, "lane": me % 32, "start": me - me % 32, "x": x}), me // party)
               != me // party for me in range(96) for x in range(130) for code in codes)


class Slices(unittest.TestCase):
    def test_no_array_is_cleared_in_which_two_parties_meet(self):
        cleared = 0
        for seed in range(60):
            chance = random.Random(seed)
            width, party = chance.choice([1, 2, 3, 4]), chance.choice([1, 32, 32])
            indices = [random_index(chance, width) for _ in range(2)]
            if is_sliced("t[{}] = t[{}] + 1;".format(*indices), party):
                cleared += 1
                self.assertFalse(parties_meet(indices, party), (indices, party))
        self.assertGreater(cleared, 10)

    def test_an_index_that_turns_inside_a_warp(self):
        loop = "uint j = lane; for (int i = 0; i < x; i++) {{ t[start + j] += i; {} }}"
        self.assertTrue(is_sliced(loop.format("j = (j + 1) & 31;"), 32))
        self.assertFalse(is_sliced(loop.format("j = (j + 1) & 31;"), 16))
        for step in "j = (j + 1) & 63;", "j = (j + 1) & 31; if (i) j++;", "if (i) j++; else j = x & 31;":
            self.assertFalse(is_sliced(loop.format(step), 32), step)

    def test_a_scan_inside_a_warp(self):
        scan = "for (int d = {}; d < 32; {}) if ({} >= d) t[me] += t[me - d];"
        for step in "d *= 2", "d <<= 1":
            self.assertTrue(is_sliced(scan.format(1, step, "(int)lane"), 32), step)
        for parts in (1, "d *= 2", "(int)me"), (-1, "d *= 2", "(int)lane"), (1, "d *= -2", "(int)lane"):
            self.assertFalse(is_sliced(scan.format(*parts), 32), parts)

    def test_what_is_not_followed(self):
        self.assertTrue(is_sliced("t[2 * me] = t[2 * me + 1];"))
        for body in ("t[2 * me] = t[x];", "t[2 * me] = vload2(0, t + 2 * me + 1).y;", "t[(uchar)me] = me;",
                     "t[me] = 1; data[1] = *(__local int *)(size_t)(t + x);", "t[me * get_local_size(1)] = me;"):
            self.assertFalse(is_sliced(body), body)


if __name__ == "__main__":
    unittest.main()
