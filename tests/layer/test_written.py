"""Which bytes of buffers `global-uninit` takes for written, held against a model with one flag for each byte."""

import itertools
import random
import re
import unittest

from harness import BUILD, Outcome, RunTest

COMMANDS = BUILD / "tests/layer/layer_commands"
STORE, KNOWN, UNKNOWN, MOVE = 0, 6, 7, 8
MAP_WRITE = 2
PART = 1024  # any device lets a sub-buffer start here
NOW = "0 0 1 0"  # the queue, no event, blocking, no waits


class Model:
    """Two memories, and if they are buffers, a sub-buffer of each."""

    def __init__(self, seed: int, is_svm: bool) -> None:
        self.random, self.is_svm = random.Random(seed), is_svm
        self.lines, self.unknown = ["queue 0 0"], 0
        self.views: list[memoryview] = []
        for number in range(2):
            size = PART + self.random.randrange(300, 700)
            self.views.append(memoryview(bytearray(size)))
            self.lines.append(f"{'svm' if is_svm else 'buffer'} {number} {size}")
        for number in range(0 if is_svm else 2):
            self.views.append(self.views[number][PART:PART + 300])
            self.lines.append(f"part {number + 2} {number} {PART} 300")

    def pick(self, root: int) -> tuple[int, memoryview]:
        number = self.random.randrange(root, len(self.views), 2)
        return number, self.views[number]

    def box(self, view: memoryview, region: tuple[int, int, int]) -> tuple[str, str, list[int]]:
        """The origin, the pitches and the offsets."""
        width, rows, slices = region
        origin = [self.random.randrange(3) for _ in region[:2]] + [0]
        pitch = width + origin[0] + self.random.randrange(4)
        deep = pitch * (rows + origin[1])
        offsets = [origin[0] + x + (origin[1] + y) * pitch + z * deep
                   for z in range(slices) for y in range(rows) for x in range(width)]
        assert offsets[-1] < len(view)
        return " ".join(map(str, origin)), f"{pitch} {deep}", offsets

    def step(self) -> None:
        root = self.random.randrange(2)
        (to, target), (origin, source) = self.pick(root), self.pick(1 - root)
        size = self.random.randint(1, self.random.choice([9, 70, min(len(target), len(source))]))
        at, start = self.random.randint(0, len(target) - size), self.random.randint(0, len(source) - size)
        region = self.random.randint(1, 18), self.random.randint(1, 4), self.random.randint(1, 2)
        sizes = " ".join(map(str, region))
        word = self.random.choice(["write", "fill", "map", "copy", "copy", "store", "move"]
                                  + ["write_box", "copy_box"] * (not self.is_svm))
        offsets, values = range(at, at + size), itertools.repeat(1)
        if word in ("write", "fill"):
            self.lines.append(f"{word} {NOW} {to} {at} {size}")
        elif word == "map":
            self.lines += [f"map {NOW} {to} {at} {size} {MAP_WRITE}", f"unmap {NOW} {to}"]
        elif word == "copy":
            self.lines.append(f"copy {NOW} {origin} {start} {size} {to} {at}")
            values = source[start:]
        elif word == "store":
            first, stride, count = self.random.randrange(20), self.random.randint(1, 3), self.random.randint(1, 16)
            self.lines.append(f"launch {NOW} {STORE} {to} {first} {stride} {count}")
            offsets = [4 * (first + i * stride) + byte for i in range(count) for byte in range(4)]
        elif word == "move":
            first, stride = self.random.randrange(30), self.random.randint(1, 40)
            self.lines.append(f"launch {NOW} {MOVE} {to} {first} {stride} 1")
            offsets, values = range(4 * first, 4 * first + 4), target[4 * (first + stride):]
        elif word == "write_box":
            corner, pitches, offsets = self.box(target, region)
            self.lines.append(f"write_box {NOW} {to} {corner} {sizes} {pitches} 0")
        else:  # PoCL 3.1 crashes where it copies a box of a sub-buffer
            (to, target), (origin, source) = (root, self.views[root]), (1 - root, self.views[1 - root])
            (corner, pitches, offsets), (other, steps, places) = self.box(target, region), self.box(source, region)
            self.lines.append(f"copy_box {NOW} {origin} {other} {sizes} {steps} {to} {corner} {pitches}")
            values = [source[place] for place in places]
        for offset, value in zip(offsets, values):
            target[offset] = value

    def probe(self) -> None:
        """Branches on every byte: in one kernel on those that are written, and in another on the rest."""
        for number, view in enumerate(self.views[:2]):
            at = 0
            for is_written, run in itertools.groupby(view):
                count = len(list(run))
                self.lines.append(f"launch {NOW} {KNOWN if is_written else UNKNOWN} {number} 0 {at} {count}")
                self.unknown += 0 if is_written else count
                at += count

    def play(self) -> "Model":
        for _ in range(2):
            for _ in range(self.random.randint(1, 10)):
                self.step()
            self.probe()
        self.lines.append("clear")
        return self


