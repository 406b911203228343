//! A search runs Python programs in copies of a loaded interpreter. That must change no verdict.

use crate::rig::Dir;

/// Each program must print the number that it reads.
fn problem() -> Dir {
    let dir = Dir::with_case("1\n", "1\n");
    dir.file("judge.toml", "input = {layout = 'n', constraints = '1 <= n <= 12'}").script("echo", "cat");
    dir
}

/// The search's verdict, which must be that of a fresh process on the input 7.
#[track_caller]
fn check(source: &str, verdict: &str) {
    let dir = problem();
    let run = dir.file("s.py", source).json("stress s.py echo --seed 1 --runs 12 --time-limit 500ms");
    let failure = &run.json["failure"];
    assert_eq!(failure["verdict"].as_str().unwrap_or("AC"), verdict, "{source}\n{}", run.out);
    assert!(failure["flaky"] != true && run.json["dropped"] == 0, "{source}\n{}", run.out);
    dir.file("cases/1.in", "7\n").file("cases/1.out", "7\n");
    assert_eq!(dir.json("judge s.py --time-limit 500ms").cases("verdict"), verdict, "{source}");
}

#[test]
fn programs_are_really_forked() {
    needs!("python3");
    // Only in a copy is the program's own code called from other code.
    let dir = problem();
    dir.file("s.py", "import sys\nn = int(input())\nprint(0 if n > 1 and sys._getframe().f_back else n)");
    assert_eq!(dir.json("stress s.py echo --seed 1").exits(1).json["failure"]["flaky"], true);
}

#[test]
fn every_way_to_read_and_write_works() {
    needs!("python3");
    for source in [
        "print(open(0).read(), end='')",
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
        "import os\nos.write(1, os.read(0, os.fstat(0).st_size or 99))",
        "out = open(1, 'w')\nout.write(input())",
        "import sys\nwith sys.stdout as out: out.write(input())",
        "print(open('/dev/stdin').read(), end='')",
        "import atexit\natexit.register(print, input())",
        "import atexit, io, sys\nsys.stdout = kept = io.StringIO()\natexit.register(lambda: sys.__stdout__.write(kept.getvalue()))\nprint(input())",
        "class Last:\n    def __del__(self): print(n)\nn = input()\nlast = Last()",
        "if __name__ == '__main__': print(input())",
    ] {
        check(source, "AC");
    }
}

#[test]
fn every_way_to_end_has_its_verdict() {
    needs!("python3");
    for (ending, verdict) in [
        ("sys.exit()", "AC"),
        ("exit(0)", "AC"),
        ("sys.exit(3)", "RE"),
        ("sys.exit('')", "RE"),
        ("sys.exit(0.0)", "RE"),
        ("os._exit(0)", "WA"),
        ("os._exit(4)", "RE"),
        ("os.abort()", "RE"),
        ("raise ValueError", "RE"),
        ("input()", "RE"),
        ("while True: pass", "TLE"),
    ] {
        let start = "import os, sys\nsys.stdout = open(1, 'w', closefd=False)\nn = int(input())\nprint(n)";
        check(&format!("{start}\nif n == 7:\n    {ending}"), verdict);
    }
}

#[test]
fn a_thread_with_a_large_stack_is_waited_for() {
    needs!("python3");
    let source = |check: &str| {
        format!(
            "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 26)\n\
             def deep(k): return k and deep(k - 1)\ndef main():\n    n = int(input())\n    {check}\n    print(n + deep(20000))\n\
             threading.Thread(target=main).start()"
        )
    };
    check(&source("pass"), "AC");
    check(&source("assert n != 7"), "RE");
}

#[test]
fn nothing_is_left_over_from_an_earlier_run() {
    needs!("python3");
    for source in [
        "import math\nmath.seen = getattr(math, 'seen', '') + input()\nprint(math.seen)",
        "import os\nos.environ['SEEN'] = os.environ.get('SEEN', '') + input()\nprint(os.environ['SEEN'])",
        "with open('seen', 'a') as file: file.write(input())\nprint(open('seen').read())",
        "import fcntl, os\nprint(0 if fcntl.fcntl(1, fcntl.F_GETFL) & os.O_APPEND else input())\nfcntl.fcntl(1, fcntl.F_SETFL, os.O_APPEND)",
    ] {
        check(source, "AC");
    }
}
