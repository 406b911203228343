//! A module added to a solution, to call it. protocol.rs describes the protocol.

// A solution is a function or a class, and so needs only a part of this.
#![allow(dead_code)]

use std::fmt::Write as _;
use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::FromRawFd;
use std::time::Duration;

#[path = "rj_clock.rs"]
mod clock;

/// What is left of a request.
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    fn mismatch(&self, wanted: &str) -> ! {
        let near: String = self.0.chars().take(30).collect();
        eprintln!("the case does not fit the parameters of the function: it takes {wanted} at `{}`", near.trim_end());
        std::process::exit(1)
    }

    pub fn is_at_array(&self) -> bool {
        self.0.starts_with('[')
    }

    fn eat(&mut self, mark: char) -> bool {
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, mark: char, wanted: &str) {
        if !self.eat(mark) {
            self.mismatch(wanted);
        }
    }

    fn array<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.expect('[', "an array");
        let mut items = Vec::new();
        while !self.eat(']') {
            self.eat(',');
            items.push(item(self));
        }
        items
    }

    fn scalar<T: std::str::FromStr>(&mut self) -> T {
        let (word, rest) = self.0.split_at(self.0.find([',', ']']).unwrap_or(0));
        let value = word.trim_end_matches(".0").parse().unwrap_or_else(|_| self.mismatch(std::any::type_name::<T>()));
        self.0 = rest;
        value
    }

    fn split(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn text(&mut self) -> String {
        self.expect('"', "a string");
        let mut text = String::new();
        loop {
            text += self.split(self.0.find(['"', '\\']).unwrap_or(0));
            if self.split(1) == "\"" {
                return text;
            }
            match self.split(1) {
                "u" => text.extend(u32::from_str_radix(self.split(4), 16).ok().and_then(char::from_u32)),
                letter => text += "bfnrt".find(letter).map_or(letter, |at| &"\x08\x0c\n\r\t"[at..=at]),
            }
        }
    }
}

// hints.rs looks for these messages.
#[diagnostic::on_unimplemented(message = "rj_cannot_pass<{Self}>")]
pub trait Take: Give {
    fn take(json: &mut Json) -> Self;
}

#[diagnostic::on_unimplemented(message = "rj_cannot_pass<{Self}>")]
pub trait Give {
    fn give(&self, out: &mut String);
}

macro_rules! scalars {
    ($($kind:ty),*) => {$(
        impl Take for $kind {
            fn take(json: &mut Json) -> Self {
                json.scalar()
            }
        }

        impl Give for $kind {
            fn give(&self, out: &mut String) {
                let _ = write!(out, "{self:?}");
            }
        }
    )*};
}
scalars!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64, bool);

impl Take for String {
    fn take(json: &mut Json) -> Self {
        json.text()
    }
}

