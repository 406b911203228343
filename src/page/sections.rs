//! Which section of a statement each block is in.

use super::{Block, Line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    Examples,
    /// Notes, scoring, and whatever else stands around a statement.
    Other,
}

/// Each section with the labels of its headings.
const HEADINGS: [(Section, &str); 7] = [
    (Section::Story, "problemstatement statement description problem task story 문제 문제설명"),
    (Section::Input, "input inputs inputformat inputspecification inputdata 입력 입력형식 매개변수설명"),
    (
        Section::Constraints,
        "constraints constraint limits inputconstraints 제한 제한사항 제한조건 입력제한 입력제한사항 제약 제약사항 제약조건 \
         효율성테스트제한사항 효율성테스트케이스제한사항 提示",
    ),
    (Section::Output, "output outputs outputformat outputspecification outputdata 출력 출력형식"),
    (Section::Interaction, "interaction interactionprotocol inputandoutput inputoutput 인터랙션"),
    (
        Section::Examples,
        "example examples sample samples sampleinput sampleoutput exampleinput exampleoutput 예제 예시 예제입력 예제출력 \
         입출력예 입출력예제 입출력예시 예제입출력 示例",
    ),
    (
        Section::Other,
        "note notes hint hints scoring subtasks partialscore partialscores explanation 힌트 노트 서브태스크 입출력예설명 \
         제한시간안내 테스트케이스구성안내 정확성테스트제한사항 정확성테스트케이스제한사항 성능요약 분류 구분 채점결과",
    ),
];

pub fn opened_by(block: &Block, current: Section) -> Option<Section> {
    let Block::Line(Line { text, level: 0, is_heading, .. }) = block else { return None };
    let label = block.label();
    let named = HEADINGS.iter().find(|(_, labels)| labels.split(' ').any(|known| known == label));
    match named {
        // Among the examples, these only name the two halves of each.
        Some((Section::Input | Section::Output, _)) if current == Section::Examples => None,
        // Codeforces names the streams so, above the story.
        Some((Section::Input | Section::Output, _))
            if text.starts_with(char::is_lowercase) && current == Section::Story =>
        {
            None
        }
        Some((section, _)) => Some(*section),
        None if label.starts_with("inputformatfile") => Some(Section::Input),
        None if label.starts_with("outputformatfile") => Some(Section::Output),
        None if label.starts_with("followup") || text.starts_with("> 출처") => Some(Section::Other),
        None if text.starts_with("Example") && text.contains(':') && !text.contains(" of ") => Some(Section::Examples),
        None if *is_heading && !matches!(current, Section::Story | Section::Examples) => Some(Section::Other),
        None => None,
    }
}

/// The blocks without their headings, and with wrapped lines joined.
pub fn sections(blocks: &[Block]) -> Vec<(Section, Block)> {
    let mut all: Vec<(Section, Block)> = Vec::new();
    let mut current = Section::Story;
    for block in blocks {
        if let Some(section) = opened_by(block, current) {
            current = section;
            continue;
        }
        match (all.last_mut(), block) {
            (Some((section, Block::Line(start))), Block::Line(rest)) if rest.is_wrapped && *section == current => {
                start.text += &format!(" {}", rest.text);
            }
            _ => all.push((current, block.clone())),
        }
    }
    all
}
