//! The statement in a README, as a run of lines, tables and code blocks.

use html5gum::{Token, Tokenizer};

#[derive(Debug, PartialEq)]
pub enum Block {
    Line(String),
    Table(Vec<Vec<String>>),
    Code(String),
}

const INLINE: [&str; 13] = ["meta", "var", "tt", "code", "strong", "b", "em", "i", "span", "a", "u", "sub", "font"];

fn lines(text: &str) -> impl Iterator<Item = Block> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| Block::Line(line.into()))
}

pub fn blocks(html: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text = String::new();
    let mut table: Option<Vec<Vec<String>>> = None;
    let (mut in_cell, mut in_code) = (false, false);
    for token in Tokenizer::new(html).flatten() {
        let (name, opens) = match token {
            Token::String(piece) => {
                text += &String::from_utf8_lossy(&piece).replace('\u{a0}', " ");
                continue;
            }
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name).into_owned(), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name).into_owned(), false),
            _ => continue,
        };
        match (name.as_str(), &mut table) {
            // A power must not run into its base and read as another number.
            ("sup", _) => text += if opens { "^" } else { "" },
            ("br", _) if in_cell || in_code => text.push('\n'),
            (name, _) if INLINE.contains(&name) => {}
            ("td" | "th" | "tr" | "table", Some(rows)) => {
                let cell = std::mem::take(&mut text);
                if let Some(row) = rows.last_mut().filter(|_| in_cell) {
                    row.push(cell.trim().to_owned());
                }
                in_cell = opens && (name == "td" || name == "th");
                if opens && (name == "tr" || rows.is_empty()) {
                    rows.push(Vec::new());
                } else if name == "table" {
                    rows.retain(|row| !row.is_empty());
                    blocks.extend(table.take().map(Block::Table));
                }
            }
            (_, Some(_)) => {}
            ("pre", None) if !opens => {
                in_code = false;
                blocks.push(Block::Code(std::mem::take(&mut text)));
            }
            (_, None) if in_code => {}
            (name, None) => {
                blocks.extend(lines(&text));
                text.clear();
                in_code = name == "pre";
                table = (name == "table" && opens).then(Vec::new);
            }
        }
    }
    blocks.extend(table.map(Block::Table));
    blocks.extend(lines(&text));
    blocks
}
