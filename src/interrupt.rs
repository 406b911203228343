//! Ctrl-C as a flag, so that a run can stop its solvers and still report what it has.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once, mpsc};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::{Error, Result};

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Until this is called a signal ends the process as usual, which suits a wait for typed input.
pub fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the judge, and the launchers its solvers.
            let _ = signal_hook::flag::register(signal, FLAG.clone());
        }
    });
}

pub fn happened() -> bool {
    FLAG.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    if happened() { Err(Error::interrupted()) } else { Ok(()) }
}

/// For reading, which can be left behind at Ctrl-C in the middle of any step.
pub fn abandonable<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (done, outcome) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || done.send(work()).is_ok());
    thread.map_err(|cause| Error::judge(format!("cannot start a thread: {cause}")))?;
    loop {
        match outcome.recv_timeout(Duration::from_millis(50)) {
            Ok(result) => return result,
            Err(mpsc::RecvTimeoutError::Timeout) => check()?,
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Error::judge("reading the problem failed")),
        }
    }
}
