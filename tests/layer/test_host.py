"""The check of the host's calls, on the calls that commands.c makes from a list."""

import unittest
from pathlib import Path

from harness import BUILD, RunTest

COMMANDS = BUILD / "tests" / "layer" / "layer_commands"
READ_ONLY, WRITE_ONLY, HOST_NO_ACCESS, MAP_READ, MAP_WRITE = 4, 2, 512, 1, 2
STORE, LOAD, SCATTER, PEER, COUNT, BLEND = range(6)
WATCHED = 64  # of each kernel's launches, where there are several queues
ONE_QUEUE = "queue 0 0; buffer 0 256"
TWO_QUEUES = f"{ONE_QUEUE}; queue 1 0"


def command(word, *numbers, queue=0, event=0, blocks=False, waits=()):
    return " ".join(map(str, [word, queue, event, int(blocks), len(waits), *waits, *numbers]))


class HostTest(RunTest):
    def run_calls(self, *lines, options=(), end="clear"):
        (self.folder / "calls").write_text("; ".join([*lines, end]).replace("; ", "\n") + "\n")
        return self.checked("--skip-checks", "global-uninit", *options, COMMANDS, "calls")  # the buffers start empty

    def assert_clean(self, *lines, **keywords):
        outcome = self.run_calls(*lines, **keywords)
        self.assertEqual((outcome.status, outcome.findings), (0, []), outcome.stderr)

    def assert_says(self, outcome, kind, words, severity="error", **fields):
        self.assertIn(words, self.assert_only(outcome, kind, severity=severity, **fields)["message"])


