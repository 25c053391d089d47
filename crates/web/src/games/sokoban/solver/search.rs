//! One search in the worker.

use super::text;
use crate::language::count;
use crate::ui::toast;
use crate::worker::{Job, Stopped};
use gezi_json::{Json, Object};
use gezi_rules::Direction;
use gezi_rules::sokoban::Board;
use js_sys::Uint8Array;

pub const LIMIT_SECONDS: u64 = 60;

pub enum Finding {
    Solved {
        steps: Vec<Direction>,
        pushes: u64,
    },
    /// Proven.
    Unsolvable,
    /// Out of time or memory, which says nothing about the level.
    GaveUp,
}

/// The search lasts as long as the job is kept. `on_progress` gets words for the player, who is also told of a failure.
pub fn start(
    board: &Board,
    seconds: u64,
    on_progress: fn(String),
) -> (Option<Job>, impl Future<Output = Result<Finding, Stopped>> + use<>) {
    let arguments = Object::new().string("board", &board.rows()).number("seconds", seconds);
    let job = Job::start("solve", &arguments.finish(), &Uint8Array::new_with_length(0), move |report| {
        let number = |name| Json::parse(report).ok().and_then(|report| report.get_u64(name)).unwrap_or(0);
        on_progress(count(text::progress(), &[number("ms") / 1000, seconds, number("positions")]));
    });
    let answer = job.as_ref().map(Job::answer);
    (job, async {
        let finding = async { read(&answer.ok_or(Stopped::Failed)?.await?).ok_or(Stopped::Failed) }.await;
        if matches!(finding, Err(Stopped::Failed)) {
            toast::warn(crate::text::part_failed());
        }
        finding
    })
}

fn read(answer: &str) -> Option<Finding> {
    let answer = Json::parse(answer).ok()?;
    Some(match answer.get_string("status")?.as_str() {
        "solved" => Finding::Solved {
            steps: gezi_levels::read_moves(&answer.get_string("steps")?).ok()?,
            pushes: answer.get_u64("pushes")?,
        },
        "unsolvable" => Finding::Unsolvable,
        _ => Finding::GaveUp,
    })
}
