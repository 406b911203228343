"""Calls `solution` in the file given as the argument. session.rs describes the protocol."""

from __future__ import annotations

import json
import os
import signal
import sys
import time
import types

# Importing `typing` would lengthen every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

STREAMS = (sys.stdout, sys.stderr)


def flush(*_: object) -> None:
    for stream in STREAMS:
        try:
            stream.flush()
        except (OSError, RuntimeError, ValueError):
            pass  # The solution closed it, or is in the middle of a write.


def load(code: types.CodeType, path: str) -> Callable[..., Any]:
    # Any name but __main__ leaves the code under a main guard alone.
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    exec(code, module.__dict__)
    function: Callable[..., Any] = module.solution
    return function


def plain(value: Any) -> Any:
    """NumPy values become Python's own. Anything else is shown, and equals no expected value."""
    return value.tolist() if hasattr(value, "tolist") else {type(value).__name__: repr(value)}


def serve(path: str) -> None:
    # A solution may replace these in their modules.
    clock, decode = time.perf_counter_ns, json.loads
    encode = json.JSONEncoder(separators=(",", ":"), default=plain).encode
    # Prints stay buffered so that they cost little, and still show after a time-out.
    signal.signal(signal.SIGVTALRM, flush)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.05)
    requests, replies = os.fdopen(3, "rb"), os.fdopen(4, "wb")
    replies.write(b"ready 1\n")
    replies.flush()
    code = solution = None
    for line in requests:
        if code is None:
            with open(path, "rb") as source:
                code = compile(source.read(), path, "exec", dont_inherit=True)
        if solution is None or line.startswith(b"reload"):
            solution = load(code, path)
        calls = decode(line.rpartition(b"\t")[2])
        results = []
        start = clock()
        for arguments in calls:
            results.append(solution(*arguments))
        took = clock() - start
        flush()
        replies.write(f"{took} {encode(results)}\n".encode())
        replies.flush()


def report(error: Exception) -> None:
    import traceback

    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    flush()
    traceback.print_exception(type(error), error, frames, file=STREAMS[1])


def main() -> None:
    del sys.argv[0]
    status = 0
    try:
        serve(sys.argv[0])
    except SystemExit as exit_call:
        status = exit_call.code if isinstance(exit_call.code, int) else int(exit_call.code is not None)
    except Exception as error:
        report(error)
        status = 1
    flush()
    # Threads that the solution left running must not hold the process.
    os._exit(status)


main()
