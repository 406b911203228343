//! Whether a statement allows more than one answer.

use crate::text::pattern;

/// Each is looked for in one sentence, in lower case.
const WORDINGS: [&str; 15] = [
    r"\b(return|output|print)(s|ing)? ((any|either)(one)?\b|(\w+ ){1,2}any(one)? (one |such )?(of|valid|possible|answer|solution)\b)",
    r"^\s*find any (\w+ ){1,2}(of|that|with|which)\b",
    r"\b(may|can) (return|output|print) (\S+ ){1,3}or\b",
    r"\bany (one )?of (them|these|those|the \w+) (will be|is|are|can be|may be) (considered|printed|returned|correct)",
    r"\b(multiple|several|many|more than one) (\w+ ){0,2}(answers?|solutions?)\b.*\bany\b",
    r"\bany\b.{0,80} (is|are|be|considered) (accepted|acceptable|a valid answer)",
    r"\b(also|both|are all|all be)( be)? (accepted|acceptable|considered correct)",
    r"\b(other|another) (\w+ )?(accepted|acceptable|valid|correct|possible|right) (answer|solution|output|result)",
    r"\balso (be )?(an? )?(accepted|acceptable|valid|correct|possible|right) (answer|solution|output|result)",
    r"\b(answers?|outputs?|results?|solutions?|return(ing)?)\b.* ((is|are|be) also|also (be|is|are)) (valid|correct)|(\]|\x22) ((is|are) also|would also be) (valid|correct)",
    r"\bone (possible|valid) (answer|output|result) is\b|\b(answers?|outputs?|returning)\b.* (is|are|be) (accepted|acceptable)",
    r"you do(n't| not) (have|need) to m(in|ax)imize (the (total )?(number|amount|length|size|sum|cost)|\w{1,2}\b|any)",
    r"\b(print|output) an? (list|sequence|permutation|array|set|subset)\b.* such that",
    r"아무 ?(거나|것이나|\S+나 출력|순서)|그 ?중 (하나|한 가지)[만를]|스페셜 저지",
    r"返回任|任何一|也是.{0,9}答案",
];
/// These count only in the section on the output. In a story they are often about the moves of a game.
const OUTPUT_WORDINGS: [&str; 4] = [
    r"(\band|[—–:(]) ?any (\w+ )?(such|valid|suitable|possible|correct|appropriate|satisfying|of the)\b",
    r"\bif .{0,20}\b(multiple|several|many|more than one)\b.*\bany( one| of|\W*$)",
    r"\b(allowed to|can|may) find any\b",
    r"\bany (\w+ ){0,3}will do\b",
];
const ANY_ORDER: &str = r"\b(print|output).* in (any|arbitrary) order|순서는 상관";
/// A sentence with one of these frees something else: the letters' case, the last digits, the order of moves, or nothing.
const OTHER_FREEDOMS: &str = concat!(
    r"any (letter )?case|\byes\W+(and |or )?\W?(yes|no)\b.*accept",
    r"|10 ?\^ ?[{(]? ?[-−–]|within\b.*\bactual|(absolute|relative) (error|precision)|jury.*\baccepted|accepted if and only if",
    r"|\bafter \w+ing .* order|\bnot (be )?accept|\breturn any\w"
);

fn sentence_with(wordings: &[&str], text: &str) -> Option<String> {
    let wordings = pattern(&wordings.join("|"));
    let others = pattern(OTHER_FREEDOMS);
    let sentences = text.split(". ").flat_map(|sentence| sentence.split(".\n"));
    sentences
        .map(|sentence| sentence.replace('\n', " "))
        .find(|sentence| wordings.is_match(sentence) && !others.is_match(sentence))
}

/// For a function. A free order is not looked for, since results can be compared in spite of it.
pub fn allows_several_answers(text: &str) -> bool {
    sentence_with(&WORDINGS, text).is_some()
}

/// For a program, the sentence that allows several answers. `output` is one section of the `whole` text.
pub fn sentence_on_several_answers(output: &str, whole: &str) -> Option<String> {
    let anywhere = [&WORDINGS[..], &[ANY_ORDER]].concat();
    let in_output = [&anywhere[..], &OUTPUT_WORDINGS].concat();
    sentence_with(&in_output, output).or_else(|| sentence_with(&anywhere, whole))
}
