//! An example as lines of classified tokens.

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Integer,
    Decimal,
    /// Digits with a leading zero, or too many for an integer: these go with numbers and with words alike.
    Digits,
    Word,
}

pub struct Token<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    /// `NO_COUNT` for all but the integers that could be counts.
    pub value: i32,
}

pub const NO_COUNT: i32 = -1;

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        let body = text.strip_prefix('-').unwrap_or(text);
        let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let kind = if digits(body) {
            if body.len() > 19 || (body.len() > 1 && body.starts_with('0')) {
                TokenKind::Digits
            } else {
                TokenKind::Integer
            }
        } else if body.split_once('.').is_some_and(|(whole, part)| digits(whole) && digits(part)) {
            TokenKind::Decimal
        } else {
            TokenKind::Word
        };
        let natural = kind == TokenKind::Integer && body.len() == text.len();
        Token { text, kind, value: if natural { text.parse().unwrap_or(NO_COUNT) } else { NO_COUNT } }
    }
}

/// The lines that are not blank.
pub struct Example<'a> {
    tokens: Vec<Token<'a>>,
    starts: Vec<usize>,
}

impl<'a> Example<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut example = Example { tokens: Vec::new(), starts: vec![0] };
        for line in text.split('\n') {
            let before = example.tokens.len();
            example.tokens.extend(line.split_whitespace().map(Token::new));
            if example.tokens.len() > before {
                example.starts.push(example.tokens.len());
            }
        }
        example
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn line(&self, index: usize) -> Option<&[Token<'a>]> {
        let end = *self.starts.get(index + 1)?;
        Some(&self.tokens[self.starts[index]..end])
    }

    pub fn last_line(&self) -> &[Token<'a>] {
        self.line(self.height().saturating_sub(1)).unwrap_or_default()
    }
}

pub fn same(a: &[Token], b: &[Token]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.text == b.text)
}
