//! What a sealed program must still be able to read.

use std::path::{Path, PathBuf};

const SYSTEM: &str = "/usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/lib \
    /bin /sbin /lib /lib32 /lib64 /etc /proc /sys /nix/store /dev/null /dev/zero /dev/random /dev/urandom";
const LIBRARY_PATHS: [&str; 2] = ["LD_LIBRARY_PATH", "NODE_PATH"];

/// With the libraries that the user's environment names.
pub fn system_folders() -> Vec<PathBuf> {
    let named =
        LIBRARY_PATHS.iter().filter_map(std::env::var_os).flat_map(|list| Vec::from_iter(std::env::split_paths(&list)));
    let packages =
        std::env::var_os("PYTHONUSERBASE").map(PathBuf::from).or(std::env::home_dir().map(|home| home.join(".local")));
    let own = named.chain(packages.map(|base| base.join("lib"))).filter(|path| path.is_absolute());
    SYSTEM.split(' ').map(PathBuf::from).chain(own).collect()
}

/// The parts of the installation that a compiler or a runtime belongs to. Its prefix may be a home folder, so not all of that.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    for program in [Some(program.into()), program.canonicalize().ok()].into_iter().flatten() {
        let (Some(folder), Some(prefix)) = (program.parent(), program.ancestors().nth(2)) else { continue };
        // .NET keeps its libraries beside the program.
        parts.extend(["host", "shared"].map(|part| folder.join(part)));
        parts.extend(["lib", "lib64", "libexec", "conf", "ssl", "pyvenv.cfg"].map(|part| prefix.join(part)));
        parts.push(program);
    }
    parts.retain(|part| part.exists());
    parts
}