class Order(HostTest):
    def test_both_commands_and_their_bytes_are_named(self):
        outcome = self.run_calls(TWO_QUEUES, command("launch", SCATTER, 0, 4, 1, 8),
                                 command("read", 0, 40, 100, 0, queue=1))
        self.assert_says(outcome, "missing-dependency", "bytes 40 to 47 of a buffer of 256 bytes", line=7,
                         first_queue=1,
                         second_queue=2, first="kernel 'scatter' (through 'p')", second="clEnqueueReadBuffer")

    def test_kernels_on_alternate_elements_are_clean(self):
        self.assert_clean(TWO_QUEUES, *(command("launch", SCATTER, 0, i, 2, 32, queue=i) for i in (0, 1)))

    def test_atomics_need_no_order_among_themselves(self):
        count, blend = (command("launch", kernel, 0, 0, 1, 8) for kernel in (COUNT, BLEND))
        other_count = command("launch", COUNT, 0, 0, 1, 8, queue=1)
        self.assert_clean(TWO_QUEUES, count, other_count)
        self.assert_says(self.run_calls(TWO_QUEUES, count, command("launch", LOAD, 0, 0, 1, 8, queue=1)),
                         "missing-dependency", "kernel 'count'")
        self.assert_says(self.run_calls(TWO_QUEUES, command("fill", 0, 0, 4), count, other_count),
                         "missing-dependency", "clEnqueueFillBuffer")
        self.assert_says(self.run_calls(TWO_QUEUES, blend, other_count), "missing-dependency", "'blend'", "warning")

    def test_a_user_event_orders_what_is_enqueued_later_before_what_waits_for_it(self):
        start = [TWO_QUEUES, "user 1", command("fill", 0, 0, 256, waits=[1]), command("fill", 0, 0, 8, queue=1)]
        self.assert_clean(*start, "finish 1; set 1")
        self.assert_only(self.run_calls(*start, "set 1"), "missing-dependency", severity="error")

    def test_polling_is_a_warning(self):
        outcome = self.run_calls(TWO_QUEUES, command("fill", 0, 0, 256, event=1), "flush 0; poll 1",
                                 command("fill", 0, 0, 8, queue=1))
        self.assert_says(outcome, "missing-dependency", "an event's status", "warning")

    def test_the_hosts_memory_counts_too(self):
        outcome = self.run_calls(TWO_QUEUES, "buffer 1 256", command("read", 0, 0, 64, 0),
                                 command("write", 1, 0, 64, 32, queue=1))
        self.assert_says(outcome, "missing-dependency", "32 bytes of the host's memory")

    def test_a_watched_launch_leaves_a_verdict_but_uses_none(self):
        self.options = ()
        once = f"{command('launch', SCATTER, 0, 0, 1, 32)}; finish 0"
        outcome = self.run_calls(TWO_QUEUES, *[once] * 70)
        self.assertEqual((outcome.findings, outcome.report["settled"]), ([], {"proved": 0, "reused": 70 - WATCHED}))

    def test_later_launches_are_judged_by_their_own_subscripts(self):
        start = [TWO_QUEUES,
                 *(f"{command('launch', STORE, 0, turn % 6 * 8, 1, 8)}; finish 0" for turn in range(WATCHED))]
        fill = command("fill", 0, 0, 32, queue=1)
        self.assert_clean(*start, command("launch", STORE, 0, 8, 1, 8), fill)
        self.assert_says(self.run_calls(*start, command("launch", STORE, 0, 0, 1, 8), fill), "missing-dependency",
                         "may write", "warning")

    def test_a_launch_from_before_the_second_queue_is_judged_by_its_subscripts(self):
        start = [ONE_QUEUE, command("launch", STORE, 0, 0, 1, 32), "queue 1 0"]
        self.assert_clean(*start, command("fill", 0, 128, 128, queue=1))
        self.assert_says(self.run_calls(*start, command("fill", 0, 124, 4, queue=1)), "missing-dependency", "may write",
                         "warning")

    def test_a_seasoned_kernel_is_watched_only_if_nothing_orders_it(self):
        start = [ONE_QUEUE, *[command("launch", STORE, 0, 0, 1, 32)] * 64, "finish 0; queue 1 0",
                 command("fill", 0, 0, 256, event=1)]
        for waits in [1], []:
            with self.subTest(waits=waits):
                lines = [*start, command("launch", STORE, 0, 0, 1, 32, queue=1, waits=waits), "clear"]
                (self.folder / "calls").write_text("; ".join(lines).replace("; ", "\n") + "\n")
                outcome = self.sabotaged("builds", "calls", host=COMMANDS, options=("--skip-checks", "global-uninit"))
                self.assertEqual("__CK_WATCHED" in outcome.stderr, not waits)
                self.assertEqual([f["kind"] for f in outcome.findings], [] if waits else ["missing-dependency"])

    def test_an_unchecked_launch_is_judged_as_far_as_is_sure(self):
        for size, severity in ((256, "warning"), (8, "note")):
            outcome = self.run_calls(TWO_QUEUES, command("launch", STORE, 0, 9, 1, 8),
                                     command("fill", 0, 0, size, queue=1),
                                     options=["--skip-kernel", "store"])
            self.assert_says(outcome, "missing-dependency", "kernel 'store'", severity)

    def test_what_is_forgotten_is_said(self):
        fills = [command("fill", 1, i, 1) for i in range(300)]
        self.assert_clean(TWO_QUEUES, "buffer 1 512", *fills, "finish 0", command("fill", 1, 0, 1, queue=1))
        self.assert_says(self.run_calls(TWO_QUEUES, "buffer 1 512", *fills, command("fill", 1, 0, 1, queue=1)),
                         "missing-dependency", "not fully checked", "note")

    def test_it_needs_no_other_check_and_can_be_skipped(self):
        calls = [TWO_QUEUES, *(command("launch", SCATTER, 0, 0, 1, 8, queue=i) for i in (0, 1))]
        self.assert_only(self.run_calls(*calls, options=["--checks", "host"]), "missing-dependency", severity="error")
        self.assert_clean(*calls, options=["--skip-checks", "host"])
        self.assert_clean(*calls, options=["--skip-checks=host", "--checks=host,race", "--skip-checks=uninit"])


