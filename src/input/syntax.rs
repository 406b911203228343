//! A constraint as it is written, before its names mean anything.

use super::expr::{Operator, SCALE};
use super::tokens::{Token, tokens};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Times `SCALE` if it is a decimal.
    Number {
        value: i128,
        is_decimal: bool,
    },
    Text(String),
    Name(String, Vec<Index>),
    Call(String, Vec<Term>),
    /// `|x|`: a length, or an absolute value.
    Bars(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Index {
    /// `i`, or `i + 1`: every position.
    Every {
        letter: char,
        offset: i128,
    },
    At(usize),
}

impl Index {
    pub fn letter(&self) -> Option<char> {
        if let Self::Every { letter, .. } = self { Some(*letter) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    AtMost,
    Below,
    Equal,
    Unequal,
}

impl Relation {
    pub fn is_order(self) -> bool {
        matches!(self, Self::AtMost | Self::Below)
    }
}

#[derive(Clone, Debug)]
pub enum Claim {
    Compare(Term, Relation, Term),
    OneOf(Term, Vec<Term>),
    Member(Term, Term),
    Property(String, Vec<Term>),
}

const FUNCTIONS: [&str; 25] = [
    "len",
    "rows",
    "min",
    "max",
    "abs",
    "sum",
    "count",
    "chars",
    "matches",
    "distinct",
    "distinct_chars",
    "sorted",
    "permutation",
    "tree",
    "connected",
    "simple",
    "acyclic",
    "bst",
    "complete",
    "full",
    "parents",
    "starts_with",
    "ends_with",
    "diagonal",
    "symmetric",
];

impl Term {
    /// Itself and all its parts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Bars(inner) => vec![&**inner],
            Self::Binary(_, left, right) => vec![&**left, &**right],
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// Its value, if it is written as a whole number with or without a sign.
    fn whole(&self) -> Option<i128> {
        match self {
            Self::Number { value, is_decimal: false } => Some(*value),
            Self::Binary(Operator::Subtract, left, right) => left.whole()?.checked_sub(right.whole()?),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        !self.parts().iter().any(|part| matches!(part, Self::Name(..)))
    }
}

impl Claim {
    pub fn parts(&self) -> Vec<&Term> {
        let terms: Vec<&Term> = match self {
            Self::Compare(left, _, right) | Self::Member(left, right) => vec![left, right],
            Self::OneOf(subject, values) => [subject].into_iter().chain(values).collect(),
            Self::Property(_, arguments) => arguments.iter().collect(),
        };
        terms.into_iter().flat_map(Term::parts).collect()
    }
}

type Parsed<T> = Result<T, String>;

struct Parser {
    tokens: Vec<Token>,
    at: usize,
}

/// The claims of one line.
pub fn claims(line: &str) -> Parsed<Vec<Claim>> {
    let (mut parser, mut claims) = (Parser { tokens: tokens(line)?, at: 0 }, Vec::new());
    parser.chains(&mut claims)?;
    // Statements add more in brackets, and a full stop. The range of an index, as in `(1 <= i <= n)`, says nothing.
    if parser.eat("(") {
        let (mut added, letters) = (Vec::new(), index_letters(&claims));
        parser.chains(&mut added)?;
        parser.expect(")")?;
        let is_index = |part: &&Term| matches!(part, Term::Name(name, _) if name.parse().is_ok_and(|letter| letters.contains(&letter)));
        claims.extend(added.into_iter().filter(|claim| !claim.parts().iter().any(is_index)));
    }
    parser.eat(".");
    parser.end().map(|()| claims)
}

/// The usual two, and any other that the claims use as in `a[k]` or `a_k`.
fn index_letters(claims: &[Claim]) -> Vec<char> {
    let mut letters = vec!['i', 'j'];
    for part in claims.iter().flat_map(Claim::parts) {
        if let Term::Name(name, indices) = part {
            letters.extend(indices.iter().filter_map(Index::letter));
            letters.extend(name.rsplit_once('_').and_then(|(_, letter)| letter.parse::<char>().ok()));
        }
    }
    letters
}

pub fn term(text: &str) -> Parsed<Term> {
    let mut parser = Parser { tokens: tokens(text)?, at: 0 };
    let term = parser.sum()?;
    parser.end().map(|()| term)
}

impl Parser {
    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at)
    }

    fn take(&mut self, token: &Token) -> bool {
        let found = self.peek() == Some(token);
        self.at += usize::from(found);
        found
    }

    fn eat(&mut self, mark: &'static str) -> bool {
        self.take(&Token::Mark(mark))
    }

    fn unexpected(&self, wanted: &str) -> String {
        let found = match self.peek() {
            None => "the end of the line".into(),
            Some(Token::Mark(text)) => format!("`{text}`"),
            Some(Token::Name(text) | Token::Text(text)) => format!("`{text}`"),
            Some(Token::Number { .. }) => "a number".into(),
        };
        format!("expected {wanted}, and found {found}")
    }

    fn expect(&mut self, mark: &'static str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    fn end(&self) -> Parsed<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    fn list(&mut self) -> Parsed<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while self.eat(",") {
            terms.push(self.sum()?);
        }
        Ok(terms)
    }

    /// The relation, and whether its sides must be swapped.
    fn relation(&mut self) -> Option<(Relation, bool)> {
        use Relation::*;
        let all = [
            ("<=", AtMost, false),
            ("<", Below, false),
            (">=", AtMost, true),
            (">", Below, true),
            ("==", Equal, false),
            ("!=", Unequal, false),
        ];
        all.into_iter().find(|(mark, ..)| self.eat(mark)).map(|(_, relation, swapped)| (relation, swapped))
    }

    fn chains(&mut self, claims: &mut Vec<Claim>) -> Parsed<()> {
        let mut left = self.list()?;
        if self.take(&Token::Name("in".into())) {
            return self.membership(left, claims);
        }
        let mut links = 0;
        while let Some((relation, swapped)) = self.relation() {
            links += 1;
            let mut right = self.list()?;
            // In `1 <= n <= 5, 1 <= m`, the comma starts another chain. In `1 <= n, m <= 5` it does not.
            let goes_on = matches!(self.peek(), Some(Token::Mark("<=" | "<" | ">=" | ">" | "==" | "!=")));
            let starts_another = goes_on && right.len() > 1 && (links > 1 || right.iter().any(Term::is_constant));
            let next = if starts_another { right.split_off(1) } else { right.clone() };
            for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a.clone(), b.clone()))) {
                claims.push(if swapped { Claim::Compare(b, relation, a) } else { Claim::Compare(a, relation, b) });
            }
            (left, links) = (next, if starts_another { 0 } else { links });
        }
        for term in left.into_iter().filter(|_| links == 0) {
            let Term::Call(name, arguments) = term else { return Err(self.unexpected("a comparison, such as `<=`")) };
            claims.push(Claim::Property(name, arguments));
        }
        Ok(())
    }

    fn membership(&mut self, subjects: Vec<Term>, claims: &mut Vec<Claim>) -> Parsed<()> {
        if self.eat("{") {
            let values = self.list()?;
            claims.extend(subjects.into_iter().map(|subject| Claim::OneOf(subject, values.clone())));
            return self.expect("}");
        }
        let pool = self.sum()?;
        claims.extend(subjects.into_iter().map(|subject| Claim::Member(subject, pool.clone())));
        Ok(())
    }

    fn sum(&mut self) -> Parsed<Term> {
        let mut term = self.product()?;
        while let Some((_, operator)) =
            [("+", Operator::Add), ("-", Operator::Subtract)].into_iter().find(|(mark, _)| self.eat(mark))
        {
            term = Term::Binary(operator, term.into(), self.product()?.into());
        }
        Ok(term)
    }

    fn product(&mut self) -> Parsed<Term> {
        let mut term = self.power()?;
        loop {
            let marks = [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
            let written = marks.into_iter().find(|(mark, _)| self.eat(mark)).map(|(_, operator)| operator);
            let Some(operator) = written.or_else(|| self.multiplies(&term).then_some(Operator::Multiply)) else {
                return Ok(term);
            };
            term = Term::Binary(operator, term.into(), self.power()?.into());
        }
    }

    /// `2n` and `n(n - 1)` have no sign. Brackets that hold a comparison are no factor.
    fn multiplies(&self, left: &Term) -> bool {
        let inside = self.tokens[self.at..].iter().take_while(|token| **token != Token::Mark(")"));
        match self.peek() {
            Some(Token::Name(name)) => matches!(left, Term::Number { .. }) && name != "in",
            Some(Token::Mark("(")) => {
                !inside.into_iter().any(|token| matches!(token, Token::Mark("<=" | "<" | ">=" | ">" | "==" | "!=")))
            }
            _ => false,
        }
    }

    fn power(&mut self) -> Parsed<Term> {
        if self.eat("-") {
            let zero = Term::Number { value: 0, is_decimal: false };
            return Ok(Term::Binary(Operator::Subtract, zero.into(), self.power()?.into()));
        }
        let base = self.atom()?;
        if !self.eat("^") {
            return self.scientific(base);
        }
        let exponent = self.power()?;
        match (base.whole(), exponent.whole()) {
            (Some(base @ 1..), Some(exponent @ ..0)) => scaled_down(SCALE, base, -exponent),
            _ => Ok(Term::Binary(Operator::Power, base.into(), exponent.into())),
        }
    }

    /// `2.5*10^5` is one number, and a whole one, so it does not make its subject a decimal.
    fn scientific(&mut self, first: Term) -> Parsed<Term> {
        let times_ten = [Token::Mark("*"), Token::Number { value: 10, is_decimal: false }, Token::Mark("^")];
        let (Term::Number { value, is_decimal: true }, true) = (&first, self.tokens[self.at..].starts_with(&times_ten))
        else {
            return Ok(first);
        };
        self.at += times_ten.len();
        let exponent = self.power()?.whole().ok_or("this power of ten takes a whole number")?;
        if exponent < 0 {
            return scaled_down(*value, 10, -exponent);
        }
        let value =
            raised(10, exponent).and_then(|factor| value.checked_mul(factor)).ok_or("this number is too large")?;
        let is_decimal = value % SCALE != 0;
        Ok(Term::Number { value: if is_decimal { value } else { value / SCALE }, is_decimal })
    }

    fn atom(&mut self) -> Parsed<Term> {
        let wrong = self.unexpected("a number or a name");
        self.at += 1;
        match self.tokens.get(self.at - 1).cloned().ok_or(&wrong)? {
            Token::Number { value, is_decimal } => Ok(Term::Number { value, is_decimal }),
            Token::Text(text) => Ok(Term::Text(text)),
            Token::Name(name) if FUNCTIONS.contains(&name.as_str()) && self.eat("(") => {
                let arguments = self.list()?;
                self.expect(")").map(|()| Term::Call(name, arguments))
            }
            Token::Name(name) => self.indexed(name),
            Token::Mark(opening @ ("(" | "{" | "|")) => {
                let inner = self.sum()?;
                self.expect([("(", ")"), ("{", "}")].iter().find(|pair| pair.0 == opening).map_or("|", |pair| pair.1))?;
                Ok(if opening == "|" { Term::Bars(inner.into()) } else { inner })
            }
            Token::Mark(_) => Err(wrong),
        }
    }

    fn indexed(&mut self, name: String) -> Parsed<Term> {
        let mut indices = Vec::new();
        let in_braces = name.ends_with('_') && self.eat("{");
        let name = if in_braces { name.trim_end_matches('_').into() } else { name };
        let mut closing = in_braces.then_some("}").or_else(|| self.eat("[").then_some("]"));
        while let Some(mark) = closing {
            indices.extend(self.list()?.iter().map(index).collect::<Parsed<Vec<_>>>()?);
            self.expect(mark)?;
            closing = self.eat("[").then_some("]");
        }
        let term = Term::Name(name, indices);
        let member = self.tokens.get(self.at + 1).filter(|_| self.peek() == Some(&Token::Mark(".")));
        if !matches!(member, Some(Token::Name(member)) if member == "length" || member == "size") {
            return Ok(term);
        }
        self.at += 2;
        if self.eat("(") {
            self.expect(")")?;
        }
        Ok(Term::Call("len".into(), vec![term]))
    }
}

fn raised(base: i128, exponent: i128) -> Option<i128> {
    base.checked_pow(exponent.try_into().ok()?)
}

/// The decimal that is `value` over a power.
fn scaled_down(value: i128, base: i128, exponent: i128) -> Parsed<Term> {
    let value = raised(base, exponent).map(|divisor| value / divisor).filter(|&value| value != 0);
    Ok(Term::Number { value: value.ok_or("numbers have at most 12 decimals")?, is_decimal: true })
}

fn index(term: &Term) -> Parsed<Index> {
    let every = |name: &str, offset| name.parse().ok().map(|letter| Index::Every { letter, offset });
    let found = match term {
        Term::Number { value, is_decimal: false } => usize::try_from(*value).ok().map(Index::At),
        Term::Name(name, _) => every(name, 0),
        Term::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => match (&**left, &**right) {
            (Term::Name(name, _), Term::Number { value, .. }) => {
                every(name, if *operator == Operator::Add { *value } else { -value })
            }
            _ => None,
        },
        _ => None,
    };
    found.ok_or("write an index as one letter, such as `a[i]`, or as a number".into())
}
