//! What a solver can and cannot do.

use crate::rig::Dir;

#[test]
#[cfg(target_os = "linux")]
fn a_solver_has_its_scratch_folder_and_nothing_else() {
    needs!("python3");
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let dir = Dir::with_case("", "").env("SECRET", "value");
    let probe = format!(
        "import os, socket\n\
         def attempt(deed):\n    try: deed(); return 'yes'\n    except (OSError, KeyError): return 'no'\n\
         print(os.listdir('.'), *map(attempt, [lambda: open('mine', 'w'), lambda: open({0:?}, 'a'), lambda: os.chmod({0:?}, 0o600),\n\
         lambda: os.utime({0:?}), lambda: socket.socketpair(type=socket.SOCK_DGRAM), socket.socketpair,\n\
         lambda: socket.create_connection(('127.0.0.1', {1})), lambda: os.environ['SECRET']]))",
        dir.path("precious").display().to_string(),
        server.local_addr().unwrap().port()
    );
    dir.file("precious", "").file("solutions/a.py", &probe).file("solutions/b.py", &probe);
    dir.file("cases/1.out", "[] yes no no no no yes no no").rj("judge -j 1").exits(0);
    dir.file("cases/1.out", "[] yes yes yes yes yes yes yes yes").rj("judge -j 1 --no-sandbox").exits(0);
}

#[test]
fn a_missing_sandbox_is_mentioned_once() {
    let dir = Dir::with_case("", "").env("RJ_PORTABLE", "1");
    dir.script("solutions/a", "").script("solutions/b", "");
    assert_eq!(dir.rj("judge").exits(0).err.matches("no full sandbox").count(), 1);
    dir.rj("doctor").exits(0).says("solvers CAN use the network");
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let dir = Dir::with_case("", "1");
    dir.script("solutions/s\x1b[2J", r"printf '\033]0;title\007\302\233'; printf '\033[31m' >&2");
    for format in ["text", "json", "markdown", "junit", "html"] {
        let run = dir.rj(&format!("judge -v --format {format}")).exits(1);
        assert!(!run.out.contains(['\x1b', '\x07', '\u{9b}']), "{format}");
    }
}