impl Take for char {
    fn take(json: &mut Json) -> Self {
        json.text().parse().unwrap_or_else(|_| json.mismatch("one character"))
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(json: &mut Json) -> Self {
        json.array(T::take)
    }
}

impl<T: Take> Take for Option<T> {
    fn take(json: &mut Json) -> Self {
        json.0.strip_prefix("null").map(|rest| json.0 = rest).is_none().then(|| T::take(json))
    }
}

impl<T: Give> Give for Option<T> {
    fn give(&self, out: &mut String) {
        match self {
            Some(value) => value.give(out),
            None => *out += "null",
        }
    }
}

impl Give for str {
    fn give(&self, out: &mut String) {
        out.push('"');
        for letter in self.chars() {
            match letter {
                '\0'..='\x1f' | '"' | '\\' => *out += &format!("\\u{:04x}", letter as u32),
                _ => out.push(letter),
            }
        }
        out.push('"');
    }
}

impl<T: Give> Give for [T] {
    fn give(&self, out: &mut String) {
        out.push('[');
        for (at, item) in self.iter().enumerate() {
            *out += if at > 0 { "," } else { "" };
            item.give(out);
        }
        out.push(']');
    }
}

macro_rules! give_as {
    ($([$($generics:tt)*] $kind:ty, $value:ident => $form:expr;)*) => {$(
        impl<$($generics)*> Give for $kind {
            fn give(&self, out: &mut String) {
                let $value = self;
                Give::give(&$form, out);
            }
        }
    )*};
}
give_as! {
    [] String, text => text[..];
    [] (), _nothing => None::<bool>;
    [] char, letter => letter.to_string();
    [T: Give] Vec<T>, items => items[..];
    [T: Give, const N: usize] [T; N], items => items[..];
    [T: Give + ?Sized] &T, value => **value;
}

/// How a parameter is stored until the call. `Way` only keeps the implementations apart.
#[diagnostic::on_unimplemented(message = "rj_cannot_pass<{Self}>")]
pub trait Parameter<'a, Way> {
    type Stored: Take + Default + 'static;
    fn pass(stored: &'a mut Self::Stored) -> Self;
}

macro_rules! parameters {
    ($($way:literal [$($generic:ident)?] $kind:ty, $stored:ty, $pass:expr;)*) => {$(
        impl<'a, $($generic: Take + Default + 'static)?> Parameter<'a, [(); $way]> for $kind {
            type Stored = $stored;
            fn pass(stored: &'a mut $stored) -> Self {
                $pass(stored)
            }
        }
    )*};
}
parameters! {
    0 [T] T, T, std::mem::take;
    1 [T] &'a T, T, std::convert::identity;
    2 [T] &'a mut T, T, std::convert::identity;
    3 [T] &'a [T], Vec<T>, Vec::as_slice;
    4 [T] &'a mut [T], Vec<T>, Vec::as_mut_slice;
    5 [] &'a str, String, String::as_str;
}

#[diagnostic::on_unimplemented(message = "rj_cannot_pass<{Self}>")]
pub trait Solution<Signature> {
    /// Makes the calls of a request, writes their results, and returns their time.
    fn serve(&self, json: &mut Json, out: &mut String, gives_back: bool, tell_clock: &mut dyn FnMut(&str)) -> Duration;
}

