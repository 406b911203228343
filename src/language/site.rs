//! What LeetCode supplies to a source, which is added here so that every line keeps its number.

use super::code::{blanked, mentions, package_end};
use super::driver::Driver;
use super::go_imports;
use super::target::Target;
use crate::text::pattern;

const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; \
import java.io.*; import java.time.*; ";
const C_HEADERS: [&str; 10] =
    ["assert", "ctype", "float", "limits", "math", "stdbool", "stdint", "stdio", "stdlib", "string"];

macro_rules! supplied {
    ($($name:literal: $file:literal),*) => { &[$(($name, include_str!(concat!("drivers/site/", $file)))),*] };
}

/// A copy of a C or C++ source without what is put before it. The compiler quotes its lines from there.
pub const AS_WRITTEN: &str = "rj_as_written";

/// Whether a script crashed for want of a package that the site has.
pub fn lacks_its_package(log: &str) -> bool {
    pattern(r"(No module named|Cannot find module) '(sortedcontainers|numpy|pandas|scipy|lodash|@datastructures-js)")
        .is_match(log)
}

/// An editor's plug-in sends only what lies between its markers, and keeps a driver of its own outside.
pub fn submitted_part(source: &str) -> String {
    let marked = || pattern(r"(?s)@lc code=(?:begin|start)[^\n]*\n(.*\n)[^\n]*@lc code=end");
    let Some(inside) = source.contains("@lc code=").then(|| marked().captures(source)?.get(1)).flatten() else {
        return source.into();
    };
    let import = pattern(r"^(?:use std::.*;|import java\..*;|(?:from|import) [\w.]+(?: import .*)?|#include <.*>)\s*$");
    let outside = |text: &str| -> String {
        let is_kept = |line: &str| import.is_match(line) && !line.contains("leetgo");
        text.split_inclusive('\n')
            .map(|line| if is_kept(line) { line.into() } else { blanked(line).replace(' ', "") })
            .collect()
    };
    outside(&source[..inside.start()]) + inside.as_str()
}

impl Target {
    /// The definitions of the site's types that the code uses and lacks.
    fn missing_types(&self, code: &str) -> String {
        let types: &[(&str, &str)] = match self.driver {
            Driver::C => supplied!("ListNode": "list.h", "TreeNode": "tree.h"),
            Driver::Cpp => supplied!("ListNode": "list.hpp", "TreeNode": "tree.hpp"),
            Driver::Java => supplied!("ListNode": "ListNode.java", "TreeNode": "TreeNode.java", "Pair": "Pair.java"),
            Driver::Kotlin => supplied!("ListNode": "list.kt", "TreeNode": "tree.kt"),
            Driver::Rust => supplied!("ListNode": "list.rs", "TreeNode": "tree.rs"),
            Driver::Go => supplied!("ListNode": "list.go", "TreeNode": "tree.go"),
            _ => &[],
        };
        let is_missing = |name: &str| mentions(code, name) && !self.driver.declares(code, name);
        let is_supplied = |name: &str| {
            self.is_site_style || self.signature.iter().flat_map(|own| own.types()).any(|kind| kind.contains(name))
        };
        let missing = types.iter().filter(|(name, _)| is_missing(name) && is_supplied(name));
        missing.map(|(_, text)| text.trim_start_matches("package main\n")).collect()
    }

    /// The source with what it may take for granted.
    pub(super) fn furnished(&self, source: &str) -> String {
        let code = self.driver.code_alone(source);
        let types = self.missing_types(&code);
        let site = |text: &str| if self.is_site_style { text.to_owned() } else { String::new() };
        match self.driver {
            Driver::C | Driver::Cpp if !self.is_site_style && types.is_empty() => source.into(),
            Driver::Cpp => {
                format!(
                    "{}{types}#line 1 \"{AS_WRITTEN}\"\n{source}",
                    site("#include <bits/stdc++.h>\nusing namespace std;\n")
                )
            }
            Driver::C => {
                let own = mentions(&code, "UT_hash_handle").then_some("uthash");
                let headers: String =
                    C_HEADERS.into_iter().chain(own).map(|name| format!("#include <{name}.h>\n")).collect();
                format!("{}{types}#line 1 \"{AS_WRITTEN}\"\n{source}", site(&headers))
            }
            Driver::Java | Driver::Kotlin => {
                let imports = if self.driver == Driver::Java {
                    JAVA_IMPORTS
                } else {
                    "import java.util.*; import kotlin.math.*; "
                };
                let (package, rest) = source.split_at(package_end(&code));
                let end = if package.is_empty() || package.ends_with(';') { "" } else { ";" };
                format!("{package}{end}{}{}\n{types}", site(imports), rest.replace("import javafx.util.Pair;", ""))
            }
            Driver::Go => format!("{}\n{types}", go_imports::supplied(source, &code)),
            Driver::Rust if self.owner.is_some() && !self.driver.declares(&code, "Solution") => {
                format!("{source}\npub struct Solution;\n{types}")
            }
            _ => format!("{source}\n{types}"),
        }
    }
}