class Access(HostTest):
    def test_flags_forbid_only_what_a_kernel_really_does(self):
        self.assert_clean(f"queue 0 0; buffer 0 256 {READ_ONLY}", command("fill", 0, 0, 256),
                          command("launch", LOAD, 0, 0, 1, 8))
        outcome = self.run_calls(f"queue 0 0; buffer 0 256 {WRITE_ONLY}", command("launch", LOAD, 0, 0, 1, 8))
        self.assert_says(outcome, "access-violation", "CL_MEM_WRITE_ONLY", line=3)

    def test_a_sub_buffer_inherits_the_flags(self):
        outcome = self.run_calls(f"queue 0 0; buffer 0 2048 {READ_ONLY}; part 1 0 1024 64",
                                 command("launch", STORE, 1, 0, 1, 8))
        self.assert_says(outcome, "access-violation", "CL_MEM_READ_ONLY", line=1)

    def test_a_map_forbids_its_own_bytes(self):
        def mapped(flags, use):
            return [ONE_QUEUE, command("map", 0, 128, 64, flags, blocks=True), use, command("unmap", 0)]
        self.assert_clean(*mapped(MAP_WRITE, command("launch", SCATTER, 0, 0, 1, 32)))
        self.assert_clean(*mapped(MAP_READ, command("read", 0, 0, 256, 0)))
        self.assert_says(self.run_calls(*mapped(MAP_WRITE, command("launch", SCATTER, 0, 0, 1, 33))),
                         "access-violation", "offset 128")
        self.assert_says(self.run_calls(*mapped(MAP_WRITE, command("read", 0, 0, 256, 0))), "access-violation",
                         "clEnqueueReadBuffer reads bytes 128 to 191")

    def test_an_unmap_must_be_ordered_before_the_next_use(self):
        outcome = self.run_calls(TWO_QUEUES, command("map", 0, 0, 64, MAP_WRITE, blocks=True), command("unmap", 0),
                                 command("read", 0, 0, 8, 0, queue=1))
        self.assert_only(outcome, "missing-dependency", first="clEnqueueUnmapMemObject")

    def test_constant_memory_over_the_limit(self):
        self.assert_clean("queue 0 0; constants 0 0", command("launch", PEER, 0, 0, 0, 1))
        outcome = self.run_calls("queue 0 0; constants 0 4", command("launch", PEER, 0, 0, 0, 1))
        self.assertIn("constant memory, over the device's limit", outcome.findings[0]["message"])


class Transfers(HostTest):
    HELD_UPLOAD = [ONE_QUEUE, "user 1", command("write", 0, 0, 64, 0, event=2, waits=[1])]

    def test_an_upload_keeps_its_bytes_until_it_is_known_to_be_over(self):
        self.assert_says(self.run_calls(*self.HELD_UPLOAD, "poke 63; set 1"), "api-misuse", "changed the source",
                         bytes=64)
        self.assert_clean(*self.HELD_UPLOAD, "poke 64; set 1")
        for learning in ("wait 2", "poll 2", "callback 2", "thread finish 0"):
            self.assert_clean(*self.HELD_UPLOAD, "set 1; flush 0", learning, "poke 0")

    def test_a_download_may_change_them(self):
        self.assert_clean(ONE_QUEUE, command("write", 0, 0, 64, 0), command("launch", STORE, 0, 0, 1, 16),
                          command("read", 0, 0, 64, 0), command("write", 0, 64, 64, 0))

    def test_a_download_that_is_never_waited_for(self):
        outcome = self.run_calls(ONE_QUEUE, "user 1", command("read", 0, 0, 64, 0, waits=[1]), end="")
        self.assert_says(outcome, "api-misuse", "never waited for", "warning")

    def test_a_target_that_is_used_too_early(self):
        start = [ONE_QUEUE, "user 1", command("read", 0, 0, 64, 0, waits=[1])]
        self.assert_clean(*start, "peek 64; set 1; finish 0; peek 0")
        outcome = self.run_calls(*start, "peek 0; set 1")
        if not outcome.findings and not has_tripwires():
            self.skipTest("the system lends no debug registers")
        self.assert_says(outcome, "api-misuse", "used the target", "warning")


def has_tripwires():
    """False where they are known to be refused, or may be."""
    paranoia = Path("/proc/sys/kernel/perf_event_paranoid")
    return (paranoia.exists() and int(paranoia.read_text()) <= 2
            and Path("/sys/bus/event_source/devices/breakpoint").exists()
            and "Seccomp:\t0" in Path("/proc/self/status").read_text())


