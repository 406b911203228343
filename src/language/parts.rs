//! Telling the sources of one program from whole programs that merely share a folder.

use std::path::Path;

use super::code::mentions;
use super::driver::Dialect;
use crate::files;
use crate::text::pattern;

impl Dialect {
    /// The place of the source at which they start, if they are one program: no other can start, and each is used by another.
    pub fn entry_among(&'static self, sources: &[(&Path, String)]) -> Option<usize> {
        let is_part = |at: usize| {
            let others =
                || sources.iter().enumerate().filter(move |(other, _)| *other != at).map(|(_, (_, text))| &**text);
            let (path, text) = &sources[at];
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            // Such a file stands for its folder.
            let is_index = ["__init__", "index", "mod"].contains(&&*stem);
            let name = if is_index { files::file_name(files::folder_of(path)) } else { stem.into() };
            match self.is_script() {
                true => others().any(|other| imports(other, &name)),
                false => self.is_used_as_a_library(text, &name, others()),
            }
        };
        let mut entries = (0..sources.len()).filter(|&at| !is_part(at));
        entries.next().filter(|_| sources.len() > 1 && entries.next().is_none())
    }

    fn is_used_as_a_library<'a>(
        &'static self,
        source: &str,
        name: &str,
        mut others: impl Iterator<Item = &'a str>,
    ) -> bool {
        let code = self.code_alone(source);
        let functions = self.signatures(source, &code);
        let can_start = functions
            .iter()
            .any(|own| own.name == self.main || own.name == "solution" || own.owner.as_deref() == Some("Solution"));
        let is_user = |other: &str| {
            let code = self.code_alone(other);
            let own_functions = self.signatures(other, &code);
            // Two whole solutions often have functions of the same name.
            let calls =
                |function: &str| mentions(&code, function) && own_functions.iter().all(|own| own.name != function);
            imports(other, name)
                || (name.len() > 1 && mentions(&code, name))
                || functions.iter().any(|own| calls(&own.name))
        };
        !can_start && others.any(is_user)
    }
}

fn imports(source: &str, name: &str) -> bool {
    let start = r#"(?m)(^\s*(from|import|mod|#\s*include\s*")[^#\n]*?|\brequire\(["'][./\w]*|\bfrom ["'][./\w]*)"#;
    source.contains(name) && pattern(&format!(r"{start}\b{}\b", regex_lite::escape(name))).is_match(source)
}
