//! The Linux sandbox: Landlock for files and signals, seccomp for the network. Neither needs root.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;
use rustix::thread::CapabilitySet;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::{NO_CALL_FILTER, NO_FILE_RULES, Sandbox};
use crate::process::Confinement;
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

/// Each place, with what may be done in it.
pub type Common = Vec<(OwnedFd, BitFlags<AccessFs>)>;

pub fn prepare(scratch: &Path, confinement: Confinement) -> Sandbox {
    let _ = rustix::thread::set_no_new_privs(true);
    drop_privileges();
    let common = can_seal().then(|| common_places(scratch, confinement));
    let mut gaps = if common.is_some() { 0 } else { NO_FILE_RULES };
    // Compilers set the modes of files, and some talk to their own helpers through sockets.
    if confinement == Confinement::Run && filter_calls().is_none() {
        gaps |= NO_CALL_FILTER;
    }
    Sandbox { confinement, common, gaps }
}

/// Root keeps only its right to reach files, which Landlock then limits.
fn drop_privileges() {
    if let Ok(mut sets) = rustix::thread::capabilities(None) {
        for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
            *set &= CapabilitySet::DAC_OVERRIDE;
        }
        let _ = rustix::thread::set_capabilities(None, sets);
    }
}

/// The rights that are refused wherever no rule grants them.
fn limited_rights(confinement: Confinement) -> BitFlags<AccessFs> {
    match confinement {
        // Landlock always limits moves between folders, so that right must be named in order to be granted.
        Confinement::Build => AccessFs::ReadFile | AccessFs::Refer,
        _ => AccessFs::from_write(ABI::V3) | AccessFs::ReadFile | AccessFs::ReadDir,
    }
}

fn reading(confinement: Confinement) -> BitFlags<AccessFs> {
    limited_rights(confinement) & (AccessFs::ReadFile | AccessFs::ReadDir)
}

fn open(path: &Path) -> Option<OwnedFd> {
    rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()
}

fn common_places(scratch: &Path, confinement: Confinement) -> Common {
    let mut places: Vec<_> = system_folders().iter().map(|path| (path.as_path(), reading(confinement))).collect();
    places.push((scratch, limited_rights(confinement)));
    places.push(match confinement {
        Confinement::Build => (Path::new("/"), AccessFs::Refer.into()),
        _ => (Path::new("/dev/null"), AccessFs::WriteFile | AccessFs::Truncate),
    });
    places.into_iter().filter_map(|(path, rights)| Some((open(path)?, rights))).collect()
}

pub fn can_seal() -> bool {
    let ruleset = Ruleset::default().handle_access(AccessFs::ReadFile).and_then(Ruleset::create);
    ruleset.is_ok_and(|ruleset| Option::<OwnedFd>::from(ruleset).is_some())
}

/// They are made anew for each child, since they name its input.
pub fn file_rules(sandbox: &Sandbox, order: &Order) -> io::Result<Option<OwnedFd>> {
    let Some(common) = &sandbox.common else { return Ok(None) };
    let reading = reading(sandbox.confinement);
    let make = || -> Result<RulesetCreated, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(limited_rights(sandbox.confinement))?;
        if sandbox.confinement == Confinement::Run {
            ruleset = ruleset.scope(Scope::from_all(ABI::V6))?;
        }
        let mut ruleset = ruleset.create()?;
        for (place, rights) in common {
            ruleset = ruleset.add_rule(PathBeneath::new(place, *rights))?;
        }
        for place in order.readable.paths.iter().filter_map(|path| open(path)) {
            ruleset = ruleset.add_rule(PathBeneath::new(place, reading))?;
        }
        let listable = order.readable.listable.iter().filter(|_| reading.contains(AccessFs::ReadDir));
        for place in listable.filter_map(|path| open(path)) {
            ruleset = ruleset.add_rule(PathBeneath::new(place, AccessFs::ReadDir))?;
        }
        // A program may open its input again, as /dev/stdin. That needs no rule if it has no name, as a pipe has none.
        if let Some(input) = order.fds.first() {
            let _ = (&mut ruleset).add_rule(PathBeneath::new(input, AccessFs::ReadFile));
        }
        Ok(ruleset)
    };
    make().map(Into::into).map_err(io::Error::other)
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
    // Before Linux 6.2, Landlock takes an `open` that only reads as harmless, even if it also empties the file.
    let empties = |flags_at: u8| -> Option<Vec<SeccompRule>> {
        let mask = SeccompCmpOp::MaskedEq((libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC) as u64);
        let rule = |flags: libc::c_int| {
            let condition = SeccompCondition::new(flags_at, SeccompCmpArgLen::Dword, mask.clone(), flags as u64);
            SeccompRule::new(vec![condition.ok()?]).ok()
        };
        [libc::O_TRUNC, libc::O_TRUNC | libc::O_WRONLY | libc::O_RDWR].into_iter().map(rule).collect()
    };
    let mut conditional = vec![datagram_pairs, attribute_changes, (libc::SYS_openat, empties(2)?)];
    #[cfg(target_arch = "x86_64")]
    conditional.push((libc::SYS_open, empties(1)?));
    // This call has its flags behind a pointer, where a filter cannot see them.
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict.handle_access(AccessFs::Truncate).is_err() {
        conditional.push((libc::SYS_openat2, Vec::new()));
    }
    #[allow(clippy::useless_conversion, reason = "`c_long` is 32 bits on some targets")]
    let rules = always.chain(conditional).map(|(call, rules)| (i64::from(call), rules)).collect();
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into().ok()?);
    seccompiler::apply_filter(&BpfProgram::try_from(filter.ok()?).ok()?).ok()
}

/// The file rules bind each child and not the launcher, which puts the launcher out of its reach.
pub fn confine(rules: Option<&OwnedFd>) -> io::Result<()> {
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    let Some(rules) = rules else { return Ok(()) };
    // SAFETY: the call takes a descriptor that the caller keeps open, and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
