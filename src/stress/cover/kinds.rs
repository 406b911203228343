//! The kinds of answer that a problem has, such as `NO`, `-1`, or a number too large for 32 bits.

use std::collections::BTreeMap;

use super::probe::Probe;

/// Where answers have more different words than this, they are data, and no fixed replies.
const MOST_REPLIES: usize = 8;
/// Among such answers, a word is still a fixed reply if one in so many has it.
const COMMON: usize = 20;
const LONGEST_WORD: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnswerKind {
    Exactly(String),
    Negative,
    Positive,
    Beyond32Bits,
    /// Anything else. Programs seldom have a branch for it, so it is never missed.
    Other,
}

pub struct AnswerKinds {
    replies: Vec<String>,
    /// Whether -1 is the only negative answer, and so stands for "none".
    is_minus_one_special: bool,
}

/// Each line counts, since an input may hold many tests.
fn lines(probe: &Probe) -> Vec<String> {
    let answer = probe.case.expected().excerpt();
    let mut lines: Vec<String> = answer.trim().split('\n').map(|line| line.trim().to_owned()).collect();
    // The end of a long answer is cut off.
    lines.truncate(100);
    lines.sort();
    lines.dedup();
    lines
}

fn is_word(line: &str) -> bool {
    line.len() <= LONGEST_WORD && !line.contains(|letter: char| letter.is_ascii_digit())
}

impl AnswerKinds {
    pub fn among<'a>(probes: impl Iterator<Item = &'a Probe>) -> Self {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let mut total = 0;
        let mut is_minus_one_special = true;
        for probe in probes.filter(|probe| probe.has_answer() && probe.is_small()) {
            total += 1;
            for line in lines(probe) {
                is_minus_one_special &= !line.parse::<i128>().is_ok_and(|number| number < -1);
                if is_word(&line) {
                    *counts.entry(line).or_default() += 1;
                }
            }
        }
        let are_few = counts.len() <= MOST_REPLIES;
        // A short piece of the input is often the answer by chance.
        let is_reply = |word: &str, count: usize| are_few || (word.len() > 3 && count > 2 && count * COMMON >= total);
        let replies = counts.into_iter().filter(|(word, count)| is_reply(word, *count)).map(|(word, _)| word);
        Self { replies: replies.collect(), is_minus_one_special }
    }

    pub fn of(&self, probe: &Probe) -> Vec<AnswerKind> {
        if !probe.has_answer() {
            return Vec::new();
        }
        let mut kinds: Vec<AnswerKind> = lines(probe).into_iter().flat_map(|line| self.of_line(line)).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }

    fn of_line(&self, line: String) -> Vec<AnswerKind> {
        let Ok(number) = line.parse::<i128>() else {
            return vec![if self.replies.contains(&line) { AnswerKind::Exactly(line) } else { AnswerKind::Other }];
        };
        let sign = match number {
            1.. => AnswerKind::Positive,
            0 => AnswerKind::Exactly("0".into()),
            -1 if self.is_minus_one_special => AnswerKind::Exactly("-1".into()),
            _ => AnswerKind::Negative,
        };
        let is_wide = i32::try_from(number).is_err();
        [sign].into_iter().chain(is_wide.then_some(AnswerKind::Beyond32Bits)).collect()
    }
}
