#!/usr/bin/env python3
"""For scripts that run `python hipify_cli.py`: hands over to `hipshift hipify-torch`."""

import os
import sys

if __name__ == "__main__":
    program = os.environ.get("HIPSHIFT", "hipshift")
    try:
        os.execvp(program, [program, "hipify-torch", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"cannot run {program} ({error.strerror}): put it on PATH, or set HIPSHIFT")
