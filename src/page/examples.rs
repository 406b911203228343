//! The examples of a program that reads standard input.

use super::sections::{Section, opened_by};
use super::{Block, Line};
use crate::text;

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Input,
    Output,
}

/// The labels of each half: those that count anywhere, and those that count only among the examples.
const LABELS: [(Half, &str, &str); 2] = [
    (
        Half::Input,
        "sampleinput exampleinput inputexample inputsample 예제입력 입력예제 입력예시 예시입력",
        "input 입력 standardinput stdin",
    ),
    (
        Half::Output,
        "sampleoutput exampleoutput outputexample outputsample 예제출력 출력예제 출력예시 예시출력",
        "output 출력 standardoutput stdout",
    ),
];

pub fn half_named(block: &Block, section: Section) -> Option<Half> {
    let label = block.label();
    let is_among = |labels: &str| labels.split(' ').any(|known| known == label);
    let fits = |(_, anywhere, inside): &&(Half, &str, &str)| {
        is_among(anywhere) || (section == Section::Examples && is_among(inside))
    };
    LABELS.iter().find(fits).map(|(half, ..)| *half)
}

fn line(text: &str) -> Block {
    Block::Line(Line { text: text.into(), ..Line::default() })
}

/// A table with a column for each half, as labels and blocks of code.
fn unfolded(rows: &[Vec<String>]) -> Option<Vec<Block>> {
    let (titles, rows) = rows.split_first()?;
    let halves: Vec<_> = titles.iter().map(|title| half_named(&line(title), Section::Examples)).collect();
    if halves != [Some(Half::Input), Some(Half::Output)] {
        return None;
    }
    let cells = rows.iter().flat_map(|row| row.iter().zip(["Sample input", "Sample output"]));
    Some(cells.flat_map(|(cell, label)| [line(label), Block::Code(cell.clone())]).collect())
}

/// Each input with its output. The error completes "cannot read the examples: …".
pub fn examples(blocks: &[Block]) -> Result<Vec<(String, String)>, String> {
    let unfold = |block: &Block| if let Block::Table(rows) = block { unfolded(rows) } else { None };
    let blocks: Vec<Block> = blocks.iter().flat_map(|block| unfold(block).unwrap_or(vec![block.clone()])).collect();
    let mut inputs = Vec::new();
    let mut outputs = Vec::new();
    let mut section = Section::Story;
    let mut has_unlabelled = false;
    for (at, block) in blocks.iter().enumerate() {
        if block.label().starts_with("sampleinput") && block.label().ends_with("sampleoutput") {
            return Err("an input and its output were copied side by side, and have run together".into());
        }
        let half = half_named(block, section);
        has_unlabelled |= section == Section::Examples && matches!(block, Block::Code(_));
        section = opened_by(block, section).unwrap_or(section);
        match (half, blocks.get(at + 1)) {
            (Some(Half::Input), Some(Block::Code(code))) => inputs.push(tidied(code)),
            (Some(Half::Output), Some(Block::Code(code))) => outputs.push(tidied(code)),
            (Some(_), _) => {
                let label = text::escape_line(block.line().unwrap_or_default().trim_start_matches(['#', ' ']));
                return Err(format!("what follows `{label}` cannot be separated from the text around it"));
            }
            (None, _) => {}
        }
    }
    if inputs.is_empty() && has_unlabelled {
        return Err("nothing says which block is an input and which an output".into());
    }
    if inputs.len() != outputs.len() {
        let outputs = text::count(outputs.len(), "output");
        return Err(format!("it has {} and {outputs}", text::count(inputs.len(), "input")));
    }
    Ok(inputs.into_iter().zip(outputs).collect())
}

/// Pages put blank lines around a block, and leave out its last newline.
fn tidied(code: &str) -> String {
    let code = code.trim_start_matches('\n').trim_end();
    if code.is_empty() { String::new() } else { format!("{code}\n") }
}
