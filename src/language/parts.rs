//! Telling the sources of one program from whole programs that merely share a folder.

use std::path::Path;

use super::driver::Dialect;
use super::names::mentions;
use crate::files;
use crate::text::pattern;

/// The sources of a folder, by their places.
pub struct OneProgram {
    pub entry: usize,
    /// Whole programs that merely lie beside it.
    pub others: Vec<usize>,
}

/// What another source would import it as.
fn module_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // Such a file stands for its folder.
    let is_index = ["__init__", "index", "mod"].contains(&&*stem);
    if is_index { files::file_name(files::folder_of(path)) } else { stem.into() }
}

impl Dialect {
    /// They are one program if each but one is used by another, or if a script called `main` imports some of them.
    pub fn one_program_among(&'static self, sources: &[(&Path, String)]) -> Option<OneProgram> {
        let is_part = |&at: &usize| {
            let others =
                sources.iter().enumerate().filter(move |(other, _)| *other != at).map(|(_, (_, text))| &**text);
            let (path, text) = &sources[at];
            let name = module_name(path);
            if self.is_script() {
                others.into_iter().any(|other| imports(other, &name))
            } else {
                self.is_used_as_a_library(text, &name, others)
            }
        };
        let (parts, starts): (Vec<usize>, Vec<usize>) = (0..sources.len()).partition(is_part);
        if let ([entry], false) = (&starts[..], parts.is_empty()) {
            return Some(OneProgram { entry: *entry, others: Vec::new() });
        }
        // A compiler would be given the other programs too, so this is only for scripts.
        let uses_a_part = |at: usize| parts.iter().any(|&part| imports(&sources[at].1, &module_name(sources[part].0)));
        let is_main = |at: usize| module_name(sources[at].0).eq_ignore_ascii_case("main");
        let mains: Vec<usize> = starts.iter().copied().filter(|&at| is_main(at) && uses_a_part(at)).collect();
        let (&[entry], true) = (&mains[..], self.is_script()) else { return None };
        Some(OneProgram { entry, others: starts.into_iter().filter(|&at| !uses_a_part(at)).collect() })
    }

    fn is_used_as_a_library<'a>(
        &'static self,
        source: &str,
        name: &str,
        mut others: impl Iterator<Item = &'a str>,
    ) -> bool {
        let code = self.code_alone(source);
        let functions = self.signatures(source, &code);
        let can_start = functions.iter().any(|signature| {
            signature.name == self.main
                || signature.name == "solution"
                || signature.owner.as_deref() == Some("Solution")
        });
        let is_user = |other: &str| {
            let code = self.code_alone(other);
            let own_functions = self.signatures(other, &code);
            // Two whole solutions often have functions of the same name.
            let calls = |function: &str| {
                mentions(&code, function) && own_functions.iter().all(|signature| signature.name != function)
            };
            imports(other, name)
                || (name.len() > 1 && mentions(&code, name))
                || functions.iter().any(|signature| calls(&signature.name))
        };
        !can_start && others.any(is_user)
    }
}

fn imports(source: &str, name: &str) -> bool {
    let start = r#"(?m)(^\s*(from|import|mod|#\s*include\s*")[^#\n]*?|\brequire\(["'][./\w]*|\bfrom ["'][./\w]*)"#;
    source.contains(name) && pattern(&format!(r"{start}\b{}\b", regex_lite::escape(name))).is_match(source)
}
