//! The one parser of formulas and rules.

use super::rule::{Function, Index, Operator, Property, Relation, Rule, SCALE, Term};
use super::tokens::{Dialect, Token, tokens};

type Parsed<T> = Result<T, String>;

/// This also bounds how deep a line can nest.
const MOST_OPERATORS: usize = 400;
/// Each sign, what it means, and whether its sides must be swapped for that.
const RELATIONS: [(&str, Relation, bool); 6] = [
    ("<=", Relation::AtMost, false),
    ("<", Relation::Below, false),
    (">=", Relation::AtMost, true),
    (">", Relation::Below, true),
    ("==", Relation::Equal, false),
    ("!=", Relation::Unequal, false),
];

/// The rules of one line.
pub fn rules(line: &str) -> Parsed<Vec<Rule>> {
    rules_in(&tokens(line, Dialect::Rule))
}

pub fn rules_in(tokens: &[Token]) -> Parsed<Vec<Rule>> {
    let mut parser = Parser::new(tokens)?;
    let mut rules = parser.rules()?;
    // Statements add more in brackets, and a full stop. The range of an index, as in `(1 <= i <= n)`, says nothing.
    if parser.eat("(") {
        let letters = index_letters(&rules);
        let is_index = |name: &&str| name.parse().is_ok_and(|letter| letters.contains(&letter));
        rules.extend(parser.rules()?.into_iter().filter(|rule| !rule.names().iter().any(is_index)));
        parser.expect(")")?;
    }
    parser.eat(".");
    parser.end()?;
    Ok(rules)
}

/// The usual two, and any other that the rules use as in `a[k]` or `a_k`.
fn index_letters(rules: &[Rule]) -> Vec<char> {
    let mut letters = vec!['i', 'j'];
    for part in rules.iter().flat_map(Rule::parts) {
        if let Term::Name(name, indices) = part {
            letters.extend(indices.iter().filter_map(Index::letter));
            letters.extend(name.rsplit_once('_').and_then(|(_, letter)| letter.parse::<char>().ok()));
        }
    }
    letters
}

pub fn term(text: &str) -> Parsed<Term> {
    formula_in(&tokens(text, Dialect::Rule))
}

pub fn formula_in(tokens: &[Token]) -> Parsed<Term> {
    let mut parser = Parser::new(tokens)?;
    let term = parser.sum()?;
    parser.end()?;
    Ok(term)
}

