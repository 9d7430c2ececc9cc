#!/usr/bin/env python3
"""Runs seeded sequences of commands on several queues, and compares clpad's findings with a plain model of what happens
before what: a graph, and a set of bytes for each command. Each sequence orders all that collides, and then most lose
one of those orderings, which may or may not have been needed."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations, count
from pathlib import Path

PART_AT, PART_SIZE, SVM, BATCH = 1024, 1024, 3, 50
WHOLES = {0: (0, 0), 1: (1, 0), 2: (0, PART_AT), SVM: (SVM, 0)}  # of each memory object, and where in it


@dataclass(eq=False)
class Step:
    """A call. It is a command if it has a queue; otherwise `numbers` has the event or queue that it is about."""
    word: str
    numbers: list
    queue: int | None = None
    event: int = 0
    blocks: bool = False
    waits: list = field(default_factory=list)
    reads: set = field(default_factory=set)
    writes: set = field(default_factory=set)

    def line(self):
        head = [] if self.queue is None else [self.queue, self.event, int(self.blocks), len(self.waits), *self.waits]
        return " ".join(map(str, [self.word, *head, *self.numbers]))

    def collides(self, other):
        return bool(self.writes & (other.reads | other.writes) or self.reads & other.writes)


def ancestry(steps, out_of_order, polling_orders):
    """For each command, all that must be over before it begins."""
    before, events, queued, host = defaultdict(set), {}, defaultdict(list), "start"
    for number, step in enumerate(steps):
        before[number].add(host)
        host = number
        if step.queue is not None:
            earlier = queued[step.queue]
            follows_all = not out_of_order[step.queue] or (step.word in ("marker", "barrier") and not step.waits)
            before[step] = {number, *(events[e] for e in step.waits),
                            *(c for c in earlier if follows_all or c.word == "barrier")}
            earlier.append(step)
            events[step.event] = step
            if step.blocks:
                host = ("returned", number)
                before[host] = {number, step}
        elif step.word == "user":
            events[step.numbers[0]] = ("user", step.numbers[0])
        elif step.word == "set":
            before[events[step.numbers[0]]].add(number)
        elif step.word == "finish":
            before[number].update(queued[step.numbers[0]])
        elif step.word in ("wait", "callback") or (step.word == "poll" and polling_orders):
            before[number].add(events[step.numbers[0]])

    def reach(node, seen):
        for other in before[node] - seen:
            seen.add(other)
            reach(other, seen)
        return seen
    return {step: reach(step, set()) for step in steps if step.queue is not None}


class Sequence:
    def __init__(self, seed):
        self.random, self.seed = random.Random(seed), seed
        self.size = 2048 + 4 * (seed % BATCH)  # tells its findings from the others' in a batch
        self.out_of_order = [self.random.random() < 0.4 for _ in range(self.random.randint(2, 4))]
        self.events, self.hosts = count(1), count(0, 4096)
        self.steps, self.removals = [], []
        for _ in range(self.random.randint(4, 14)):
            self.add(self.command())
        if self.removals and self.random.random() < 0.75:
            self.random.choice(self.removals)()

    def bytes_of(self, memory, offsets):
        whole, start = WHOLES[memory]
        return {(whole, start + offset) for offset in offsets}

    def command(self):
        r = self.random
        memory = r.choice(list(WHOLES))
        room = PART_SIZE if memory == 2 else 2048
        size = r.choice([1, 7, 64, 256, 512])
        offset = r.choice([0, room - size, r.randrange(room - size)])
        word = r.choice(["read", "write", "fill", "launch", "launch"] + ["copy", "read_box",
                                                                         "write_box"] * (memory != SVM))
        numbers, offsets, reads = [memory, offset, size], range(offset, offset + size), word.startswith("read")
        if word in ("read", "write"):
            numbers.append(next(self.hosts))
        elif word.endswith("box"):
            x, width, rows, slices = r.choice([0, 16, 32]), r.choice([1, 16, 32]), r.randint(1, 3), r.randint(1, 3)
            numbers = [memory, x, 1, 1, width, rows, slices, 64, 256, next(self.hosts)]
            offsets = [x + i + 64 * (1 + j) + 256 * (1 + k) for i in range(width) for j in range(rows)
                       for k in range(slices)]
        elif word == "launch":
            kernel, stride, items = r.randrange(3), r.choice([1, 2, 2, 3]), r.choice([1, 8, 40])
            first = r.choice([0, 1, r.randrange(room // 4 - stride * items)])
            numbers, reads = [kernel, memory, first, stride, items], kernel == 1
            offsets = [4 * (first + i * stride) + byte for i in range(items) for byte in range(4)]
        step = Step(word, numbers, r.randrange(len(self.out_of_order)), next(self.events))
        (step.reads if reads or word == "copy" else step.writes).update(self.bytes_of(memory, offsets))
        if word == "copy":
            target, at = r.choice([0, 2]) if memory == 1 else 1, r.randrange(PART_SIZE - size)
            numbers += [target, at]
            step.writes = self.bytes_of(target, range(at, at + size))
        return step

    def removable(self, step):
        self.removals.append(lambda: self.steps.remove(step))
        return step

    def order(self, first, second, later):
        """Steps that come after `second` go into `later`."""
        r = self.random
        way = r.choice(["list", "list", "list", "wait", "finish", "callback", "poll", "marker", "barrier", "gate",
                        "block"])
        if way == "block" and first.word.startswith(("read", "write")) and not any(s.word == "user"
                                                                                   for s in self.steps):
            first.blocks = True
            self.removals.append(lambda: setattr(first, "blocks", False))
        elif way in ("wait", "callback", "poll", "finish"):
            self.steps.append(self.removable(Step(way, [first.queue if way == "finish" else first.event])))
        elif way == "barrier":
            waits = [] if first.queue == second.queue and r.random() < 0.5 else [first.event]
            self.steps.append(self.removable(Step("barrier", [], second.queue, waits=waits)))
        elif way == "gate":
            gate = next(self.events)
            self.steps.append(Step("user", [gate]))
            second.waits.append(gate)
            later += [self.removable(Step("wait", [first.event])), Step("set", [gate])]
        else:
            event = next(self.events) if way == "marker" else first.event
            if way == "marker":
                self.steps.append(Step("marker", [], first.queue, event, waits=r.choice([[], [first.event]])))
            second.waits.append(event)
            self.removals.append(lambda: second.waits.remove(event))

    def add(self, command):
        later = []
        for first in [step for step in reversed(self.steps) if step.collides(command)]:
            if first not in ancestry(self.steps + [command] + later, self.out_of_order, True)[command]:
                self.order(first, command, later)
        self.steps += [command, *later]

    def lines(self):
        yield from (f"queue {i} {int(kind)}" for i, kind in enumerate(self.out_of_order))
        yield from (f"buffer 0 {self.size}", f"buffer 1 {self.size}", f"part 2 0 {PART_AT} {PART_SIZE}",
                    f"svm {SVM} {self.size}")
        for step in self.steps:
            yield "thread " * (self.random.random() < 0.2) + step.line()
            if step.queue is not None:
                yield f"flush {step.queue}"
        yield "clear"

    def faults(self, queues_before):
        """The severity of each pair of commands, each named by its queue and its place there."""
        strict, lenient = (ancestry(self.steps, self.out_of_order, polls) for polls in (False, True))
        places = defaultdict(lambda: count(1))
        names = {c: (queues_before + c.queue + 1, next(places[c.queue])) for c in strict}
        return {frozenset((names[a], names[b])): "warning" if a in lenient[b] or b in lenient[a] else "error"
                for a, b in combinations(strict, 2) if a.collides(b) and a not in strict[b] and b not in strict[a]}


def worst(severities):
    return min(severities, default="none", key=["error", "warning", "note"].index)


def run_batch(sequences, clpad, host, tally):
    with tempfile.TemporaryDirectory() as folder:
        script, report = Path(folder, "commands"), Path(folder, "report.json")
        script.write_text("".join(f"{line}\n" for sequence in sequences for line in sequence.lines()))
        done = subprocess.run([clpad, "run", "--skip-checks", "global-uninit", "--json", report, host, script],
                              cwd=folder, capture_output=True, text=True, timeout=600, check=False)
        findings = json.loads(report.read_text())["findings"]
    strays = [f for f in findings if f["kind"] != "missing-dependency" or "object_size" not in f]
    if done.stdout or strays or done.returncode not in (0, 1) or "Sanitizer" in done.stderr:
        sys.exit(f"seeds from {sequences[0].seed}: exit {done.returncode}\n{done.stdout}{strays or done.stderr}")
    queues = 0
    for sequence in sequences:
        expected = sequence.faults(queues)
        queues += len(sequence.out_of_order)
        found = {frozenset((f[f"{side}_queue"], f[f"{side}_command"]) for side in ("first", "second")): f["severity"]
                 for f in findings if f["object_size"] == sequence.size}
        # One finding may stand for several pairs.
        agrees = found.items() <= expected.items() and worst(found.values()) == worst(expected.values())
        tally[f"agreed on {worst(expected.values())}" if agrees else "differed"] += 1
        if not agrees:
            print(f"seed {sequence.seed}: found {found}, expected {expected}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clpad", type=Path)
    parser.add_argument("host", type=Path, help="layer_commands")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    args = parser.parse_args()
    tally, end = Counter(), args.first + args.count
    for first in range(args.first, end, BATCH):
        run_batch([Sequence(seed) for seed in range(first, min(first + BATCH, end))], args.clpad.resolve(),
                  args.host.resolve(), tally)
    print(", ".join(f"{number} {outcome}" for outcome, number in sorted(tally.items())))
    return int(tally["differed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
