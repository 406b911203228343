//! The Linux sandbox: Landlock for files and signals, seccomp for the network. Neither needs root.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::process::Signal;
use rustix::thread::CapabilitySet;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Sandbox;
use crate::process::seal::system_folders;
use crate::process::wire::Order;

/// Sockets, `io_uring` (which can open them too), and the changes to files that Landlock does not see.
const REFUSED: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which have one number on every architecture
    452,
    463,
    466,
    469,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// The `ioctl` requests that set a file's flags or version (each in two widths), its extended flags, and verity.
const REFUSED_REQUESTS: [u64; 6] = [0x4008_6602, 0x4004_6602, 0x4008_7602, 0x4004_7602, 0x401c_5820, 0x4080_6685];

pub fn prepare(scratch: &Path) -> Sandbox {
    let _ = rustix::thread::set_no_new_privs(true);
    drop_privileges();
    Sandbox { file_rules: file_rules(scratch, None), calls_filtered: filter_calls().is_some() }
}

/// Root keeps only its right to reach files, which Landlock then limits to reading.
fn drop_privileges() {
    if let Ok(mut sets) = rustix::thread::capabilities(None) {
        for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
            *set &= CapabilitySet::DAC_OVERRIDE;
        }
        let _ = rustix::thread::set_capabilities(None, sets);
    }
}

/// With a list of what is `readable`, nothing else is.
fn file_rules(scratch: &Path, readable: Option<Vec<OwnedFd>>) -> Option<OwnedFd> {
    let reads = if readable.is_some() { AccessFs::ReadFile | AccessFs::ReadDir } else { BitFlags::empty() };
    let all = AccessFs::from_write(ABI::V3) | reads;
    let ruleset = Ruleset::default().handle_access(all).ok()?.scope(Scope::from_all(ABI::V6)).ok()?.create().ok()?;
    let mut ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(scratch).ok()?, all)).ok()?;
    for place in readable.into_iter().flatten() {
        ruleset = ruleset.add_rule(PathBeneath::new(place, reads)).ok()?;
    }
    ruleset
        .add_rule(PathBeneath::new(PathFd::new("/dev/null").ok()?, AccessFs::WriteFile | AccessFs::Truncate))
        .ok()?
        .into()
}

pub fn can_seal() -> bool {
    file_rules(Path::new("/"), Some(Vec::new())).is_some()
}

pub fn seal(scratch: &Path, order: &Order) -> io::Result<Sandbox> {
    let paths = system_folders().into_iter().chain(order.readable.iter().cloned());
    let places = paths.filter_map(|path| rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok());
    // A program may open its input again, as /dev/stdin or by its name.
    let is_file =
        |fd: &&OwnedFd| rustix::fs::fstat(fd).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_file());
    let inputs = order.fds.iter().filter(is_file).filter_map(|fd| fd.try_clone().ok());
    let rules =
        file_rules(scratch, Some(places.chain(inputs).collect())).ok_or(io::Error::from_raw_os_error(libc::ENOSYS))?;
    Ok(Sandbox { file_rules: Some(rules), calls_filtered: true })
}

/// Installing a filter costs more than all the rest of a start, so the launcher does it once.
fn filter_calls() -> Option<()> {
    let always = REFUSED.iter().map(|&call| (call, Vec::new()));
    // Runtimes need socket pairs, but one of datagrams can send to any local socket by its name.
    let of_type = |kind: libc::c_int| {
        let condition = SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(0xf), kind as u64);
        SeccompRule::new(vec![condition.ok()?]).ok()
    };
    let datagram_pairs = (libc::SYS_socketpair, vec![of_type(libc::SOCK_DGRAM)?, of_type(libc::SOCK_RAW)?]);
    let asks = |request: u64| {
        SeccompRule::new(vec![SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, request).ok()?]).ok()
    };
    let attribute_changes = (libc::SYS_ioctl, REFUSED_REQUESTS.into_iter().map(asks).collect::<Option<_>>()?);
    #[allow(clippy::useless_conversion, reason = "`c_long` is 32 bits on some targets")]
    let rules =
        always.chain([datagram_pairs, attribute_changes]).map(|(call, rules)| (i64::from(call), rules)).collect();
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into().ok()?);
    seccompiler::apply_filter(&BpfProgram::try_from(filter.ok()?).ok()?).ok()
}

/// The file rules bind each child and not the launcher, which puts the launcher out of its reach.
pub fn confine(sandbox: Option<&Sandbox>) -> io::Result<()> {
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    let Some(rules) = sandbox.and_then(|sandbox| sandbox.file_rules.as_ref()) else { return Ok(()) };
    // SAFETY: the call takes a descriptor that `sandbox` keeps open, and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