class Written(RunTest):
    def play(self, lines: list[str], *options: str) -> Outcome:
        (self.folder / "steps").write_text("\n".join(lines) + "\n")
        return self.checked(*options, COMMANDS, "steps")

    def errors(self, outcome: Outcome) -> list[tuple[str, str, int]]:
        return [(f["kind"], f.get("kernel"), f["count"]) for f in outcome.findings if f["severity"] != "note"]

    def assert_as_modelled(self, is_svm: bool, seeds: int) -> None:
        models = [Model(seed, is_svm).play() for seed in range(seeds)]
        outcome = self.play([line for model in models for line in model.lines])
        self.assertEqual((outcome.status, outcome.stdout, outcome.launches[1]), (1, "", 0), outcome.stderr)
        self.assertEqual(self.errors(outcome), [("uninitialized", "unknown", sum(model.unknown for model in models))])

    def test_buffers_and_their_parts(self) -> None:
        self.assert_as_modelled(is_svm=False, seeds=60)

    def test_shared_virtual_memory(self) -> None:
        self.assert_as_modelled(is_svm=True, seeds=20)

    def test_a_skipped_launch_counts_as_writing(self) -> None:
        lines = ["queue 0 0", "buffer 0 64", f"launch {NOW} {STORE} 0 0 1 1", f"launch {NOW} {UNKNOWN} 0 0 0 64",
                 "clear"]
        self.assertEqual(self.errors(self.play(lines)), [("uninitialized", "unknown", 60)])
        self.assertEqual(self.play(lines, "--skip-kernel", "store").findings, [])

    def test_a_download_of_unwritten_bytes_is_one_note(self) -> None:
        for writing in f"fill {NOW} 0 0 40", f"launch {NOW} {STORE} 0 0 1 10":
            with self.subTest(writing):
                start = ["queue 0 0", "buffer 0 64", writing]
                self.assertEqual(self.play([*start, f"read {NOW} 0 0 40 0", "clear"]).findings, [])
                outcome = self.play([*start, *[f"read {NOW} 0 0 64 0"] * 2, "clear"])
                self.assert_only(outcome, "uninitialized", severity="note", count=1)
                self.assertEqual(outcome.status, 0)

    def test_a_map_takes_an_eighth_and_a_whole_buffer_has_none(self) -> None:
        size = 1 << 23
        for filled, sizes in (size - 1, [size, size // 8]), (size, [size]):
            with self.subTest(filled):
                (self.folder / "steps").write_text(
                    f"queue 0 0\nbuffer 0 {size}\nfill {NOW} 0 0 {filled}\nlaunch {NOW} {KNOWN} 0 0 0 8\nclear\n")
                outcome = self.sabotaged(f"bytes={1 << 40}", "steps", host=COMMANDS)
                made = map(int, re.findall(r"a buffer of (\d+) bytes", outcome.stderr))
                self.assertEqual(([n for n in made if n >= size // 16], outcome.findings), (sizes, []))

    def test_a_twin_with_maps_serves_many_small_launches_without(self) -> None:
        def builds(more_launches: int) -> int:
            launch = f"launch {NOW} {KNOWN} 0 0 0 8"
            lines = ["queue 0 0", "buffer 0 64", f"fill {NOW} 0 0 32", launch, f"fill {NOW} 0 0 64",
                     *[launch] * more_launches, f"launch {NOW} {KNOWN} 0 0 60 8", "clear\n"]
            (self.folder / "steps").write_text("\n".join(lines))
            outcome = self.sabotaged("builds", "steps", host=COMMANDS, options=("--no-shortcuts",),
                                     CLPAD_DRIVER_FACTS="builders=0")
            self.assertEqual(self.errors(outcome), [("out-of-bounds", "known", 4)])
            return outcome.stderr.count("saboteur: a build")

        builds(0)  # the probes
        self.assertEqual([builds(20), builds(1100)], [builds(3), builds(3) + 1])

    def test_the_twins_do_not_depend_on_when_a_buffer_is_seen_to_be_whole(self) -> None:
        def builds(*buffers: int) -> int:
            lines = ["queue 0 0", "buffer 0 64", "buffer 1 64", f"fill {NOW} 0 0 32", f"fill {NOW} 1 0 64",
                     f"launch {NOW} {STORE} 0 0 0 8",
                     *(f"launch {NOW} {KNOWN} {buffer} {buffer} 0 8" for buffer in buffers), "clear\n"]
            (self.folder / "steps").write_text("\n".join(lines))
            return self.sabotaged("builds", "steps", host=COMMANDS,
                                  options=("--no-shortcuts",)).stderr.count("saboteur: a build")

        builds()  # the probes
        self.assertEqual([builds(1, 0), builds(0, 1)], [builds() + 1] * 2)


if __name__ == "__main__":
    unittest.main()