class Lifetimes(HostTest):
    # The pending command keeps the driver from crashing.
    BUSY = [ONE_QUEUE, "user 1", command("fill", 0, 0, 8, event=2, waits=[1])]

    def test_a_released_buffer_or_event(self):
        outcome = self.run_calls(*self.BUSY, "release 0", command("fill", 0, 0, 8), "lose 0; set 1")
        self.assert_says(outcome, "api-misuse", "clEnqueueFillBuffer is given a released memory object of 256 bytes")
        outcome = self.run_calls(*self.BUSY, "release_event 2", command("marker", waits=[2]), "lose 2; set 1")
        self.assert_says(outcome, "api-misuse", "released event in its parameter 'wait_list'")

    def test_a_handle_that_is_used_again_is_no_released_one(self):
        self.assert_clean("queue 0 0", *["buffer 0 64", command("fill", 0, 0, 8, event=1),
                                         "wait 1; release_event 1; release 0"] * 200,
                          "lose 0; lose 1")

    def test_a_freed_allocation_as_an_argument(self):
        outcome = self.run_calls("queue 0 0; svm 0 64", f"arguments {LOAD} 0 0 1; user 1; free 0; lose 0",
                                 command("relaunch", LOAD, 1, waits=[1]), end="")
        self.assertIn("argument 0 ('p') is a released SVM allocation", outcome.findings[0]["message"])

    def test_only_what_is_made_again_and_again_is_a_leak(self):
        self.assert_clean("queue 0 0", *(f"buffer {i} 64" for i in range(20)), command("launch", STORE, 0, 0, 1, 1),
                          "finish 0", end="")
        outcome = self.run_calls("queue 0 0", *["buffer 0 64", command("launch", STORE, 0, 0, 1, 1)] * 10)
        self.assert_says(outcome, "leak", "9 memory objects of 64 bytes each", "note", objects=9, bytes=576)
        self.assertEqual(outcome.status, 0)

    def test_a_cache_of_different_programs_is_no_leak(self):
        def programs(numbers):
            return [line for n in numbers for line in (f"program {n}", command("launch", STORE, 0, 0, 1, 1))]
        self.assert_clean(ONE_QUEUE, *programs(range(8)))
        self.assert_says(self.run_calls(ONE_QUEUE, *programs([0] * 8)), "leak", "8 programs", "note")


class Failures(HostTest):
    def test_each_is_explained_in_numbers(self):
        for calls, message in (
                (command("read", 0, 0, 512, 0),
                 "clEnqueueReadBuffer of 512 bytes from a buffer of 256 returned CL_INVALID_VALUE (-30)"),
                (command("fill", 0, 200, 64), "of 64 bytes at offset 200 into a buffer of 256"),
                (command("copy", 0, 0, 64, 0, 32),
                 "share bytes 32 to 63 of a buffer of 256 bytes returned CL_MEM_COPY_OVERLAP"),
                (command("read_box", 0, 0, 0, 0, 16, 5, 1, 64, 0, 0),
                 "region of 16x5x1 at (0,0,0), which ends at byte 272"),
                (f"buffer 1 64 {HOST_NO_ACCESS}; " + command("write", 1, 0, 8, 0),
                 "created with CL_MEM_HOST_NO_ACCESS"),
                ("buffer 1 0", "clCreateBuffer of 0 bytes returned CL_INVALID_BUFFER_SIZE"),
                (f"buffer 1 {1 << 50}", "where the device's limit for one allocation is"),
                ("part 1 0 0 300", "of 300 bytes at offset 0 in a buffer of 256"),
                ("misname", "of 'stor' from a program whose kernels are"),
                ("finish 5", "clFinish with NULL for its queue returned CL_INVALID_COMMAND_QUEUE (-36)")):
            with self.subTest(calls):
                outcome = self.run_calls(ONE_QUEUE, calls)
                if not outcome.stdout:
                    self.skipTest("the driver lets it pass")
                self.assertIn(message, self.assert_only(outcome, "api-misuse")["message"])

    def test_a_query_is_a_probe_unless_it_lacks_room(self):
        self.assert_clean("ask 0x4FFF 64")
        self.assert_says(self.run_calls("ask 0x102B 2"), "api-misuse", "with room for 2 bytes", "warning")


if __name__ == "__main__":
    unittest.main()
