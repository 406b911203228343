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
LEFT_A_CHILD = 1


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


class Server:
    def __init__(self, path: str) -> None:
        # A solution may replace these in their modules.
        self.clock, self.decode = time.perf_counter_ns, any_size(json.loads)
        self.encode = any_size(json.JSONEncoder(separators=(",", ":"), default=plain).encode)
        self.requests, self.replies = os.fdopen(3, "rb"), os.fdopen(4, "wb", closefd=False)
        self.path = path
        self.code: types.CodeType | None = None
        self.solution: Callable[..., Any] | None = None
        signal.signal(signal.SIGVTALRM, flush)

    def say(self, line: str) -> None:
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()

    def compiled(self) -> types.CodeType:
        if self.code is None:
            with open(self.path, "rb") as source:
                self.code = compile(source.read(), self.path, "exec", dont_inherit=True)
        return self.code

    def answer(self, fields: list[bytes]) -> None:
        """Takes the arguments out of `fields`, so that their text is not held during the call."""
        calls = self.decode(fields.pop())
        is_first = self.solution is None
        if is_first:
            self.say("resume")
            # Prints stay buffered so that they cost little, and still show after a time-out.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.05)
        if self.solution is None or fields[0] == b"reload":
            self.solution = load(self.compiled(), self.path, fields[1].decode())
        solution, clock, results = self.solution, self.clock, []
        cpu_before, start = cpu_used(), clock()
        for call in calls:
            results.append(solution(*call))
        took = min(clock() - start, cpu_used() - cpu_before + 2000)  # It counts in microseconds.
        flush()
        if is_first:
            self.say("pause")
        self.say(f"{took} {self.encode(results)}")

    def serve(self) -> None:
        self.say("ready 1\npause")
        for line in self.requests:
            fields = line.split(b"\t")
            del line
            self.answer(fields)

    def serve_in_forks(self) -> None:
        """This process never runs the solution, so each copy of it starts as a new one would."""
        self.compiled()
        self.say("ready 1")
        for line in self.requests:
            child = os.fork()
            if child == 0:
                self.answer(line.split(b"\t"))
                os._exit(LEFT_A_CHILD if has_children() else 0)
            _, status, usage = os.wait4(child, 0)
            if os.WIFSIGNALED(status):
                if os.WTERMSIG(status) != signal.SIGKILL:
                    signal.signal(os.WTERMSIG(status), signal.SIG_DFL)
                os.kill(os.getpid(), os.WTERMSIG(status))
            if status != 0 or os.listdir():
                os._exit(os.WEXITSTATUS(status))
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            self.say(f"used {int((usage.ru_utime + usage.ru_stime) * 1e9)} {peak}")


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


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
    forks = sys.argv[-1] == "--forks" and sys.argv.pop()
    status = 0
    try:
        server = Server(sys.argv[0])
        if forks:
            server.serve_in_forks()
        else:
            server.serve()
    except SystemExit as exit_call:
        status = exit_call.code if isinstance(exit_call.code, int) else int(exit_call.code is not None)
    except Exception as error:
        report(error)
        status = 1
    flush()
    # Threads that the solution left running must not hold the process.
    os._exit(status)


main()
