//! Listing the functions and methods of a source.

mod braces;

pub use braces::scan as placed_by_braces;

use super::code::items;
use super::driver::{Dialect, Driver, ParameterOrder};
use super::names::{in_name, words};
use super::signature::{Parameter, Signature};
use crate::text::pattern;

pub fn by_braces(driver: Driver, _source: &str, code: &str) -> Vec<Signature> {
    braces::scan(driver, code).into_iter().map(|(_, signature)| signature).collect()
}

/// Whether a script does something when it is merely loaded.
pub fn prints_by_itself(code: &str) -> bool {
    pattern(r"(?m)^(?:console\.|process\.|print\b|main\s*\(|if\s+__name__)").is_match(code)
}

impl Dialect {
    /// In the order of the source, without those inside other functions. `code` is the `source` alone.
    pub(super) fn signatures(&'static self, source: &str, code: &str) -> Vec<Signature> {
        (self.scan)(self, source, code)
    }

    /// `written` is the same list with its literals, since Python may quote a type.
    pub(super) fn parameters(&self, list: &str, written: &str) -> Option<Vec<Parameter>> {
        let parameter = |span: std::ops::Range<usize>| {
            let text = list[span.clone()].split('=').next()?;
            let has_default = list[span.clone()].contains('=');
            if text.contains("...") || text.trim_start().starts_with(['*', '/', '[', '(', '{']) {
                return None;
            }
            let (name, declared) = match self.parameter_order {
                ParameterOrder::TypeFirst => {
                    let (kind, brackets) = text.trim().split_at(trailing_brackets(text.trim()));
                    let (kind, name) = kind.trim_end().split_at(kind.trim_end().trim_end_matches(in_name).len());
                    (name, format!("{}{}", kind.trim(), "[]".repeat(brackets.matches('[').count())))
                }
                ParameterOrder::NameFirst => {
                    let text = text.trim();
                    let (name, kind) = text.split_at(text.find(|c| !in_name(c)).unwrap_or(text.len()));
                    (name, kind.trim().into())
                }
                ParameterOrder::Colon => {
                    let (name, kind) = text.split_once(':').unwrap_or((text, ""));
                    let quoted = written.get(span.start + text.len() - kind.len()..span.start + text.len())?;
                    (words(name).next_back()?, quoted.split('#').next()?.replace(['\'', '"'], "").trim().into())
                }
            };
            Some(Parameter { name: name.into(), declared, has_default: has_default || text.contains("?:") })
        };
        let mut params: Vec<Parameter> = items(list).into_iter().map(parameter).collect::<Option<_>>()?;
        params.retain(|param| param.name != "void");
        Some(params)
    }
}

/// Where the brackets of `int a[][2]` start.
fn trailing_brackets(text: &str) -> usize {
    let name_end = text.trim_end_matches(|c: char| "[] ".contains(c) || c.is_ascii_digit()).len();
    text[name_end..].find('[').map_or(text.len(), |at| name_end + at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    fn read(language: &str, source: &str) -> String {
        let driver = crate::language::driver_named(language).unwrap();
        let one = |signature: Signature| {
            let param = |param: &Parameter| {
                format!("{}:{}{}", param.name, param.declared, if param.has_default { "=" } else { "" })
            };
            let params =
                signature.params.as_ref().map_or("?".into(), |params| text::list(params.iter().map(param), ", "));
            let owner = signature.owner.map_or(String::new(), |owner| owner + ".");
            format!(
                "{}{owner}{}({params}){}",
                if signature.is_private { "-" } else { "" },
                signature.name,
                signature.returns
            )
        };
        text::list(driver.signatures(source, &driver.code_alone(source)).into_iter().map(one), " ")
    }

    #[test]
    fn definitions_are_read_however_they_are_written() {
        for (driver, source, read_as) in [
            (
                "python",
                "def f(a:int,b :dict[int,int],\n c: 'str'=1,)->int: pass",
                "f(a:int, b:dict[int,int], c:str=)int",
            ),
            ("python", "f = lambda b, a: 1\ng = wrap(f)\ndef h(*a): pass", "f(b:, a:) g(?) h(?)"),
            (
                "python",
                "class S:\n  def f(self, a):\n    '''\n:type a: ListNode\n:rtype: None Do not return'''\n    def g(): pass\n  def _h(self): pass",
                "S.f(a:ListNode)None -S._h()",
            ),
            (
                "javascript",
                "const f = (a, /* x, */ b) => g(/[(]/)\nlet h = x => 1\nfunction k([a]) {}",
                "f(a:, b:) h(x:) k(?)",
            ),
            (
                "javascript",
                "/** @param {number} a\n@return {void} */\nS.prototype.f = function(a) { function g() {} }\nclass T { constructor(k) {} #p() {} }",
                "S.f(a:number)void T.constructor(k:) -T.p()",
            ),
            (
                "typescript",
                "function f(a: ListNode | null, b?: number): number[] { }",
                "f(a:ListNode | null, b:number=)number[]",
            ),
            (
                "java",
                "class S { int x = g(1); record R(int a) {} private int f(final String a, String b[], Map<A, B> c) throws E { return f(a); } }",
                "-S.f(a:final String, b:String[], c:Map<A, B>)int",
            ),
            (
                "cpp",
                "#define F(a) {\nclass S { void p() {} public: S(int k) : a(k), b{1}, c(2) {} vector<int> f(const std::string&a, int b = 0) const; };\nint* S::f(int a) {}",
                "-S.p()void S.S(k:int) S.f(a:int)int*",
            ),
            (
                "c",
                "struct N* f(struct N* a, int b[], size_t b_len) { if (a) {} } int g(void) {}",
                "f(a:struct N*, b:int[], b_len:size_t)struct N* g()int",
            ),
            (
                "rust",
                "impl S { pub fn f<'a>(&mut self, mut a: &str) -> i32 { 1 } fn g() {} }",
                "S.f(a:&str)i32 S.g()void",
            ),
            (
                "go",
                "type S struct { a int }\nfunc (s *S) F(a, b []int) {}\nfunc g() (n int) {}",
                "S.F(a:[]int, b:[]int)void g()int",
            ),
            (
                "kotlin",
                "class S(k: Int) {\n fun f(a: IntArray) = g(a)\n private fun g(): Int { return 1 } }",
                "S.f(a:IntArray) -S.g()Int",
            ),
        ] {
            assert_eq!(read(driver, source), read_as, "{source}");
        }
    }
}
