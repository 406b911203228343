//! A scratch folder to run `rj` in, and assertions on what it gave.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const REPO: &str = env!("CARGO_MANIFEST_DIR");
pub const RJ: &str = env!("CARGO_BIN_EXE_rj");
/// Drivers and precompiled headers take seconds to build, so the tests share them.
const SHARED_CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");
pub const BOARD: &str = "...D..R\n.D.G...\n....D.D\nD....D.\n..D....\n";

/// Ends the test early, and says so, unless these programs are installed. In CI they must be.
macro_rules! needs {
    ($($program:expr),*) => {
        if [$($program),*].iter().any(|program| !crate::rig::has(program)) {
            return;
        }
    };
}

pub fn has(program: &str) -> bool {
    let found =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(program).is_file());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{program} must be installed in CI");
        // Written directly, since the harness hides what a passing test prints.
        let _ =
            writeln!(std::io::stderr(), "skipped {}: no {program}", std::thread::current().name().unwrap_or("a test"));
    }
    found
}

pub fn example(name: &str) -> PathBuf {
    let path = Path::new(RJ).with_file_name("examples").join(name);
    assert!(path.exists(), "run `cargo build --examples` first");
    path
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether some process has this among its arguments.
pub fn is_running(mark: &str) -> bool {
    String::from_utf8_lossy(&Command::new("ps").args(["-Aww", "-o", "args="]).output().unwrap().stdout).contains(mark)
}

pub struct Dir {
    home: tempfile::TempDir,
    pub program: PathBuf,
    env: Vec<(String, PathBuf)>,
}

impl Dir {
    pub fn new() -> Self {
        let dir = Self { home: tempfile::tempdir().unwrap(), program: RJ.into(), env: Vec::new() };
        fs::create_dir(dir.path("")).unwrap();
        fs::create_dir(dir.path("../tmp")).unwrap();
        dir
    }

    /// A stdin-style problem with one case.
    pub fn with_case(input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> Self {
        let dir = Self::new();
        dir.file("cases/1.in", input).file("cases/1.out", expected);
        dir
    }

    pub fn ricochet() -> Self {
        let dir = Self::with_case(BOARD, "7\n");
        dir.file("judge.toml", "builtin = 'ricochet'\n");
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    pub fn env(mut self, name: &str, value: impl Into<PathBuf>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// An empty one, at `../cache`.
    pub fn with_own_cache(self) -> Self {
        let cache = self.home.path().join("cache");
        self.env("RJ_CACHE_DIR", cache)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.file(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// A solver that prints these bytes. They are in its own file, since it may read no other.
    pub fn printer(&self, name: &str, output: impl AsRef<[u8]>) -> &Self {
        self.script(name, "").file(name, [b"#!/bin/sh\nexec tail -n +3 \"$0\"\n", output.as_ref()].concat())
    }

    pub fn commit(&self, subject: &str) -> String {
        for line in ["init -q", "add .", &format!("commit -qm '{subject}'")] {
            self.git(line);
        }
        self.git("rev-parse HEAD").trim().into()
    }

    /// Whether the system lets `rj` seal reads. If not, the test says that it skipped; in CI it must.
    pub fn can_seal() -> bool {
        let probe = Self::with_case("", "");
        let can = probe.script("solutions/s", "").rj("judge --sealed").code == 0;
        if !can {
            assert!(std::env::var_os("CI").is_none(), "the kernel must have Landlock in CI");
            let _ = writeln!(std::io::stderr(), "skipped {}: no Landlock", std::thread::current().name().unwrap_or(""));
        }
        can
    }

    /// A C solver that ends by itself within 30 s, whatever `body` does.
    pub fn c(&self, name: &str, body: &str) -> &Self {
        let headers = ["assert", "signal", "stdio", "stdlib", "string", "time", "unistd"]
            .map(|header| format!("#include <{header}.h>\n"));
        self.file(
            &format!("solutions/{name}.c"),
            format!("{}int main(int argc, char **argv) {{ alarm(30); {body} }}\n", headers.concat()),
        )
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(shlex::split(line).unwrap()).current_dir(self.path("")).stdin(Stdio::null());
        command.env("RJ_CACHE_DIR", SHARED_CACHE).env("TMPDIR", self.home.path().join("tmp"));
        command.env("XDG_CONFIG_HOME", self.home.path().join("config"));
        command
            .env_remove("CLICOLOR_FORCE")
            .env_remove("GITHUB_STEP_SUMMARY")
            .env_remove("GITHUB_WORKSPACE")
            .envs(self.env.iter().cloned());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn rj(&self, line: &str) -> Run {
        let run = Run::of(self.command(line).spawn().unwrap());
        assert_eq!(fs::read_dir(self.path("../tmp")).unwrap().count(), 0, "scratch files were left");
        run
    }

    pub fn json(&self, line: &str) -> Run {
        let run = self.rj(&format!("{line} --format json"));
        assert_eq!(run.json["exit_code"], run.code, "{}{}", run.out, run.err);
        run
    }

    pub fn git(&self, line: &str) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        let output = git.args(shlex::split(line).unwrap()).current_dir(self.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
    pub json: Value,
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            code: output.status.code().unwrap_or(-1),
            json: serde_json::from_str(&out).unwrap_or_default(),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "no {text:?} in:\n{}\n{}", self.out, self.err);
        self
    }

    pub fn solvers(&self) -> impl Iterator<Item = &Value> {
        self.json["problems"].as_array().unwrap().iter().flat_map(|problem| problem["solvers"].as_array().unwrap())
    }

    #[track_caller]
    pub fn solver(&self, name: &str) -> &Value {
        self.solvers()
            .find(|solver| solver["name"] == name)
            .unwrap_or_else(|| panic!("no {name} in {}{}", self.out, self.err))
    }

    /// One field of each case of the first solver, joined by spaces.
    pub fn cases(&self, field: &str) -> String {
        let cases = self.solvers().next().unwrap_or_else(|| panic!("{}", self.out))["cases"].as_array().unwrap();
        cases.iter().map(|case| case[field].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
    }

    /// Every solver's file name starts with the verdict that it must get, as in `tle-sleeps.c`.
    #[track_caller]
    pub fn judged_as_named(self, count: usize) -> Self {
        for solver in self.solvers() {
            let file = solver["name"].as_str().unwrap().rsplit('/').next().unwrap();
            assert_eq!(solver["verdict"], file.split(['-', '.']).next().unwrap().to_uppercase(), "{solver:#}");
        }
        assert_eq!(self.solvers().count(), count, "{}{}", self.out, self.err);
        self
    }
}