/// The name that the tokens start with, as in `a[i].length`, and how many tokens it takes.
pub fn reference_at(tokens: &[Token]) -> Option<(Term, usize)> {
    let mut parser = Parser { tokens: &tokens[..tokens.len().min(MOST_OPERATORS)], at: 1 };
    let term = parser.reference(tokens.first()?.word()?).ok()?;
    Some((term, parser.at))
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token]) -> Parsed<Self> {
        let mut operators = 0;
        for token in tokens {
            match token {
                Token::Other(letter) => return Err(format!("`{letter}` has no meaning here")),
                Token::Broken(why) => return Err(why.clone()),
                Token::Mark(mark) if *mark != "," => operators += 1,
                _ => {}
            }
        }
        if operators > MOST_OPERATORS {
            return Err(format!("this line has more than {MOST_OPERATORS} operators; split it"));
        }
        Ok(Self { tokens, at: 0 })
    }

    fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.is_one_of(&[mark]));
        self.at += usize::from(found);
        found
    }

    fn unexpected(&self, wanted: &str) -> String {
        let found = match self.peek() {
            None => "the end of the line".into(),
            Some(Token::Mark(text)) => format!("`{text}`"),
            Some(Token::Name(text) | Token::Text(text)) => format!("`{text}`"),
            Some(_) => "a number".into(),
        };
        format!("expected {wanted}, and found {found}")
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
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

    fn rules(&mut self) -> Parsed<Vec<Rule>> {
        let mut properties = Vec::new();
        while let [Token::Name(name), Token::Mark("("), ..] = &self.tokens[self.at..]
            && let Some(property) = Property::named(name)
        {
            self.at += 2;
            properties.push(property.of(self.list()?));
            self.expect(")")?;
            self.eat(",");
        }
        if !properties.is_empty() {
            return Ok(properties);
        }
        let subjects = self.list()?;
        if self.peek().and_then(Token::word) == Some("in") {
            self.at += 1;
            return self.membership(subjects);
        }
        self.chains(subjects)
    }

    fn chains(&mut self, mut left: Vec<Term>) -> Parsed<Vec<Rule>> {
        let mut rules = Vec::new();
        let mut links = 0;
        while let Some((_, relation, is_swapped)) = RELATIONS.into_iter().find(|(mark, ..)| self.eat(mark)) {
            links += 1;
            let mut right = self.list()?;
            // In `1 <= n <= 5, 1 <= m`, the comma starts another chain. In `1 <= n, m <= 5` it does not.
            let goes_on = self.peek().is_some_and(Token::is_relation);
            let starts_another = goes_on && right.len() > 1 && (links > 1 || right.iter().any(Term::is_constant));
            let next = if starts_another { right.split_off(1) } else { right.clone() };
            for first in &left {
                for second in &right {
                    let (low, high) = if is_swapped { (second, first) } else { (first, second) };
                    rules.push(Rule::Compare(low.clone(), relation, high.clone()));
                }
            }
            left = next;
            if starts_another {
                links = 0;
            }
        }
        if links == 0 { Err(self.unexpected("a comparison, such as `<=`")) } else { Ok(rules) }
    }

    fn membership(&mut self, subjects: Vec<Term>) -> Parsed<Vec<Rule>> {
        if self.eat("{") {
            let values = self.list()?;
            self.expect("}")?;
            return Ok(subjects.into_iter().map(|subject| Rule::OneOf(subject, values.clone())).collect());
        }
        let pool = self.sum()?;
        Ok(subjects.into_iter().map(|subject| Rule::Member(subject, pool.clone())).collect())
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        choices.iter().find(|(mark, _)| self.eat(mark)).map(|(_, operator)| *operator)
    }

    fn sum(&mut self) -> Parsed<Term> {
        let mut term = self.product()?;
        while let Some(operator) = self.operator(&[("+", Operator::Add), ("-", Operator::Subtract)]) {
            term = term.with(operator, self.product()?);
        }
        Ok(term)
    }

    fn product(&mut self) -> Parsed<Term> {
        let mut term = self.power()?;
        loop {
            let written =
                self.operator(&[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)]);
            let operator = match written {
                Some(operator) => operator,
                None if self.multiplies(&term) => Operator::Multiply,
                None => return Ok(term),
            };
            term = term.with(operator, self.power()?);
        }
    }

    /// `2n` and `n(n - 1)` have no sign. Brackets that hold a comparison are no factor.
    fn multiplies(&self, left: &Term) -> bool {
        let mut inside = self.tokens[self.at..].iter().take_while(|token| !token.is_one_of(&[")"]));
        match self.peek() {
            Some(Token::Name(name)) => matches!(left, Term::Number { .. }) && name != "in",
            Some(Token::Term(_)) => true,
            Some(Token::Mark("(")) => !inside.any(Token::is_relation),
            _ => false,
        }
    }

    fn power(&mut self) -> Parsed<Term> {
        if self.eat("-") {
            return Ok(self.power()?.negated());
        }
        let base = self.atom()?;
        if !self.eat("^") {
            return self.scientific(base);
        }
        let exponent = self.power()?;
        match (base.as_whole(), exponent.as_whole()) {
            (Some(base @ 1..), Some(exponent @ ..0)) => scaled_down(SCALE, base, -exponent),
            _ => Ok(base.with(Operator::Power, exponent)),
        }
    }

    /// `2.5*10^5` is one number, and a whole one, so it does not make its subject a decimal.
    fn scientific(&mut self, first: Term) -> Parsed<Term> {
        let times_ten = [Token::Mark("*"), Token::Number { value: 10, is_decimal: false }, Token::Mark("^")];
        let Term::Number { value, is_decimal: true } = first else { return Ok(first) };
        if !self.tokens[self.at..].starts_with(&times_ten) {
            return Ok(first);
        }
        self.at += times_ten.len();
        let exponent = self.power()?.as_whole().ok_or("this power of ten takes a whole number")?;
        if exponent < 0 {
            return scaled_down(value, 10, -exponent);
        }
        let value =
            raised(10, exponent).and_then(|factor| value.checked_mul(factor)).ok_or("this number is too large")?;
        let is_decimal = value % SCALE != 0;
        Ok(Term::Number { value: if is_decimal { value } else { value / SCALE }, is_decimal })
    }

    fn atom(&mut self) -> Parsed<Term> {
        let starts_a_term = |token: &&Token| !matches!(token, Token::Mark(_)) || token.is_one_of(&["(", "{", "|"]);
        let Some(token) = self.peek().filter(starts_a_term) else { return Err(self.unexpected("a number or a name")) };
        self.at += 1;
        match token {
            Token::Number { value, is_decimal } => Ok(Term::Number { value: *value, is_decimal: *is_decimal }),
            Token::Text(text) => Ok(Term::Text(text.clone())),
            Token::Term(term) => Ok(term.clone()),
            Token::Name(name) => match Function::named(name).filter(|_| self.eat("(")) {
                Some(function) => {
                    let arguments = self.list()?;
                    self.expect(")")?;
                    Ok(Term::Call(function, arguments))
                }
                None => self.reference(name),
            },
            Token::Mark("|") => Ok(Term::Bars(self.closed_by("|")?.into())),
            Token::Mark("{") => self.closed_by("}"),
            _ => self.closed_by(")"),
        }
    }

    fn closed_by(&mut self, mark: &str) -> Parsed<Term> {
        let inner = self.sum()?;
        self.expect(mark)?;
        Ok(inner)
    }

    fn reference(&mut self, mut name: &str) -> Parsed<Term> {
        let mut indices = Vec::new();
        if name.ends_with('_') && self.eat("{") {
            name = name.trim_end_matches('_');
            indices.extend(self.indices("}")?);
        }
        while self.eat("[") {
            indices.extend(self.indices("]")?);
        }
        let term = Term::Name(name.into(), indices);
        match &self.tokens[self.at..] {
            [Token::Mark("."), Token::Name(member), rest @ ..] if member == "length" || member == "size" => {
                self.at += if rest.starts_with(&[Token::Mark("("), Token::Mark(")")]) { 4 } else { 2 };
                Ok(term.length())
            }
            _ => Ok(term),
        }
    }

    fn indices(&mut self, closing: &str) -> Parsed<Vec<Index>> {
        let indices: Option<Vec<Index>> = self.list()?.iter().map(index).collect();
        self.expect(closing)?;
        indices.ok_or("write an index as one letter, such as `a[i]`, or as a number".into())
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

fn index(term: &Term) -> Option<Index> {
    let (name, offset) = match term {
        Term::Number { value, is_decimal: false } => return usize::try_from(*value).ok().map(Index::At),
        Term::Binary(Operator::Add, name, offset) => (&**name, offset.as_whole()?),
        Term::Binary(Operator::Subtract, name, offset) => (&**name, -offset.as_whole()?),
        name => (name, 0),
    };
    let Term::Name(letter, _) = name else { return None };
    Some(Index::Every { letter: letter.parse().ok()?, offset })
}
