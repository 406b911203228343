//! The functions of the languages whose blocks are in braces.

use crate::language::code::{blanked, closing};
use crate::language::driver::Driver;
use crate::language::names::words;
use crate::language::signature::Signature;
use crate::text::pattern;

/// No head of a definition is longer, which keeps the work linear.
const LONGEST_HEAD: usize = 300;
const MODIFIERS: &str = r"\b(public|private|protected|static|inline|final|constexpr|virtual|explicit|extern|synchronized|internal|override|unsafe)\b|@\w+|\[\[.*\]\]|__attribute__\s*\(\(.*\)\)";

/// A class, or a block such as a namespace that is looked into as well.
#[derive(Clone, Default)]
struct Scope {
    owner: Option<String>,
    is_private: bool,
}

/// Each with its position.
pub fn scan(driver: Driver, code: &str) -> Vec<(usize, Signature)> {
    let directives = pattern(r"(?m)^[ \t]*#[ \t]*(?:define|include|pragma|if|else|endif|undef)(?:.*\\\n)*.*");
    let code = &*directives.replace_all(code, |found: &regex_lite::Captures| blanked(&found[0]));
    let mut all = Vec::<(usize, Signature)>::new();
    let mut scopes = vec![Scope::default()];
    // Where the statement starts, and where the parameters of the last definition end.
    let mut at = 0;
    let mut start = 0;
    let mut defined = 0;
    while at < code.len() {
        let head = || &code[code.ceil_char_boundary(start.max(at.saturating_sub(LONGEST_HEAD)))..at];
        let scope = scopes.last().cloned().unwrap_or_default();
        match code.as_bytes()[at] {
            b';' => start = at + 1,
            b'}' => {
                scopes.truncate((scopes.len() - 1).max(1));
                start = at + 1;
            }
            b':' if driver.starts_private && ["public", "private", "protected"].contains(&head().trim()) => {
                scopes.last_mut().into_iter().for_each(|innermost| innermost.is_private = head().trim() != "public");
                start = at + 1;
            }
            b'{' => {
                match opened(driver, &code[start.max(defined)..at], &scope) {
                    Some(inner) => scopes.push(inner),
                    None => {
                        let end = closing(code, at);
                        if let Some((_, signature)) = all.last_mut()
                            && defined > start
                        {
                            signature.body += &code[at..end];
                        }
                        at = end;
                    }
                }
                start = (at + 1).min(code.len());
            }
            b'(' => {
                let end = closing(code, at);
                let rest = code.get(end + 1..).unwrap_or_default();
                let rest = &rest[..rest.floor_char_boundary(LONGEST_HEAD)];
                if let Some(mut signature) = definition(driver, head(), rest, &scope) {
                    signature.params = driver.parameters(&code[at + 1..end], &code[at + 1..end]);
                    // A body that is only an expression has no braces.
                    signature.body = rest.lines().next().unwrap_or_default().into();
                    all.push((at, signature));
                    defined = end;
                }
                at = end;
            }
            b'>' if head().ends_with('=') => {
                if let Some(found) = pattern(r"(\w+)\s*=\s*(\w+)\s*=$").captures(head()) {
                    let params = driver.parameters(&found[2], &found[2]);
                    all.push((
                        at,
                        Signature { name: found[1].into(), owner: scope.owner, params, ..Signature::default() },
                    ));
                    defined = at;
                }
            }
            _ => {}
        }
        at += 1;
    }
    all
}

fn opened(driver: Driver, head: &str, outer: &Scope) -> Option<Scope> {
    let keyword = pattern(r"\b(class|struct|impl|object|namespace|mod)\b\s*(?:<[^>]*>)?\s*(?:[\w:<>]+\s+for\s+)?(\w*)");
    let found = keyword.captures_iter(head).last().filter(|_| driver.has_classes)?;
    let is_class = !["namespace", "mod"].contains(&&found[1]) && !found[2].is_empty();
    let owner = if is_class { Some(found[2].into()) } else { outer.owner.clone() };
    Some(Scope { owner, is_private: driver.starts_private && &found[1] == "class" })
}

/// What stands before and after a list in parentheses, if that makes it a function's parameters.
fn definition(driver: Driver, head: &str, rest: &str, scope: &Scope) -> Option<Signature> {
    let [named, result] = (driver.heads)(head, scope.owner.is_some());
    let result = pattern(result).captures(rest)?;
    let found = pattern(named).captures(head)?;
    let owner = found.name("owner").map(|owner| owner.as_str().into()).or(scope.owner.clone());
    let before = found.name("returns").map(|text| pattern(MODIFIERS).replace_all(text.as_str(), "").trim().to_owned());
    let is_constructor = owner.as_deref() == Some(&found["name"]);
    let is_type =
        |text: &String| !text.ends_with([',', ':', '~']) && (!text.is_empty() || is_constructor) && text != "record";
    if !before.as_ref().is_none_or(is_type) {
        return None;
    }
    let after = result.iter().skip(1).flatten().map(|text| text.as_str().trim()).find(|text| !text.is_empty());
    let is_void_if_unsaid = driver.is_void_if_unsaid && result[0].ends_with('{');
    let line = head.rsplit('\n').next().unwrap_or(head);
    Some(Signature {
        name: found["name"].into(),
        returns: after.map(String::from).or(before).or(is_void_if_unsaid.then(|| "void".into())).unwrap_or_default(),
        is_private: (scope.is_private && !words(line).any(|word| word == "public"))
            || words(line).any(|word| word == "private")
            || found[0].starts_with('#'),
        owner,
        ..Signature::default()
    })
}
