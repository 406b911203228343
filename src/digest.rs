//! A name for some content, which no other content has.

use sha2::{Digest, Sha256};

#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Whether `hex` could have given this name.
    pub fn is_hex(name: &str) -> bool {
        name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn hex(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
