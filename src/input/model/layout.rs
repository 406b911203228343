//! Reading a layout: a line of it is a line of input.

use super::expr::{DimId, Expr, VarId};
use super::shape::{End, Field, Node, ROOT, Role, Shape, Tree};
use crate::input::spec::{self, Function, Term};

const DEEPEST: usize = 16;

/// The line, from 0, and what is wrong with it.
type Parsed<T> = Result<T, (usize, String)>;

struct Reader<'a> {
    /// Each line's number, indentation and text.
    lines: Vec<(usize, usize, &'a str)>,
    at: usize,
    shape: Shape,
}

/// Every variable is an integer as yet.
pub fn parse(text: &str) -> Parsed<Shape> {
    let lines = text.lines().map(spec::without_comment).enumerate().filter(|(_, line)| !line.trim().is_empty());
    let lines: Vec<_> = lines.map(|(at, line)| (at, line.len() - line.trim_start().len(), line.trim())).collect();
    let indent = lines.first().ok_or((0, "the layout is empty; write a line for each line of input".to_owned()))?.1;
    let mut reader = Reader { lines, at: 0, shape: Shape::new() };
    let nodes = reader.block(indent, ROOT)?;
    if let Some((line, ..)) = reader.lines.get(reader.at) {
        return Err((*line, "this line is indented less than the first".into()));
    }
    Ok(Shape { layout: Some(nodes), ..reader.shape })
}

/// Splits at `separator`, outside brackets and quotes.
fn split(text: &str, separator: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let mut quoted = false;
    let cuts = move |c: char| {
        quoted ^= c == '"';
        depth += i32::from(!quoted && c == '[') - i32::from(!quoted && c == ']');
        !quoted && depth == 0 && separator(c)
    };
    text.split(cuts).map(str::trim).collect()
}

fn words(text: &str) -> Vec<&str> {
    split(text, char::is_whitespace).into_iter().filter(|word| !word.is_empty()).collect()
}

fn literal(word: &str) -> Option<String> {
    let quoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
    quoted.or(word.parse::<f64>().is_ok_and(|_| !word.contains(char::is_alphabetic)).then_some(word)).map(String::from)
}

