//! One search in the worker.

use super::text;
use crate::language::count;
use crate::ui::toast;
use crate::worker::{self, Job};
use gezi_protocol::worker::{Failure, Finding, Solve};
use gezi_rules::sokoban::Board;

pub const LIMIT_SECONDS: u64 = 60;

/// The search lasts as long as the job is kept. `on_progress` gets words for the player, who is also told of a failure.
pub fn start(
    board: &Board,
    seconds: u64,
    on_progress: fn(String),
) -> (Job<Solve>, impl Future<Output = Result<Finding, Failure>> + use<>) {
    let job = Job::start(&Solve { board: board.rows(), seconds }, move |report| {
        on_progress(count(text::progress(), &[report.ms / 1000, seconds, report.positions]));
    });
    let answer = job.answer();
    (job, async {
        answer.await.map(|result| result.finding).inspect_err(|failure| {
            if *failure != Failure::Cancelled {
                toast::warn(worker::explain(failure, text::refused()));
            }
        })
    })
}
