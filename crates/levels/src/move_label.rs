//! The labels that programs put before a list of moves, such as `Solution (Moves: 2, Pushs: 1):` or `答案：`.

use crate::read_moves;
use gezi_rules::Direction;

const WORDS: [&str; 15] = [
    "solution",
    "moves",
    "lurd",
    "answer",
    "snapshot",
    "saved game",
    "答案",
    "解法",
    "解答",
    "题解",
    "优解",
    "走法",
    "步骤",
    "路径",
    "存档",
];

/// A line that ends in moves, or in the place for them.
pub(crate) struct Labelled<'a> {
    #[cfg_attr(not(feature = "files"), allow(dead_code))]
    pub label: &'a str,
    pub moves: &'a str,
    /// The label says that these are moves. Otherwise they may be a word such as "Dull".
    #[cfg_attr(not(feature = "files"), allow(dead_code))]
    pub is_announced: bool,
}

/// Whether what follows a line counts as moves, even if it is as short as a word.
pub(crate) fn announces_moves(text: &str) -> bool {
    let text = text.to_lowercase();
    WORDS.iter().any(|word| text.contains(word))
}

/// Jumps and changes of player are let through, so that a list with them is judged whole.
pub(crate) fn could_be_moves(text: &str) -> bool {
    let has_letter = text.contains(char::is_alphabetic);
    text.bytes().all(|byte| b"lurdLURD0123456789()* ".contains(&byte) || has_letter && b"[]{}".contains(&byte))
}

pub(crate) fn split(line: &str) -> Option<Labelled<'_>> {
    let line = line.trim_start_matches([';', ' ', '\t']).trim_end();
    let is_moves = |text: &str| could_be_moves(text) && text.contains(char::is_alphabetic);
    let without_remark =
        line.strip_suffix([')', '）']).and_then(|rest| rest.rsplit_once(['(', '（'])).map(|parts| parts.0);
    let after_colon = [Some(line), without_remark].into_iter().flatten().find_map(|text| {
        let (label, moves) = text.rsplit_once([':', '：', '='])?;
        let moves = moves.trim().trim_matches('"');
        let is_announced = announces_moves(label.split([':', '：']).next()?);
        (is_moves(moves) || is_announced && moves.is_empty() && text == line).then_some(Labelled {
            label: label.trim_end(),
            moves,
            is_announced,
        })
    });
    after_colon.or_else(|| {
        let (label, moves) =
            line.rsplit_once(' ').filter(|(label, moves)| is_moves(moves) && announces_moves(label))?;
        Some(Labelled { label: label.trim_end(), moves, is_announced: false })
    })
}

/// The moves in a pasted text: all of it, or the first list under a label. A text with a board has none.
#[doc(hidden)]
pub fn pasted_moves(text: &str) -> Option<Vec<Direction>> {
    let read = |text: &str| read_moves(text).ok().filter(|steps| !steps.is_empty());
    if text.lines().any(|line| line.contains("##") || line.contains("#|") || line.trim_end().ends_with('#')) {
        return None;
    }
    read(text).or_else(|| {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
        while let Some(line) = lines.next() {
            if announces_moves(line) {
                let mut moves = split(line).map_or("", |labelled| labelled.moves).to_owned();
                moves.extend(std::iter::from_fn(|| lines.next_if(|line| could_be_moves(line))));
                if moves.contains(char::is_alphabetic) {
                    return read(&moves);
                }
            }
        }
        None
    })
}
