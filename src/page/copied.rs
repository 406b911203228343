//! Plain text, as a browser copies it. It has no marks for examples, and its formulas are flattened.

use super::examples::{self, Half};
use super::flattened::Loss;
use super::sections::{Section, opened_by};
use super::{Block, flattened, markdown};
use crate::text::pattern;

/// The buttons beside an example.
const BUTTONS: &str = r"(?m)^(Copy|복사)$\n?|(put(?: \d+)?|력 \d+) *(?:Copy|복사)$";

pub fn blocks(text: &str) -> Vec<Block> {
    let text = text.replace('\u{a0}', " ");
    let text = pattern(BUTTONS).replace_all(&text, "$2");
    let mut blocks = Vec::new();
    let mut section = Section::Story;
    let mut half = None;
    let mut body: Vec<&str> = Vec::new();
    let loss = flattened::loss(&text);
    for line in text.lines() {
        let block = Block::Line(markdown::line(line));
        let next_half = examples::half_named(&block, section);
        let next_section = opened_by(&block, section);
        if next_half.is_none() && next_section.is_none() {
            body.push(line);
            continue;
        }
        add_body(&mut blocks, &std::mem::take(&mut body), half, loss);
        blocks.push(block);
        half = next_half;
        section = next_section.unwrap_or(section);
    }
    add_body(&mut blocks, &body, half, loss);
    blocks
}

fn add_body(blocks: &mut Vec<Block>, lines: &[&str], half: Option<Half>, loss: Loss) {
    let start = lines.iter().take_while(|line| line.trim().is_empty()).count();
    let lines = &lines[start..];
    let length = match half {
        None => 0,
        Some(Half::Input) => lines.len(),
        Some(Half::Output) => match output_length(lines) {
            Some(length) => length,
            // With no block after its label, the example is refused.
            None => return add_prose(blocks, lines, loss),
        },
    };
    if half.is_some() {
        // Markdown marks a block by its indentation.
        let is_indented = lines[..length].iter().all(|line| line.is_empty() || line.starts_with("    "));
        let code = lines[..length].iter().map(|line| line.get(4 * usize::from(is_indented)..).unwrap_or_default());
        blocks.push(Block::Code(code.map(|line| line.to_owned() + "\n").collect()));
    }
    add_prose(blocks, &lines[length..], loss);
}

/// An explanation may follow an output with nothing between them. None if the two cannot be told apart.
fn output_length(lines: &[&str]) -> Option<usize> {
    let is_prose = |line: &&str| {
        pattern(r"(?i)\b(the|we|is|are|in|for|there|this|if|it|note|when|by|can|may|be|of)\b.* |[가-힣] .*[가-힣]|^\s*(#+ \w|-{3,}$)").is_match(line)
            && (line.contains(char::is_lowercase) || !line.is_ascii() || line.starts_with("---"))
    };
    let is_blank = |line: &&str| line.trim().is_empty();
    match lines.iter().position(is_prose) {
        None => Some(lines.len()),
        Some(0) if lines[1..].iter().all(is_blank) => Some(1),
        Some(0) => None,
        // Lines between a gap and the first sentence may be either.
        Some(end) if lines[..end].iter().skip_while(|line| !is_blank(line)).all(is_blank) => Some(end),
        Some(_) => None,
    }
}

fn add_prose(blocks: &mut Vec<Block>, lines: &[&str], loss: Loss) {
    let text = lines.join("\n");
    let text = flattened::restored(text, loss);
    let mut in_diagram = false;
    let mut previous = "";
    for line in text.lines() {
        // A diagram follows the sentence that announces it, and has no words.
        let has_words = pattern(r"[a-z]{2,} [a-z]{2,}|[가-힣]").is_match(line);
        match blocks.last_mut() {
            _ if line.trim().is_empty() => {}
            Some(Block::Code(diagram)) if in_diagram && !has_words => *diagram += &format!("{line}\n"),
            _ if in_diagram && !has_words => blocks.push(Block::Code(format!("{line}\n"))),
            _ => {
                in_diagram = pattern(r"(?i)following (format|form)s?[:.]\s*$").is_match(line);
                blocks.push(Block::Line(markdown::line_after(previous, line)));
            }
        }
        previous = line;
    }
}
