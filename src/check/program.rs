//! The two conventions that checkers, interactors and validators follow.

use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accepted,
    Rejected,
    Broken,
}

impl Protocol {
    /// The exit code of testlib's `quitp`, which gives points.
    pub const TESTLIB_POINTS: i32 = 7;
    pub const KATTIS_ACCEPTS: i32 = 42;
    const KATTIS_REJECTS: i32 = 43;

    /// The arguments of a checker or an interactor. A testlib checker reads `output`, and a testlib
    /// interactor writes it.
    pub fn arguments(self, input: &Path, output: &Path, answer: &Path, feedback: &Path) -> [OsString; 3] {
        match self {
            Self::Testlib => [input.into(), output.into(), answer.into()],
            // Joining nothing adds the closing separator that validators rely on.
            Self::Kattis => [input.into(), answer.into(), feedback.join("").into()],
        }
    }

    /// `code` is absent if the program was killed.
    pub fn decision(self, code: Option<i32>) -> Decision {
        match (self, code) {
            (Self::Testlib, Some(0)) | (Self::Kattis, Some(Self::KATTIS_ACCEPTS)) => Decision::Accepted,
            // A wrong answer, a presentation error, output after the answer, and an output that ends too soon
            (Self::Testlib, Some(1 | 2 | 4 | 8)) | (Self::Kattis, Some(Self::KATTIS_REJECTS)) => Decision::Rejected,
            _ => Decision::Broken,
        }
    }
}
