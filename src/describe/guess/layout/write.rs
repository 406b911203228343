//! Writes a layout as text, with the names that a statement would use.

use super::read::{Column, Seen};
use super::shape::{Count, Form, Item, Repeat, bit};
use super::text::{Token, TokenKind};

type Pool = &'static [&'static str];

const COUNTS: Pool = &["n", "m", "q", "k"];
const PARAMETERS: Pool = &["k", "x", "y", "z", "p", "d"];
const VALUES: Pool = &["a", "b", "c", "d", "e", "f", "g", "p", "r", "x", "y", "z"];
const COLUMNS: Pool = &["x", "y", "z", "c", "d", "e", "f", "g", "p", "r"];
const STRINGS: Pool = &["s", "t", "p", "r"];

pub fn write(items: &[Item], seen: &[Seen], marker: &[Token]) -> String {
    let marker = marker.iter().map(literal).collect::<Vec<_>>().join(" ");
    let mut writer = Writer { lines: Vec::new(), taken: Vec::new(), scope: Vec::new(), marker };
    writer.items(items, seen, "");
    writer.lines.join("\n")
}

struct Writer {
    lines: Vec<String>,
    taken: Vec<String>,
    scope: Vec<String>,
    marker: String,
}

impl Writer {
    fn items(&mut self, items: &[Item], seen: &[Seen], indent: &str) {
        for (index, (item, here)) in items.iter().zip(seen).enumerate() {
            let outer = self.scope.len();
            match item {
                Item::Line(form) => {
                    let pools = line_pools(*form, outer, &items[index..], &seen[index..]);
                    let fields = self.fields(*form, here, &pools);
                    self.lines.push(format!("{indent}{fields}"));
                    continue;
                }
                Item::Rows(repeat, form) => {
                    let (times, until) = self.repeat(*repeat);
                    let mut fields = self.fields(*form, here, &row_pools(*form, outer, here));
                    if let (Form::Falling, Repeat::Times(Count::Linear { var, plus, .. })) = (form, repeat) {
                        let longest = self.count(Count::Linear { var: *var, times: 1, plus: plus + 1 });
                        fields = fields.replace("[i]", &format!("[{longest}-i]"));
                    }
                    self.lines.push(format!("{indent}{times}: {fields}{until}"));
                }
                Item::Block(repeat, body) => {
                    let (times, until) = self.repeat(*repeat);
                    self.lines.push(format!("{indent}{times}:{until}"));
                    self.items(body, &here.body, &format!("{indent}  "));
                }
            }
            self.scope.truncate(outer);
        }
    }

    fn fields(&mut self, form: Form, seen: &Seen, pools: &[Pool]) -> String {
        let mut fields: Vec<String> = pools.iter().map(|pool| self.fresh(pool)).collect();
        self.scope.extend(fields.iter().cloned());
        let length = match form {
            Form::Plain(_) => return fields.join(" "),
            Form::Choice => return self.choice(seen),
            Form::Array(_, count) => self.count(count),
            Form::Rest => "*".to_string(),
            Form::Rising | Form::Falling => "i".to_string(),
        };
        let name = self.fresh(if seen.array.words > 0 { STRINGS } else { VALUES });
        fields.push(format!("{name}[{length}]"));
        fields.join(" ")
    }

    /// Alternatives share no names, since a shared name would share its bounds too.
    fn choice(&mut self, seen: &Seen) -> String {
        let mut choices: Vec<_> = seen.choices.iter().collect();
        choices.sort_by_key(|(tag, _)| tag.value);
        let mut alternatives = Vec::new();
        for (tag, columns) in choices {
            let names = columns.iter().map(|column| self.fresh(by_kind(column, COLUMNS)));
            alternatives.push([literal(tag)].into_iter().chain(names).collect::<Vec<_>>().join(" "));
        }
        alternatives.join(" | ")
    }

    fn repeat(&self, repeat: Repeat) -> (String, String) {
        match repeat {
            Repeat::Times(count) => (self.count(count), String::new()),
            Repeat::ToEnd => ("*".to_string(), String::new()),
            Repeat::Until => ("*".to_string(), format!(" until {}", self.marker)),
        }
    }

