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
    r"\b(also|both|all)( be)? (accepted|acceptable|considered correct)",
    r"\b(other|another) (\w+ )?(accepted|acceptable|valid|correct|possible|right) (answer|solution|output|result)",
    r"\balso (be )?(an? )?(accepted|acceptable|valid|correct|possible|right) (answer|solution|output|result)",
    r"\b(answers?|outputs?|results?|solutions?|return(ing)?)\b.* ((is|are|be) also|also (be|is|are)) (valid|correct)|(\]|\x22) ((is|are) also|would also be) (valid|correct)",
    r"\bone (possible|valid) (answer|output|result) is\b|\b(answers?|outputs?|returning)\b.* (is|are|be) (accepted|acceptable)",
    r"you do(n't| not) (have|need) to m(in|ax)imize",
    r"\b(print|output) an? (list|sequence|permutation|array|set|subset)\b.* such that",
    r"아무 ?(거나|것이나|\S+나 출력|순서)|그 ?중 (하나|한 가지)[만를]|스페셜 저지",
    r"返回任|任何一|也是.{0,9}答案",
];
/// A sentence with one of these frees something else: the letters' case, the last digits, or nothing at all.
const OTHER_FREEDOMS: &str = r"any (letter )?case|10 ?\^ ?[{(]?-|within\b.*\bactual|\bnot (be )?accept|\breturn any\w";

/// A free order is not looked for, since some problems can be compared in spite of it.
pub fn allows_several_answers(text: &str) -> bool {
    let sentences =
        text.split(". ").flat_map(|sentence| sentence.split(".\n")).map(|sentence| sentence.replace('\n', " "));
    let (wordings, others) = (pattern(&WORDINGS.join("|")), pattern(OTHER_FREEDOMS));
    sentences.into_iter().any(|sentence| wordings.is_match(&sentence) && !others.is_match(&sentence))
}
