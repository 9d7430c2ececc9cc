"""The command line that the generators share."""

import argparse
from pathlib import Path
from typing import Callable


def write_seeds(description: str | None, write_case: Callable[[int, Path], object]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, required=True)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.first, args.first + args.count):
        write_case(seed, args.folder)
