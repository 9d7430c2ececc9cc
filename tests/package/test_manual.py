"""The manual page and both shells' completion cover all that --help prints. usage: test_manual.py CLPAD MANUAL_PAGE"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLPAD, MANUAL = sys.argv[1:3]
COMPLETION = Path(__file__).resolve().parents[2] / "packaging" / "completion"


def output(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def options_in(text):
    return set(re.findall(r"(?<![\w-])(--[a-z][a-z-]*[a-z]|-cl-std|-[A-Za-z](?![a-z-]))", text))


COMMANDS = re.findall(r"^  ([a-z]+)  ", output(CLPAD, "--help"), re.MULTILINE)
OPTIONS = {command: options_in(output(CLPAD, command, "--help")) for command in COMMANDS}


def bash(*words, cwd=None):
    """What bash offers for the last of these words."""
    script = 'source "$0"; COMP_WORDS=(clpad "$@") COMP_CWORD=$#; _clpad; printf "%s\\n" "${COMPREPLY[@]}"'
    return sorted(filter(None, output("bash", "-c", script, COMPLETION / "clpad.bash", *words, cwd=cwd).split("\n")))


def zsh(*words):
    """The specifications that the function gives to zsh's completion system, without their descriptions."""
    script = ('_arguments() { print -rl -- $@ }; _describe() { print -rl -- ${(P)2} }; file=$1; shift; '
              'words=(clpad "$@") CURRENT=$(($# + 1)); complete() { source $file }; complete')
    return re.sub(r"[\[:].*", "", output("zsh", "-fc", script, "zsh", COMPLETION / "_clpad", *words))


class Manual(unittest.TestCase):
    def test_help_is_understood(self):
        self.assertLessEqual({"--checks", "--json", "--help"}, OPTIONS["run"])

    def test_the_page_has_each_option_under_its_command(self):
        page = Path(MANUAL).read_text().replace("\\-", "-")
        sections = re.findall(r"^\.SS (.*)\n((?:(?!\.S[SH]).*\n)*)", page, re.MULTILINE)
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(f"\n.B clpad {command}\n", page)
                own = "".join(text for title, text in sections if re.search(rf"\b({command}|All)\b", title))
                described = options_in(" ".join(re.findall(r"^\.TP\n(.*)", own, re.MULTILINE)))
                self.assertEqual(OPTIONS[command] - described, set())

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_the_page_formats_without_warnings(self):
        self.assertEqual(output("groff", "-man", "-Tutf8", "-ww", "-z", MANUAL, stderr=subprocess.STDOUT), "")

    def test_bash_offers_each_option(self):
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(command, bash(""))
                self.assertEqual(OPTIONS[command] - options_in(" ".join(bash(command, "-"))), set())

    def test_bash_knows_which_options_take_values(self):
        for option, value in re.findall(r"^  (--[a-z-]+)( [A-Z])?", output(CLPAD, "run", "--help"), re.MULTILINE):
            with self.subTest(option):
                self.assertEqual(bash("run", option, "--stri"), [] if value else ["--strict"])

    def test_bash_completes_values_and_applications(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a b.supp").touch()
            for expected, *words in ((["race"], "--checks", "r"), (["race"], "--checks", "=", "r"),
                                     (["race,undefined", "race,uninit"], "--checks", "race,un"),
                                     (["a b.supp"], "--suppress", "a"), (["a b.supp"], "--log", "="),
                                     (["--strict"], "--log", "=", "x", "--stri"), ([], "./app", "--stri"),
                                     ([], "--", "--stri"), (["a b.supp"], "--strict", "./app", "a")):
                with self.subTest(words):
                    self.assertEqual(bash("run", *words, cwd=folder), expected)
        self.assertIn("printenv", bash("run", "--kernel", "k", "printen"))

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh_offers_each_option(self):
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(command, zsh("").split())
                self.assertEqual(OPTIONS[command] - options_in(zsh(command, "-")), set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
