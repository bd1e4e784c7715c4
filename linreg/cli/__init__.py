"""The command line: options.py reads it, and commands.py runs it."""

import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence

from linreg.cli.options import run
from linreg.errors import LinregError, LinregWarning


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. A refusal prints one message, and gives 2."""
    atexit.register(gc.freeze)  # spare Python its search for garbage on the way out
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for an ASCII-only terminal
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", LinregWarning)  # they are printed as notes
            print(run(sys.argv[1:] if argv is None else argv), flush=True)
    except LinregError as error:
        print(f"linreg: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("linreg: Out of memory. Use fewer rows or columns.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130  # what a shell reports for Ctrl-C
    except OSError as error:  # the output could not be written
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again
        if isinstance(error, BrokenPipeError):
            return 141  # what a shell reports when a reader, such as head, stops early
        print(f"linreg: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 2
    return 0
