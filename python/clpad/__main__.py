"""Becomes the clpad executable."""

import os
import signal
import sys

from ._files import Error, command


def main() -> None:
    try:
        path = command()
    except Error as error:
        print(f"clpad: {error}", file=sys.stderr)
        sys.exit(125)
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(path, [path, *sys.argv[1:]])


if __name__ == "__main__":
    main()
