//! Python's functions, which indentation delimits.

use crate::language::code::closing;
use crate::language::driver::Driver;
use crate::language::names::words;
use crate::language::signature::Signature;
use crate::text::pattern;

pub fn scan(driver: Driver, source: &str, code: &str) -> Vec<Signature> {
    let head =
        pattern(r"(?m)^([ \t]*)(?:class\s+(\w+)|(?:async\s+)?def\s+(\w+)\s*\(|(\w+)\s*=\s*(?:lambda\b([^:]*))?)");
    let mut all = Vec::new();
    let mut owner = None;
    let mut busy_until = 0;
    for found in head.captures_iter(code) {
        let Some(span) = found.get(0).map(|whole| whole.range()).filter(|span| span.start >= busy_until) else {
            continue;
        };
        let indent = found[1].len();
        let text = |group: usize| found.get(group).map(|part| part.as_str());
        owner = owner.filter(|_| indent > 0);
        if let Some(name) = text(4)
            && indent == 0
        {
            let params = text(5).and_then(|list| driver.parameters(list, list));
            all.push(Signature { name: name.into(), params, ..Signature::default() });
        } else if text(2).is_some() && indent == 0 {
            owner = text(2);
        } else if text(2).is_some() || (text(3).is_some() && indent > 0 && owner.is_none()) {
            busy_until = block_end(code, span.end, indent);
        } else if let Some(name) = text(3) {
            let close = closing(code, span.end - 1);
            busy_until = block_end(code, close, indent);
            let list = span.end..close;
            let body = close..busy_until;
            let mut signature = Signature {
                name: name.into(),
                owner: owner.map(String::from),
                params: driver.parameters(&code[list.clone()], &source[list]),
                is_private: name.starts_with('_') && name != "__init__",
                body: code[body.clone()].into(),
                returns: String::new(),
            };
            let is_static = code[..span.start].trim_end().ends_with("@staticmethod");
            if let Some(params) =
                signature.params.as_mut().filter(|params| owner.is_some() && !is_static && !params.is_empty())
            {
                params.remove(0);
            }
            add_types(&mut signature, &source[body]);
            all.push(signature);
        }
    }
    all
}

/// Where the first later line starts that is indented no deeper.
fn block_end(code: &str, from: usize, indent: usize) -> usize {
    let is_outside = |line: &str| {
        let text = line.trim_start();
        !text.is_empty() && line.len() - text.len() <= indent && !text.starts_with([')', ']', '}'])
    };
    let lines = code[from..].split_inclusive('\n').enumerate();
    from + lines.take_while(|(at, line)| *at == 0 || !is_outside(line)).map(|(_, line)| line.len()).sum::<usize>()
}

/// The result's annotation, and what the docstring of the site's older template says.
fn add_types(signature: &mut Signature, body: &str) {
    let after = |label: &str| body.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    let annotation = body.strip_prefix(')').and_then(|rest| rest.trim_start().strip_prefix("->")?.split(':').next());
    signature.returns = annotation.or(after(":rtype:")).unwrap_or_default().replace(['\'', '"'], "").trim().into();
    for param in signature.params.iter_mut().flatten().filter(|param| words(&param.declared).next().is_none()) {
        param.declared = after(&format!(":type {}:", param.name)).unwrap_or_default().into();
    }
}