    fn count(&self, count: Count) -> String {
        let name = |var: usize| self.scope.get(var).map_or("", String::as_str);
        let offset = |plus: i64| if plus == 0 { String::new() } else { format!("{plus:+}") };
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Linear { var, times: 1, plus } => format!("{}{}", name(var), offset(plus)),
            Count::Linear { var, times, plus } => format!("{times}*{}{}", name(var), offset(plus)),
            Count::Power { var, plus } => format!("2^{}{}", name(var), offset(plus)),
            Count::Pairs(var) => format!("{0}*({0}-1)/2", name(var)),
            Count::Sum(a, b) => format!("{}+{}", name(a), name(b)),
            Count::Difference(a, b) => format!("{}-{}", name(a), name(b)),
            Count::Product(a, b) => format!("{}*{}", name(a), name(b)),
        }
    }

    fn fresh(&mut self, pool: Pool) -> String {
        let numbered = (2..).flat_map(|round| pool.iter().map(move |name| format!("{name}{round}")));
        let mut names = pool.iter().map(|name| name.to_string()).chain(numbered);
        let name = names.find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }
}

fn literal(token: &Token) -> String {
    if token.kind == TokenKind::Integer { token.text.to_string() } else { format!("\"{}\"", token.text) }
}

fn by_kind(column: &Column, integers: Pool) -> Pool {
    match column {
        _ if column.is_text() => STRINGS,
        _ if column.decimals > 0 => COLUMNS,
        _ => integers,
    }
}

/// `items` starts with the line itself.
fn line_pools(form: Form, outer: usize, items: &[Item], seen: &[Seen]) -> Vec<Pool> {
    let roles: Vec<_> = (outer..outer + form.head()).map(|var| role(var, items, seen)).collect();
    let plain: Pool = match roles.len() {
        1 if outer == 0 => COUNTS,
        _ if roles.iter().any(Option::is_some) => PARAMETERS,
        _ if items.iter().any(|item| !matches!(item, Item::Line(Form::Plain(_)))) => COLUMNS,
        _ => VALUES,
    };
    let columns = seen.first().map_or(&[][..], |seen| &seen.columns);
    roles.iter().zip(columns).map(|(role, column)| role.unwrap_or(by_kind(column, plain))).collect()
}

/// The names for a variable, by the first later item that depends on it.
fn role(var: usize, items: &[Item], seen: &[Seen]) -> Option<Pool> {
    let is = |vars| vars & bit(var) != 0;
    items.iter().zip(seen).find_map(|(item, seen)| -> Option<Pool> {
        match item {
            Item::Block(repeat, _) if is(repeat.vars()) && var == 0 && items.len() == 2 => Some(&["t"]),
            Item::Block(repeat, _) if is(repeat.vars()) => Some(COUNTS),
            Item::Block(_, body) => role(var, body, &seen.body),
            Item::Rows(repeat, Form::Choice) if is(repeat.vars()) => Some(&["q", "m", "k"]),
            Item::Rows(repeat, _) if repeat.vars() != 0 && seen.widths() & !repeat.vars() != 0 => {
                if is(repeat.vars()) {
                    Some(&["h"])
                } else {
                    is(seen.widths()).then_some(&["w"])
                }
            }
            _ if is(item.vars()) => Some(COUNTS),
            Item::Rows(..) if first(seen.vertices()) == var && var < first(item.vars()) => Some(COUNTS),
            _ => seen.columns.iter().any(|column| column.is_text() && is(column.lengths())).then_some(COUNTS),
        }
    })
}

fn first(vars: u32) -> usize {
    vars.trailing_zeros() as usize
}

fn row_pools(form: Form, outer: usize, seen: &Seen) -> Vec<Pool> {
    let edges = seen.vertices() != 0 && seen.columns.len() <= 3 && form.vars() == 0;
    let pool = |(index, column): (usize, &Column)| -> Pool {
        match index {
            _ if form.vars() & bit(outer + index) != 0 => &["k", "l", "c"],
            0 if edges => &["u", "l", "x"],
            1 if edges => &["v", "r", "y"],
            2 if edges => by_kind(column, &["w", "c", "z"]),
            _ if seen.columns.len() == 2 => by_kind(column, COLUMNS),
            _ => by_kind(column, VALUES),
        }
    };
    seen.columns.iter().enumerate().map(pool).collect()
}
