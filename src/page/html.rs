//! The one walker of HTML.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Block, Line, markdown};
use crate::text::pattern;

/// These do not end a line.
const INLINE: &str = "a b i u s em strong span code tt var font meta small big del ins kbd samp mark label nobr wbr img abbr \
    math semantics mrow msup msub msubsup mfrac mstyle mi mn mo mtext mspace annotation script";
/// With those, all the tags that a page is likely to have. Any other `<` is a sign, as in `1<N` or `List<String>`.
const OTHER_TAGS: &str = "p br hr div pre ul ol li dl dt dd table thead tbody tfoot tr td th caption h1 h2 h3 h4 h5 h6 sup sub \
    html head body title link style section article main header footer nav aside blockquote center figure figcaption \
    details summary form input button select option textarea noscript iframe svg path g use defs";
const HIDDEN_TAGS: &str = "script style nav button select textarea noscript iframe svg mjx-math";
/// Drawn copies of a formula whose TeX is there too, and the buttons beside an example.
const HIDDEN_CLASSES: &str = "MathJax MathJax_Preview MathJax_CHTML MathJax_SVG MathJax_Display MJX_Assistive_MathML \
    katex-html btn-copy div-btn-copy input-output-copier";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn starts_with_tag(text: &str) -> bool {
    let text = text.strip_prefix("</").unwrap_or(&text[1..]);
    let (name, after) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(text.len()));
    let is_known = |name: &str| is_among(name, INLINE) || is_among(name, OTHER_TAGS) || name.starts_with("mjx-");
    let attribute = after.trim_start().trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-:_".contains(c));
    let has_attribute = after.starts_with(char::is_whitespace) && (attribute.starts_with('=') || name.len() > 2);
    let is_closed = after.trim_start().trim_start_matches('/').starts_with('>');
    text.starts_with('!') || (is_known(&name.to_ascii_lowercase()) && (is_closed || has_attribute))
}

