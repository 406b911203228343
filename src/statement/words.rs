//! The words that the reader knows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Name,
    Quote,
    Sign,
    Compare(&'static str),
    Unknown,
    Filler,
    /// Marks what came before as the subject.
    Topic,
    /// Marks a subject too, but as often one of an inner phrase.
    Agent,
    Of,
    And,
    Or,
    /// Ends a clause.
    Break,
    Each,
    Array,
    Strings,
    Element,
    Value,
    Length,
    /// A length of an array, and the value of a number.
    Size,
    Row,
    Column,
    Sum,
    /// A noun that says what a number stands for, and no more.
    Quantity,
    /// A unit of things.
    Pieces,
    /// A unit of characters.
    Places,
    /// Follows its limit, and holds the subject's relation to it.
    After(&'static str),
    Before(&'static str),
    From,
    To,
    Range,
    AtLeast(&'static str),
    Remainder(&'static str),
    Multiple,
    Class(&'static str),
    Letters,
    Digits,
    Made,
    OneOf,
    Form,
    Same,
    Differ,
    Duplicate,
    Once,
    Sorted,
    Not,
    If,
    /// The numbers of its clause are not plain bounds.
    Veto,
    /// No definition excuses it.
    Promise,
    Means,
    May,
    Result,
    /// Starts on the next line of stdin.
    NextLine,
}

use Kind::*;

/// These attach to a word, and cannot start one.
pub const ENDINGS: &[(Kind, &str)] = &[
    (Topic, "은|는|에는|에서는|을 기준으로|를 기준으로"),
    (Agent, "이|가"),
    (Of, "의"),
    (And, "과|와"),
    (Or, "이나|나|이거나"),
    (Break, "며|으며|이며|고|이고|하며|하고|지만|는데"),
    (If, "면|이면|라면|이라면|다면|으면|이면서"),
    (From, "부터|에서"),
    (
        Filler,
        "을|를|에|로|으로|만|도|인|들|씩|다|음|어|서|형|임|된|되|한|함|됩니다|습니다|하지|되지|하는|하여|해서|해야",
    ),
];

/// A space stands for an optional one.
pub const KOREAN: &[(Kind, &str)] = &[
    (
        Filler,
        "입니다|이다|합니다|한다|있|있는|되어|정수|정수형|실수|범위|단|즉|총|및|오직|오로지|항상|반드시|임의의|문자|상태",
    ),
    (
        Filler,
        "주어집니다|주어진다|주어지|주어지는|주어진|입력|들어온다|들어 있|담겨|담긴|담은|가집니다|갖습니다|가지|갖|가진",
    ),
    (
        Filler,
        "존재|들어가|들어|만족|이는|둘|다음|공백으로 구분|빈 칸을 사이에 두고|공백을 사이에 두고|하나의|한 줄에 하나씩",
    ),
    (Filler, "줄|걸쳐|두|세|네|지|순|차례대로|순서대로|또|또한|입력받|입력받는다|주어진 조건 외 추가 제한사항 없"),
    (And, "그리고"),
    (Or, "또는|혹은"),
    (Each, "각|각각|모든|모두|전부"),
    (Array, "배열|리스트|행렬|벡터|수열"),
    (Strings, "문자열|단어"),
    (Element, "원소|요소|성분"),
    (Value, "값|수|칸|번호"),
    (Length, "길이|개수|갯수|자릿수|자리수|글자 수|원소의 개수|원소 개수|원소의 수|원소 수"),
    (Size, "크기|사이즈"),
    (Row, "행|세로"),
    (Column, "열|가로"),
    (Sum, "합|총합|합계"),
    (
        Quantity,
        "시간|횟수|점수|금액|가격|비용|요금|이용료|높이|너비|폭|무게|거리|용량|양|속도|나이|좌표|위치|수량|개수",
    ),
    (Pieces, "개|명|편|종류|곡|장|마리|권|대|가지|문제"),
    (Places, "자|자리|글자"),
    (After(">="), "이상|보다 크거나 같|보다 같거나 크|보다 같거나 큰|보다 같거나 큽니다|보다 길거나 같|보다 작지 않"),
    (After("<="), "이하|이내|보다 작거나 같|보다 같거나 작|보다 짧거나 같|보다 크지 않"),
    (After("<="), "을 넘지 않|를 넘지 않|을 넘지않|를 초과하지 않|을 초과하지 않|을 넘어가지 않|를 넘어가지 않"),
    (After(">"), "초과|보다 크|보다 큰|보다 큽니다|보다 깁니다"),
    (After("<"), "미만|보다 작|보다 짧"),
    (Before("<="), "최대"),
    (Before(">="), "최소"),
    (To, "까지|사이"),
    (AtLeast("1"), "자연수|양의 정수|양수"),
    (AtLeast("0"), "음이 아닌 정수|음수가 아닌 정수"),
    (Remainder("0"), "짝수"),
    (Remainder("1"), "홀수"),
    (Multiple, "의 배수"),
    (Class("a-z"), "소문자|영소문자"),
    (Class("A-Z"), "대문자|영대문자"),
    (Class("a-zA-Z"), "대소문자|대/소문자|대, 소문자|영대소문자"),
    (Class(" "), "공백|공백 문자|띄어쓰기|스페이스"),
    (Class("0-9"), "한 자리 자연수"),
    (Letters, "알파벳|영어|영문|영문자"),
    (Digits, "숫자"),
    (Made, "이루어져|이루어진|이루어집니다|이루어지|이뤄진|이뤄져|구성|로 된|로만 된|만 포함|만을 포함|만 존재"),
    (Made, "이외에 문자는 주어지지 않|이외의 문자는 주어지지 않"),
    (OneOf, "중 하나|중 한 가지|중에 하나|중의 하나"),
    (Form, "형태|형식|꼴|구조|와 같은 구조|과 같은 구조|와 같은 형태|과 같은 형태"),
    (Same, "같|같은|동일|서로 같|서로 같은"),
    (
        Differ,
        "다릅니다|다르|다른|서로 다릅니다|서로 다르|서로 다른|같지 않|유일|같은 경우는 없|같은 경우는 주어지지 않",
    ),
    (Duplicate, "중복|중복되는|중복해서|중복하여"),
    (Once, "한 번씩 등장"),
    (Sorted, "오름차순|오름차순으로 정렬|오름차순 정렬|비내림차순|비내림차순으로 정렬"),
    (Not, "않|없|않는|없는|없이|않은|아닌|아닙니다|아니"),
    (If, "경우|때|만약"),
    (Veto, "포함|적어도|제외|정답|결과|결괏값|결과값|답|예를 들어|절댓값|절대값|차이|내림차순"),
    (
        Promise,
        "올바른|유효한|보장|잘못된|트리|순열|소수|정렬|연결|연속|사이클|제곱|거듭제곱|하나뿐|경로|날짜|시각|이진수",
    ),
    (
        Means,
        "의미|의미하|의미하는|뜻|뜻하|뜻하는|나타냅니다|나타낸다|나타내|나타내는|나타냄|취급|간주|무시|구분합니다|구별|구분한다",
    ),
    (May, "수 있습니다|수 있다|수 있음|수도 있"),
    (Result, "리턴|반환"),
    (
        NextLine,
        "첫 줄|첫째 줄|둘째 줄|셋째 줄|넷째 줄|첫 번째 줄|두 번째 줄|세 번째 줄|네 번째 줄|다음 줄|그 다음 줄|마지막 줄|개의 줄|개 줄",
    ),
];

pub const ENGLISH: &[(Kind, &str)] = &[
    (
        Filler,
        "the|a|an|only|of|in|integer|integers|characters|character|order|inclusive|given|both|values|elements|numbers",
    ),
    (Topic, "is|are|will be"),
    (And, "and"),
    (Or, "or"),
    (Each, "all|each|every"),
    (Array, "array"),
    (Strings, "string|strings"),
    (Range, "in the range"),
    (Remainder("0"), "even"),
    (Remainder("1"), "odd"),
    (Class("a-z"), "lowercase|lower-case|lower case"),
    (Class("A-Z"), "uppercase|upper-case|upper case"),
    (Class(" "), "space|spaces"),
    (Letters, "english|letters|letter"),
    (Digits, "digits|digit"),
    (Made, "consists|consist|contains only|contain only|only contains|only contain"),
    (OneOf, "either|one of"),
    (Differ, "unique|distinct"),
    (Sorted, "sorted|ascending|non-decreasing"),
    (Not, "not|no|never"),
    (If, "if|when|unless"),
    (Veto, "non-increasing|descending|decreasing|rotated|answer|except|least|most"),
];
