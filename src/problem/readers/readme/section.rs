//! Telling a statement's examples from its other tables and code blocks.

use super::table;
use crate::page::Block;

const HEADINGS: [&str; 4] = ["입출력예", "예제입출력", "입출력예제", "입출력예시"];
/// The site's own translations. Any project may have such a heading, so its table must name a result.
const ENGLISH_HEADINGS: [&str; 5] =
    ["example", "examples", "inputoutputexample", "inputoutputexamples", "exampleinputandoutput"];

fn is_one_of(block: &Block, labels: &[&str]) -> bool {
    labels.contains(&block.label().as_str())
}

fn is_numbered(block: &Block) -> bool {
    matches!(block, Block::Line(line) if line.text.contains(|c: char| c.is_ascii_digit()))
}

pub fn example_tables<'a>(blocks: &'a [Block]) -> Vec<&'a Vec<Vec<String>>> {
    let korean = blocks.iter().any(|block| is_one_of(block, &HEADINGS));
    let is_heading = |block: &Block| is_one_of(block, if korean { &HEADINGS } else { &ENGLISH_HEADINGS });
    let is_explanation =
        |block: &Block| block.label().strip_prefix("입출력").is_some_and(|rest| rest.ends_with("설명"));
    let section = blocks.iter().skip_while(|block| !is_heading(block)).take_while(|block| !is_explanation(block));
    // A numbered heading opens either one example's table or its explanation.
    let mut numbered = false;
    let table = |block: &'a Block| match block {
        Block::Table(rows) => (korean && !numbered || table::names_a_result(rows)).then_some(rows),
        _ if is_heading(block) => {
            numbered = is_numbered(block);
            None
        }
        _ => None,
    };
    section.filter_map(table).collect()
}

/// The code blocks that follow a line such as `입력 #1`. Without the number, such a block may only
/// describe the format, and so counts only below the heading of an example that has no table.
pub fn labelled_code<'a>(blocks: &'a [Block], wanted: &str) -> Vec<&'a str> {
    let has_mark = |block: &Block| is_numbered(block) && matches!(block, Block::Line(line) if line.text.contains('#'));
    let marked = blocks.iter().any(|block| has_mark(block) && block.label() == "입력");
    let heading = blocks.iter().position(|block| is_one_of(block, &HEADINGS) || block.label() == "예시");
    let section = match heading {
        _ if marked => blocks,
        Some(start) if example_tables(blocks).is_empty() => &blocks[start..],
        _ => &[],
    };
    let code = |pair: &'a [Block]| match pair {
        [line, Block::Code(code)] if line.label() == wanted && has_mark(line) == marked => Some(code.as_str()),
        _ => None,
    };
    section.windows(2).filter_map(code).collect()
}
