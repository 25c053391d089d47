//! Why a record is refused, in the player's language. The rules' own words are English, and go to the console.

use crate::browser::console;
use crate::games::sokoban;
use crate::language::{count, fill};
use crate::ui::form::problem_words;
use gezi_json::SyntaxError;
use gezi_rules::{Illegal, Problem, RecordError};

texts! {
    too_large: "The game is larger than the limit of 8 MiB.", "这一局超过了 8 MiB 的上限。";
    garbled: "The text breaks off or is garbled at line {0}, column {1}.", "内容在第 {0} 行第 {1} 列中断或有误。";
    newer: "It is in version {0} of the format, and this site reads version 1.", "它的格式版本是 {0}，本站只能读取版本 1。";
    notation: "Its moves cannot be read from character {0} on.", "走法从第 {0} 个字符起无法识别。";
    too_many_moves: "It has more than the limit of 1,000,000 moves.", "步数超过了 100 万的上限。";
    refused_move: "Move {0} is not allowed: {1}.", "第 {0} 步不合规则：{1}。";
    ended: "the game had ended", "这一局已经结束";
    nothing_slides: "nothing slides that way", "这个方向没有方块能移动";
    no_hammer: "that tile cannot be hammered", "不能敲掉这个方块";
    no_undo: "nothing can be undone there", "此时不能撤回";
    reversal: "the snake cannot turn back on itself", "蛇不能直接掉头";
    wall: "a wall is in the way", "前面是墙";
    crate_blocked: "the crate is blocked", "箱子推不动";
    no_such_move: "this game has no such move", "这个游戏没有这种走法";
}

pub fn of_record(error: &RecordError) -> String {
    console::warn("a record was refused", error.to_string());
    match error {
        RecordError::TooLarge => too_large().into(),
        RecordError::Syntax(error) => of_json(error),
        RecordError::BrokenLink => crate::text::link_cut().into(),
        RecordError::NewerVersion(version) => count(newer(), &[*version]),
        RecordError::Field { problem: Problem::Board(error), .. } => sokoban::explain(error),
        RecordError::Field { field, problem } => problem_words(field, problem),
        RecordError::Notation(character) => count(notation(), &[*character as u64]),
        RecordError::TooManyActions | RecordError::Action { reason: Illegal::LimitReached, .. } => {
            too_many_moves().into()
        }
        RecordError::Action { at, reason } => fill(refused_move(), &[&(at + 1).to_string(), why_not(*reason)]),
        _ => crate::text::link_invalid().into(),
    }
}

pub fn of_json(error: &SyntaxError) -> String {
    let (line, column) = error.place();
    count(garbled(), &[line as u64, column as u64])
}

fn why_not(reason: Illegal) -> &'static str {
    match reason {
        Illegal::Ended => ended(),
        Illegal::NothingSlides => nothing_slides(),
        Illegal::NoHammerLeft | Illegal::NoTile | Illegal::OnlyTile => no_hammer(),
        Illegal::NoUndoLeft | Illegal::NothingToUndo => no_undo(),
        Illegal::Reversal => reversal(),
        Illegal::Wall => wall(),
        Illegal::BoxBlocked => crate_blocked(),
        _ => no_such_move(),
    }
}