impl Reader<'_> {
    fn block(&mut self, indent: usize, dim: DimId) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        while let Some(&(line, own_indent, text)) = self.lines.get(self.at).filter(|line| line.1 >= indent) {
            if own_indent > indent {
                return Err((line, "this line is indented, and no `t:` above opens a block".into()));
            }
            self.at += 1;
            nodes.push(match split(text, |c| c == ':')[..] {
                [fields] => self.line(fields, dim, line).map_err(|message| (line, message))?,
                [count, rest] => self.repeat(count, rest, dim, (line, indent))?,
                _ => return Err((line, "a line takes one `:`; put the inner repeat in an indented block".into())),
            });
        }
        Ok(nodes)
    }

    fn repeat(&mut self, count: &str, rest: &str, parent: DimId, (line, indent): (usize, usize)) -> Parsed<Node> {
        let fault = |message: &str| (line, message.to_owned());
        let all = words(rest);
        let (fields, marker) = all.split_at(all.iter().position(|word| *word == "until").unwrap_or(all.len()));
        let end = match (count, marker) {
            ("*", []) => End::OfInput,
            ("*", [_, marker @ ..]) if !marker.is_empty() => {
                End::Marker(marker.iter().map(|word| literal(word).unwrap_or_else(|| (*word).into())).collect())
            }
            (_, []) => End::Counted,
            _ => return Err(fault("write an end marker as in `*: a b until 0 0`")),
        };
        if self.shape.depth(parent) >= DEEPEST {
            return Err(fault("blocks nest too deep here"));
        }
        let first_inside = self.shape.variables.len() + 1;
        let count = self.count(count, parent, line).map_err(|message| (line, message))?;
        let dim = self.shape.add_dimension(parent, count.clone(), fields.is_empty());
        let body = match self.lines.get(self.at) {
            _ if !fields.is_empty() => {
                vec![self.line(&fields.join(" "), dim, line).map_err(|message| (line, message))?]
            }
            Some(&(_, inner, _)) if inner > indent => self.block(inner, dim)?,
            _ => return Err(fault("nothing is repeated; put fields after the `:`, or indent a block below it")),
        };
        if let (End::OfInput | End::Marker(_), Some(var)) = (&end, count.variable()) {
            let inside = self
                .shape
                .variables
                .iter()
                .skip(first_inside)
                .find(|inner| inner.role == Role::Written && inner.dim == dim);
            self.shape.variables[var].term =
                inside.and_then(|first| first.term.clone()).map(|term| Function::Rows.of(term));
        }
        Ok(Node::Repeat(dim, end, body))
    }

    fn count(&mut self, text: &str, dim: DimId, line: usize) -> Result<Expr, String> {
        match text.trim() {
            "*" => Ok(Expr::Variable(self.shape.add_variable(None, Role::Length, dim, line))),
            text => self.arithmetic(&spec::term(text)?, dim),
        }
    }

    fn arithmetic(&self, term: &Term, dim: DimId) -> Result<Expr, String> {
        match term {
            Term::Number { value, is_decimal: false } => Ok(Expr::Constant(*value)),
            Term::Binary(operator, left, right) => {
                Ok(Expr::binary(*operator, self.arithmetic(left, dim)?, self.arithmetic(right, dim)?))
            }
            Term::Name(name, _) => match self.shape.names.iter().find(|(known, _)| known == name) {
                Some((_, Tree::Leaf(var))) if self.shape.is_within(dim, self.shape.variables[*var].dim) => {
                    Ok(Expr::Variable(*var))
                }
                Some(_) => Err(format!("`{name}` has many values here, and a count needs one")),
                None if name == "i" && dim != ROOT => Ok(Expr::Position(dim).plus(1)),
                None => Err(format!("`{name}` is not read before it is used as a count")),
            },
            _ => Err("a count is made of whole numbers, earlier names and + - * / ^".into()),
        }
    }

    fn line(&mut self, text: &str, dim: DimId, line: usize) -> Result<Node, String> {
        let alternatives = split(text, |c| c == '|');
        let chooser = (alternatives.len() > 1).then(|| self.shape.add_variable(None, Role::Alternative, dim, line));
        let mut all = Vec::new();
        for (number, alternative) in (0..).zip(alternatives) {
            let fields =
                words(alternative).into_iter().map(|word| self.field(word, dim, line, chooser.zip(Some(number))));
            let fields = fields.collect::<Result<Vec<_>, _>>()?;
            match fields.split_last() {
                None => return Err("an alternative is empty".into()),
                Some((_, others)) if others.iter().any(|field| matches!(field, Field::TokensToEnd(_))) => {
                    return Err("`[*]` takes the rest of the line, so nothing can follow it".into());
                }
                Some(_) => all.push(fields),
            }
        }
        Ok(match chooser {
            Some(chooser) => Node::Choice(chooser, all),
            None => Node::Line(all.remove(0)),
        })
    }

    /// `choice` is the variable that chooses among the line's alternatives, and this one's number.
    fn field(&mut self, word: &str, dim: DimId, line: usize, choice: Option<(VarId, i128)>) -> Result<Field, String> {
        if let Some(text) = literal(word) {
            return Ok(Field::Literal(text));
        }
        let (name, count) = word
            .strip_suffix(']')
            .and_then(|word| word.split_once('['))
            .map_or((word, None), |(name, count)| (name, Some(count)));
        if name.starts_with(|c: char| c.is_ascii_digit())
            || name.is_empty()
            || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            return Err(format!(
                "`{word}` is not a field; write a name, an array such as `a[n]`, a number or a \"word\""
            ));
        }
        let length = count.map(|count| self.count(count, dim, line)).transpose()?;
        let own_dim = length.clone().map_or(dim, |length| self.shape.add_dimension(dim, length, false));
        let var = self.declare(name, own_dim, line, choice)?;
        self.shape.names.retain(|(known, _)| known != name);
        let Some(length) = length else {
            self.shape.names.push((name.into(), Tree::Leaf(var)));
            return Ok(Field::Token(var));
        };
        self.shape.names.push((name.into(), Tree::List(own_dim, Tree::Leaf(var).into())));
        self.shape.variables[var].term = Some(Term::name(name).each());
        let Some(hidden) = length.variable().filter(|_| count.map(str::trim) == Some("*")) else {
            return Ok(Field::Tokens(var));
        };
        self.shape.variables[hidden].term = Some(Term::name(name).length());
        self.shape.variables[hidden].only_in = choice.map(|(chooser, number)| (chooser, vec![number]));
        Ok(Field::TokensToEnd(var))
    }

    fn declare(&mut self, name: &str, dim: DimId, line: usize, choice: Option<(VarId, i128)>) -> Result<VarId, String> {
        let Some(var) = self.shape.names.iter().find(|(known, _)| known == name).map(|(_, tree)| tree.leaves()[0])
        else {
            let var = self.shape.add_variable(Some(Term::name(name)), Role::Written, dim, line);
            self.shape.variables[var].only_in = choice.map(|(chooser, number)| (chooser, vec![number]));
            return Ok(var);
        };
        let known = &mut self.shape.variables[var];
        match (&mut known.only_in, choice) {
            (Some((chosen_by, numbers)), Some((chooser, number)))
                if *chosen_by == chooser && known.dim == dim && !numbers.contains(&number) =>
            {
                numbers.push(number);
                Ok(var)
            }
            _ => Err(format!("`{name}` is used twice; give each value a name of its own")),
        }
    }
}