fn with_signs_escaped(html: &str) -> String {
    let mut escaped = String::with_capacity(html.len());
    for (at, letter) in html.char_indices() {
        if letter == '<' && !starts_with_tag(&html[at..html.floor_char_boundary(at + 80)]) {
            escaped += "&lt;";
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

#[derive(Default)]
struct Walker {
    blocks: Vec<Block>,
    text: String,
    table: Option<Vec<Vec<String>>>,
    in_cell: bool,
    in_code: bool,
    in_heading: bool,
    in_paragraph: bool,
    in_script: bool,
    level: usize,
    /// Where the text of each open exponent or subscript starts.
    scripts: Vec<usize>,
    /// For each open `span`, whether it is set as code.
    spans: Vec<bool>,
    /// The element that is passed over, and how many of its name are open.
    hidden: Option<(String, usize)>,
    has_english: bool,
    /// Whether MathML is only a copy of TeX that stands beside it.
    has_tex: bool,
}

pub fn blocks(html: &str) -> Vec<Block> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let has_tex = html.contains("<annotation") || html.contains("mjx-copytext");
    // MathML has no mark between a base and its script.
    let html = pattern(r"<m(su[pb])>(<m[in]>[^<]*</m[in]>)(.*?)</msu[pb]>")
        .replace_all(html, if has_tex { "$0" } else { "$2<$1>$3</$1>" });
    let mut walker = Walker { has_english: html.contains("lang-en"), has_tex, ..Walker::default() };
    for token in Tokenizer::new_with_emitter(&with_signs_escaped(&html), emitter).flatten() {
        match token {
            Token::String(piece) => walker.add_text(&String::from_utf8_lossy(&piece)),
            Token::StartTag(tag) => walker.open(&tag),
            Token::EndTag(tag) => walker.close(&String::from_utf8_lossy(&tag.name)),
            _ => {}
        }
    }
    walker.blocks.extend(walker.table.take().map(Block::Table));
    walker.end_line();
    walker.blocks
}

impl Walker {
    fn add_text(&mut self, piece: &str) {
        if self.hidden.is_none() {
            let piece = piece.replace('\u{a0}', " ");
            // Nothing in a script is unescaped for us.
            self.text += &if self.in_script { piece.replace("&lt;", "<") } else { piece };
        }
    }

    fn is_hidden(&self, name: &str, tag: &StartTag<()>) -> bool {
        let attribute =
            |key: &str| tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned());
        let classes = attribute("class").unwrap_or_default();
        let is_hidden_class = |class: &str| is_among(class, HIDDEN_CLASSES) || (class == "lang-ja" && self.has_english);
        let is_formula = attribute("type").is_some_and(|kind| kind.starts_with("math/tex"));
        let has_class = name != "mjx-container" && classes.split(' ').any(is_hidden_class);
        let is_copy = self.has_tex && is_among(name, "mi mn mo mtext");
        !tag.self_closing && !is_formula && (is_among(name, HIDDEN_TAGS) || is_copy || has_class)
    }

    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if let Some((hidden, open)) = &mut self.hidden {
            *open += usize::from(*hidden == name);
        } else if self.is_hidden(&name, tag) {
            self.hidden = Some((name, 1));
        } else if name == "span" && !self.in_code && self.table.is_none() {
            let is_code = tag.attributes.get(b"class".as_slice()).is_some_and(|class| class.ends_with(b"-tt"));
            self.spans.push(is_code);
            self.text.extend(is_code.then_some('`'));
        } else {
            self.tag(&name, true);
        }
    }

    fn close(&mut self, name: &str) {
        match &mut self.hidden {
            Some((hidden, 1)) if hidden == name => self.hidden = None,
            Some((hidden, open)) => *open -= usize::from(hidden == name),
            None if name == "span" => self.text.extend(self.spans.pop().filter(|&is_code| is_code).map(|_| '`')),
            None => self.tag(name, false),
        }
    }

    fn tag(&mut self, name: &str, opens: bool) {
        match name {
            "sup" | "sub" if opens => self.scripts.push(self.text.len()),
            "sup" => self.end_script('^'),
            "sub" => self.end_script('_'),
            "script" => self.in_script = opens,
            "code" | "tt" | "kbd" | "samp" if !self.in_code && self.table.is_none() => self.text.push('`'),
            "br" if self.in_cell || self.in_code => self.text.push('\n'),
            _ if is_among(name, INLINE) || name.starts_with("mjx-") => {}
            "pre" if !opens && self.in_code => {
                self.in_code = false;
                if self.table.is_none() {
                    self.blocks.push(Block::Code(std::mem::take(&mut self.text)));
                }
            }
            // Codeforces puts each line of an example in an element of its own.
            "div" if self.in_code && !opens && !self.text.ends_with('\n') => self.text.push('\n'),
            _ if self.in_code => {}
            "td" | "th" | "tr" | "table" if self.table.is_some() => self.table_tag(name, opens),
            _ if self.table.is_some() => self.in_code = name == "pre",
            _ => self.block_tag(name, opens),
        }
    }

    /// A power must not run into its base and read as another number.
    fn end_script(&mut self, sign: char) {
        let Some(start) = self.scripts.pop().filter(|&start| self.text.is_char_boundary(start)) else { return };
        let written = self.text.split_off(start);
        // Editors leave empty scripts behind, and let a space or a comma slip into one.
        let script = written.trim_end_matches([' ', ',']);
        if pattern(r"^-?\w+$").is_match(script) {
            self.text += &format!("{sign}{script}");
        } else if !script.is_empty() {
            self.text += &format!("{sign}{{{script}}}");
        }
        self.text += &written[script.len()..];
    }

    fn table_tag(&mut self, name: &str, opens: bool) {
        let cell = std::mem::take(&mut self.text);
        let Some(rows) = &mut self.table else { return };
        if let Some(row) = rows.last_mut()
            && self.in_cell
        {
            row.push(cell.trim().to_owned());
        }
        self.in_cell = opens && (name == "td" || name == "th");
        if opens && (name == "tr" || rows.is_empty()) {
            rows.push(Vec::new());
        } else if name == "table" {
            rows.retain(|row| !row.is_empty());
            self.blocks.extend(self.table.take().map(Block::Table));
        }
    }

    fn block_tag(&mut self, name: &str, opens: bool) {
        self.end_line();
        self.in_heading = opens && is_among(name, "h1 h2 h3 h4 h5 h6");
        self.in_paragraph = (opens && is_among(name, "p li")) || (name == "br" && self.in_paragraph);
        match name {
            "ul" | "ol" if opens => self.level += 1,
            "ul" | "ol" => self.level = self.level.saturating_sub(1),
            "pre" => self.in_code = opens,
            "table" if opens => self.table = Some(Vec::new()),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let mut previous = "";
        for text in std::mem::take(&mut self.text).lines() {
            let is_blank = text.trim().is_empty();
            if !is_blank {
                let is_marked_up = self.level > 0 || self.in_heading || self.in_paragraph;
                let is_wrapped = !previous.is_empty() && self.in_paragraph;
                let line =
                    Line { text: text.trim().into(), level: self.level, is_heading: self.in_heading, is_wrapped };
                self.blocks.push(Block::Line(if is_marked_up { line } else { markdown::line_after(previous, text) }));
            }
            previous = text.trim();
        }
    }
}
