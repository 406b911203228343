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
FLAGS = [flag for flag in sys.argv[2:] if flag != "--forks"]
if FLAGS:
    import rj_site as site
IS_LINKED = any(flag.startswith("--links=") for flag in FLAGS)
if IS_LINKED:
    import rj_linked as linked


def flush(*_: object) -> None:
    for stream in STREAMS:
        try:
            stream.flush()
        except (OSError, RuntimeError, ValueError):
            pass  # The solution closed it, or is in the middle of a write.


def load(code: types.CodeType, path: str, given: dict[str, Any]) -> dict[str, Any]:
    # Any name but __main__ leaves the code under a main guard alone.
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__dict__.update(given, __file__=path)
    exec(code, module.__dict__)
    return module.__dict__


def plain(value: Any) -> Any:
    """NumPy's values and LeetCode's become lists. Anything else is shown, and equals no expected value."""
    if FLAGS and hasattr(value, "val"):
        return linked.written(value) if IS_LINKED else {"rj node": site.written(value)}
    if "--site" in FLAGS and hasattr(value, "__iter__"):
        return list(value)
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
        self.scope: dict[str, Any] | None = None
        self.given = site.names("--site" in FLAGS, "--older" in FLAGS) if FLAGS else {}
        if IS_LINKED:
            self.given["Node"] = linked.Node
        signal.signal(signal.SIGVTALRM, flush)

    def say(self, line: str) -> None:
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()

    def compiled(self) -> types.CodeType:
        if self.code is None:
            with open(self.path, "rb") as source:
                text = source.read()
            if "--site" in FLAGS:
                site.add_third_party(self.given, text)
            tree = site.as_python2(text) if "--older" in FLAGS else text
            self.code = compile(tree, self.path, "exec", dont_inherit=True)
        return self.code

    def answer(self, fields: list[bytes]) -> None:
        """Takes the arguments out of `fields`, so that their text is not held during the call."""
        calls = self.decode(fields.pop())
        is_first = self.scope is None
        if is_first:
            self.say("resume")
            # Prints stay buffered so that they cost little, and still show after a time-out.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.05)
        if self.scope is None or fields[0] == b"reload":
            self.scope = load(self.compiled(), self.path, self.given)
        scope, (owner, _, name) = self.scope, fields[1].decode().rpartition(".")
        if "--class" in FLAGS:
            self.call_methods(scope, calls)
            return
        if IS_LINKED:
            calls = [[linked.built(table)] for [table] in calls]
        elif "--nodes" in FLAGS:
            calls = [site.with_nodes(call, scope) for call in calls]
        solution = (lambda *call: getattr(scope[owner](), name)(*call)) if owner else scope[name]
        clock, results = self.clock, []
        cpu_before, start = cpu_used(), clock()
        for call in calls:
            results.append(solution(*call))
        took = min(clock() - start, cpu_used() - cpu_before + 2000)  # It counts in microseconds.
        flush()
        if is_first:
            self.say("pause")
        if "--back" in FLAGS:
            results = [[result, calls[at][0]] for at, result in enumerate(results)]
        self.say(f"{took} {self.encode(results)}")

    def call_methods(self, scope: dict[str, Any], sequences: list[list[Any]]) -> None:
        took, cpu_before, answers = 0, cpu_used(), []
        for sequence in sequences:
            instance, results = None, []
            for at in range(0, len(sequence), 2):
                name, arguments = sequence[at : at + 2]
                if instance is None and name not in scope:
                    raise NameError(f"the case calls the class {name}, and the source has no class of that name")
                callee = scope[name] if instance is None else getattr(instance, name)
                arguments = site.with_nodes(arguments, scope) if "--nodes" in FLAGS else arguments
                start = self.clock()
                result = callee(*arguments)
                took += self.clock() - start
                if instance is None:
                    instance, result = result, None
                # A later call may change it.
                results.append(self.encode(result))
            answers.append(f"[{','.join(results)}]")
        flush()
        self.say(f"{min(took, cpu_used() - cpu_before + 2000)} [{','.join(answers)}]")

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
    forks = "--forks" in sys.argv
    sys.argv[:] = sys.argv[1:2]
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