macro_rules! arities {
    () => {};
    ($(($kind:ident $way:ident $name:ident))+) => {
        impl<Function, R: Give, $($kind: Parameter<'static, $way>, $way),+> Solution<($(($kind, $way),)+)> for Function
        where
            Function: Fn($($kind),+) -> R,
        {
            fn serve(&self, json: &mut Json, out: &mut String, gives_back: bool, tell_clock: &mut dyn FnMut(&str)) -> Duration {
                let mut calls = json.array(|json| {
                    json.expect('[', "arguments");
                    $(json.eat(',');
                    let $name = <$kind::Stored as Take>::take(json);)+
                    json.expect(']', "no more arguments");
                    ($($name,)+)
                });
                // SAFETY: `calls` outlives the results, which are all that could borrow from it. The
                // `'static` only stands in for the lifetime that the solution's signature leaves open.
                let lent = unsafe { std::slice::from_raw_parts_mut(calls.as_mut_ptr(), calls.len()) };
                let mut results = Vec::with_capacity(lent.len());
                tell_clock("resume\n");
                let calls_in_turn = lent.iter_mut().map(|($($name,)+)| self($(black_box($kind::pass($name))),+));
                let took = clock::on_core(|| results.extend(calls_in_turn.map(black_box)));
                tell_clock("pause\n");
                match gives_back {
                    true => results.iter().zip(calls.iter().map(|call| &call.0)).collect::<Vec<_>>().give(out),
                    false => results.give(out),
                }
                took
            }
        }
        impl<$($kind: Take),+> Take for ($($kind,)+) {
            fn take(json: &mut Json) -> Self {
                json.expect('[', "an array");
                $(json.eat(',');
                let $name = $kind::take(json);)+
                json.expect(']', "no more elements");
                ($($name,)+)
            }
        }
        impl<$($kind: Give),+> Give for ($($kind,)+) {
            fn give(&self, out: &mut String) {
                let ($($name,)+) = self;
                [$($name as &dyn Give),+].give(out);
            }
        }
        arities!(@rest $(($kind $way $name))+);
    };
    (@rest $first:tt $($others:tt)*) => { arities!($($others)*); };
}
arities!((A WA a) (B WB b) (C WC c) (D WD d) (E WE e) (F WF f) (G WG g) (H WH h) (I WI i) (J WJ j));

/// `answer` writes a request's results, and returns their time.
fn serve_with(mut answer: impl FnMut(&mut Json, &mut String, &mut dyn FnMut(&str)) -> Duration) -> std::io::Result<()> {
    // SAFETY: the judge opened both descriptors for this driver alone.
    let (requests, mut replies) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    replies.write_all(b"ready 1\npause\n")?;
    for (count, line) in BufReader::new(requests).lines().enumerate() {
        let mut tell_clock = |word: &str| _ = (count == 0).then(|| replies.write_all(word.as_bytes()));
        let mut results = String::new();
        let took = answer(&mut Json(line?.rsplit('\t').next().unwrap_or_default()), &mut results, &mut tell_clock);
        std::io::stdout().flush()?;
        replies.write_all(format!("{} {results}\n", took.as_nanos()).as_bytes())?;
    }
    Ok(())
}

pub fn serve<Signature>(solution: impl Solution<Signature>, gives_back: bool) -> std::io::Result<()> {
    serve_with(|json, out, tell_clock| solution.serve(json, out, gives_back, tell_clock))
}

/// The calls on an object, one after another.
pub struct Step<'a, 'b> {
    json: &'a mut Json<'b>,
    out: &'a mut String,
    took: Duration,
}

impl Step<'_, '_> {
    /// The next call's name, unless the sequence ends.
    fn open(&mut self) -> Option<String> {
        self.json.eat(',');
        let name = (!self.json.eat(']')).then(|| self.json.text())?;
        self.json.eat(',');
        self.json.expect('[', "arguments");
        Some(name)
    }

    pub fn argument<T: Take>(&mut self) -> T {
        self.json.eat(',');
        T::take(self.json)
    }

    pub fn timed<T>(&mut self, call: impl FnOnce() -> T) -> T {
        self.json.expect(']', "no more arguments");
        let mut result = None;
        self.took += clock::on_core(|| result = Some(call()));
        result.unwrap_or_else(|| unreachable!())
    }

    pub fn answer<T: Give>(&mut self, call: impl FnOnce() -> T) {
        let result = self.timed(call);
        self.out.push(',');
        result.give(self.out);
    }

    pub fn unknown(&self, name: &str) {
        eprintln!("the class has no method `{name}`");
        std::process::exit(1)
    }
}

pub fn serve_class<T>(make: impl Fn(&mut Step) -> T, call: impl Fn(&mut T, &str, &mut Step)) -> std::io::Result<()> {
    serve_with(|json, out, tell_clock| {
        tell_clock("resume\n");
        let times = json.array(|json| {
            *out += if out.is_empty() { "[[null" } else { "],[null" };
            json.expect('[', "calls");
            let mut step = Step { json, out, took: Duration::ZERO };
            step.open();
            let mut object = make(&mut step);
            while let Some(name) = step.open() {
                call(&mut object, &name, &mut step);
            }
            step.took
        });
        *out += "]]";
        times.into_iter().sum()
    })
}

/// The crate is `no_main`, so a `main` of the solution's own is an ordinary function.
#[unsafe(export_name = "main")]
extern "C" fn start() -> i32 {
    let status = std::panic::catch_unwind(crate::rj_serve).map_or(101, |served| i32::from(served.is_err()));
    std::process::exit(status)
}
