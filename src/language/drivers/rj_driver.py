"""Calls a function in the file given as the argument. protocol.rs describes the protocol."""

from __future__ import annotations

import json
import os
import resource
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


def load(code: types.CodeType, path: str, name: str) -> Callable[..., Any]:
    # Any name but __main__ leaves the code under a main guard alone.
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    exec(code, module.__dict__)
    function: Callable[..., Any] = getattr(module, name)
    return function


def plain(value: Any) -> Any:
    """NumPy values become Python's own. Anything else is shown, and equals no expected value."""
    return value.tolist() if hasattr(value, "tolist") else {type(value).__name__: repr(value)}


def any_size(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Lifts the limit on an integer's digits for `convert` alone. The solution keeps it, as on the sites."""
    if not hasattr(sys, "set_int_max_str_digits"):
        return convert
    get_limit, set_limit = sys.get_int_max_str_digits, sys.set_int_max_str_digits

    def unlimited(value: Any) -> Any:
        limit = get_limit()
        set_limit(0)
        converted = convert(value)
        set_limit(limit)
        return converted

    return unlimited


def cpu_used() -> int:
    """The process's own clock moves only at the scheduler's ticks while a timer is set on it."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return int((usage.ru_utime + usage.ru_stime) * 1e9)


def serve(path: str) -> None:
    # A solution may replace these in their modules.
    clock, decode = time.perf_counter_ns, any_size(json.loads)
    encode = any_size(json.JSONEncoder(separators=(",", ":"), default=plain).encode)
    # Prints stay buffered so that they cost little, and still show after a time-out.
    signal.signal(signal.SIGVTALRM, flush)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.05)
    requests, replies = os.fdopen(3, "rb"), os.fdopen(4, "wb", closefd=False)

    def say(line: str) -> None:
        replies.write(f"{line}\n".encode())
        replies.flush()

    say("ready 1\npause")
    code = solution = None
    for line in requests:
        mode, name, _, arguments = line.split(b"\t")
        del line
        calls = decode(arguments)
        del arguments
        is_first = code is None
        if code is None:
            say("resume")
            with open(path, "rb") as source:
                code = compile(source.read(), path, "exec", dont_inherit=True)
        if solution is None or mode == b"reload":
            solution = load(code, path, name.decode())
        results = []
        cpu_before, start = cpu_used(), clock()
        for call in calls:
            results.append(solution(*call))
        took = min(clock() - start, cpu_used() - cpu_before + 2000)  # It counts in microseconds.
        flush()
        if is_first:
            say("pause")
        say(f"{took} {encode(results)}")


def report(error: Exception) -> None:
    # Importing takes long enough to turn a crash near the time limit into a time-out.
    os.write(4, b"pause\n")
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
