"""Runs the program given as the argument once for each input, each time in a copy of this process.

A request on descriptor 3 is a line with the input in hexadecimal. The reply on descriptor 4 is the nanoseconds on a
core, and in brackets the peak memory and the output in hexadecimal. The brackets are empty if the copy did not end
well, and rj then runs the input again in a new process.
"""

import atexit
import gc
import os
import sys
import types

LONGEST_OUTPUT = 1 << 20


def preload(code: types.CodeType) -> None:
    """Imports the standard modules that the program names. Its own modules may read the input as they load."""
    for name in code.co_names:
        is_standard = name in getattr(sys, "stdlib_module_names", ()) and name not in ("this", "antigravity")
        if (is_standard or name == "numpy") and not os.path.exists(os.path.join(sys.path[0], name + ".py")):
            try:
                __import__(name)
            except Exception:
                pass  # The program gets the same error, if it really imports it.


def scratch(descriptor: int) -> None:
    """Puts an empty file with no name in place of a standard stream."""
    file = os.open("rj_stream", os.O_RDWR | os.O_CREAT | os.O_EXCL)
    os.unlink("rj_stream")
    os.dup2(file, descriptor)
    os.close(file)


def run(code: types.CodeType) -> None:
    """Runs the program and ends as the interpreter would, but without taking every module apart."""
    status = 1
    try:
        os.closerange(3, 5)
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__dict__.update(__file__=sys.argv[0], __builtins__=sys.modules["builtins"])
        try:
            exec(code, module.__dict__)
        except SystemExit as exit_call:
            # Any other value is a failure, even an empty string.
            if exit_call.code is not None and not (isinstance(exit_call.code, int) and exit_call.code == 0):
                raise
        if "threading" in sys.modules:
            getattr(sys.modules["threading"], "_shutdown")()  # noqa: B009
        atexit._run_exitfuncs()
        # A stream that the program opened itself is flushed when it is dropped.
        if not getattr(sys.stdout, "closed", False):
            sys.stdout.flush()
        module.__dict__.clear()
        gc.collect()
        for stream in (sys.stdout, sys.__stdout__, sys.stderr):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        status = 0
    finally:
        os._exit(status)


def serve() -> None:
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        text = source.read()
    code = compile(text, sys.argv[0], "exec", dont_inherit=True)
    preload(code)
    # The standard output that rj reads must stay open for as long as this lives.
    os.dup(1)
    if hasattr(gc, "freeze"):
        gc.freeze()
    replies = os.fdopen(4, "w")
    print("ready 1", file=replies, flush=True)
    for line in os.fdopen(3):
        # Only the interpreter itself runs finalizers in their real order.
        if b"__del__" in text:
            print("0 []", file=replies, flush=True)
            continue
        # A copy shares its open files with this process, flags and all, so each gets new ones.
        scratch(0)
        scratch(1)
        os.pwrite(0, bytes.fromhex(line), 0)
        child = os.fork()
        if child == 0:
            run(code)
        _, status, usage = os.wait4(child, 0)
        size = os.fstat(1).st_size
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        left_files = os.listdir()
        ran = f"{peak} {os.pread(1, size, 0).hex()}" if status == 0 and size < LONGEST_OUTPUT else ""
        if left_files != FIRST_FILES:
            return
        print(f"{int((usage.ru_utime + usage.ru_stime) * 1e9)} [{ran}]", file=replies, flush=True)


FIRST_FILES = os.listdir()
serve()
