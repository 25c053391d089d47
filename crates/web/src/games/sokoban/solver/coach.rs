//! Answers the player's questions about the game on the play screen.
//!
//! A move drops the search under way, so whatever follows a search still speaks of the position that was asked about.

use super::super::controls::{SokobanControls, before_last_push};
use super::super::{catalogue, game, library};
use super::known::{self, Known};
use super::offer;
use super::search::{self, LIMIT_SECONDS};
use super::{Act, Advice, Push, Question, text};
use crate::games::sokoban::commands::SokobanCommand;
use crate::language::{count, fill};
use crate::play::{self, Command, Notice, PlayArea};
use crate::text as shared;
use crate::ui::{dialog, toast};
use gezi_protocol::worker::{Failure, Finding};
use gezi_rules::Session;
use gezi_rules::sokoban::Deadlocks;
use std::cell::RefCell;
use std::rc::Rc;

/// For each of the positions that are tried on the way back.
const WAY_BACK_SECONDS: u64 = 10;

/// The solutions of the level on the screen. They outlast a restart.
type Memory = RefCell<Known>;

enum Outlook {
    Solvable(Vec<Push>),
    Lost,
    Unknown,
}

pub async fn answer(question: Question) {
    let asked = with(|_, area| (recall(area), area.session().clone(), area.has_ended()));
    let Some((known, here, won)) = asked else { return };
    if won && !matches!(question, Question::Solution) {
        return;
    }
    // A whole solution should be the shortest there is by now. For the rest, any will do.
    let wants_stored = matches!(question, Question::Solution) || known_from(&known, &here).is_none();
    if wants_stored && restock(&known).await.is_none() {
        return;
    }
    match question {
        Question::Solution => play_out(&known, &here, won).await,
        Question::WayBack => go_back(&known, &here).await,
        Question::Hint | Question::Solvable => match outlook(&known, &here, LIMIT_SECONDS, text::searching()).await {
            Some(Outlook::Solvable(pushes)) if matches!(question, Question::Hint) => show(pushes[0]),
            Some(Outlook::Solvable(_)) => say(text::still_solvable()),
            Some(Outlook::Unknown) if matches!(question, Question::Hint) => offer_known(&known, &here, question),
            Some(outlook) => disappoint(&here, &outlook),
            None => None,
        },
    };
}

fn with<T: 'static>(work: impl FnOnce(&mut SokobanControls, &mut PlayArea) -> T + 'static) -> Option<T> {
    play::with_controls(work)
}

fn advise(notice: Notice, act: Act) -> Option<()> {
    // The panel itself announces a notice that has a button.
    if notice.tool.is_none() {
        toast::announce(&notice.text);
    }
    with(|controls, area| controls.advise(area, Some(Advice { notice, act })))
}

fn say(words: &str) -> Option<()> {
    advise(Notice::new(words), Act::Nothing)
}

/// At first it has the solution that comes with one of our levels.
fn recall(area: &mut PlayArea) -> Rc<Memory> {
    if let Some(Ok(known)) = area.memory.clone().map(Rc::downcast) {
        return known;
    }
    let (start, known) = (area.opening(), Rc::<Memory>::default());
    let ours = match area.active.start().date().or_else(|| catalogue::day(start)) {
        Some(date) => Some(gezi_levels::daily_solution(date.day_of_year())),
        None => match catalogue::in_campaign(start) {
            Some((index, _)) => gezi_levels::campaign_solution(index),
            None => catalogue::showpiece(start).and_then(|level| gezi_levels::showpiece_solution(level.chapter)),
        },
    };
    let stored = ours.map(String::from).or_else(|| catalogue::meta(start)?.get_string("solution"));
    known.borrow_mut().learn(start, &gezi_levels::read_moves(&stored.unwrap_or_default()).unwrap_or_default());
    area.memory = Some(known.clone());
    known
}

/// Reads the level's stored solutions. That counts as a search, so it is `None` if the player has moved on meanwhile.
async fn restock(known: &Memory) -> Option<()> {
    let (cx, start) = with(|_, area| (area.cx, area.opening().clone()))?;
    let wish = Rc::new(());
    let is_wanted = Rc::downgrade(&wish);
    advise(Notice::new(text::searching()).offering(Command::Cancel, shared::cancel()), Act::Searching(Box::new(wish)));
    let solutions = library::stored_solutions(cx, start.clone()).await;
    known.borrow_mut().restock(&start, &solutions);
    (is_wanted.strong_count() > 0).then(|| with(|controls, area| controls.advise(area, None)))?
}

fn known_from(known: &Memory, session: &Session) -> Option<Vec<Push>> {
    known.borrow().pushes_from(game(session).board())
}

/// `None` if the search was cancelled, or failed.
async fn outlook(known: &Memory, session: &Session, seconds: u64, words: &str) -> Option<Outlook> {
    if let Some(pushes) = known_from(known, session) {
        return Some(Outlook::Solvable(pushes));
    }
    let board = game(session).board();
    if Deadlocks::new(board).stuck_box(board).is_some() {
        return Some(Outlook::Lost);
    }
    let (job, finding) = search::start(board, seconds, |progress| {
        with(|controls, _| controls.advice.as_mut().map(|advice| advice.notice.progress = progress));
    });
    advise(Notice::new(words).offering(Command::Cancel, shared::cancel()), Act::Searching(Box::new(job)));
    let finding = finding.await;
    // A cancelled search has been replaced already, perhaps by another.
    if !matches!(finding, Err(Failure::Cancelled)) {
        with(|controls, area| controls.advise(area, None))?;
    }
    Some(match finding.ok()? {
        Finding::Solved { steps, .. } => {
            known.borrow_mut().learn(session, &steps);
            known_from(known, session).map_or(Outlook::Unknown, Outlook::Solvable)
        }
        Finding::Unsolvable => Outlook::Lost,
        Finding::GaveUp => Outlook::Unknown,
    })
}

fn show(push: Push) -> Option<()> {
    let layout = with(move |_, area| {
        area.assist();
        area.stage.viewport.reveal(area.layout(), push.target);
        area.layout()
    })?;
    let order = [text::push_up, text::push_down, text::push_left, text::push_right];
    let (order, (x, y)) = (order[layout.on_screen(push.direction) as usize](), layout.place(push.target));
    let words = fill(text::push_at(), &[order, &(y + 1).to_string(), &(x + 1).to_string()]);
    advise(Notice::new(&words), Act::Showing(push))
}

/// Says that no solution was found, and offers the way back if there is one.
fn disappoint(session: &Session, outlook: &Outlook) -> Option<()> {
    let pushed = game(session).pushes() > 0;
    let notice = Notice::new(match outlook {
        Outlook::Lost if pushed => text::lost(),
        Outlook::Lost => text::level_unsolvable(),
        _ => text::gave_up(),
    });
    advise(if pushed { notice.offering(SokobanCommand::Rewind, shared::rewind()) } else { notice }, Act::Nothing)
}

/// The search has given up. If the game was on the way of a known solution earlier, the player may go back to that.
fn offer_known(known: &Rc<Memory>, here: &Session, question: Question) -> Option<()> {
    disappoint(here, &Outlook::Unknown)?;
    let left = known.borrow().where_left(here).filter(|_| !dialog::is_open())?;
    let (undone, start) = (game(here).pushes() - game(&left).pushes(), here.restarted());
    let from_left = (game(&left).pushes() > 0).then(|| (undone.into(), taking_up(known, left, question)));
    let from_start = known_from(known, &start).map(|_| taking_up(known, start, question));
    offer::open(from_left, from_start);
    Some(())
}

/// Goes back to an earlier position, and answers the question there.
fn taking_up(known: &Rc<Memory>, from: Session, question: Question) -> impl Fn() + 'static {
    let (pushes, cursor) = (known_from(known, &from).unwrap_or_default(), from.cursor());
    move || {
        let is_hint = matches!(question, Question::Hint);
        if is_hint || cursor > 0 {
            go_back_to(cursor);
        }
        match pushes.first() {
            Some(&push) if is_hint => show(push),
            _ => play_from(&from, &pushes, cursor == 0),
        };
    }
}

fn go_back_to(cursor: usize) -> Option<()> {
    with(move |controls, area| {
        controls.seek(area, cursor);
        // Showing the move announces it, which would drown what is said next.
        area.settle();
    })
}

/// Plays a solution from here if there is one, and otherwise from the start, in a new game.
async fn play_out(known: &Rc<Memory>, here: &Session, won: bool) -> Option<()> {
    let mut from = here.clone();
    let mut found = if won { Outlook::Lost } else { outlook(known, here, LIMIT_SECONDS, text::searching()).await? };
    if matches!(found, Outlook::Unknown) && known.borrow().where_left(here).is_some() {
        return offer_known(known, here, Question::Solution);
    }
    let anew = !matches!(found, Outlook::Solvable(_)) && game(here).pushes() > 0;
    if anew {
        from.seek(0);
        found = outlook(known, &from, LIMIT_SECONDS, text::searching()).await?;
    }
    let Outlook::Solvable(pushes) = found else { return disappoint(&from, &found) };
    play_from(&from, &pushes, anew)
}

fn play_from(from: &Session, pushes: &[Push], anew: bool) -> Option<()> {
    if anew {
        play::run(Command::Restart);
    }
    with(|_, area| area.assist())?;
    let mut steps = known::steps_of(from, pushes);
    steps.reverse();
    let notice = Notice::new(if anew { text::playing_anew() } else { text::playing() });
    advise(notice.offering(Command::Cancel, shared::stop()), Act::Playing(steps, 0.0))
}

/// Whatever comes before a solvable position is solvable too, so the last one is found by halving.
async fn go_back(known: &Memory, here: &Session) -> Option<()> {
    let (mut past, mut cursors, mut best) = (here.clone(), Vec::new(), None);
    while game(&past).pushes() > 0 && best.is_none() {
        past.seek(before_last_push(&past));
        best = known_from(known, &past).map(|_| cursors.len());
        cursors.push(past.cursor());
    }
    // The latest comes first, so an index is one less than the pushes to undo.
    let (mut open, mut last) = (0..best.unwrap_or(cursors.len()), Outlook::Unknown);
    while !open.is_empty() {
        let middle = open.start + open.len() / 2;
        past.seek(cursors[middle]);
        last = outlook(known, &past, WAY_BACK_SECONDS, text::searching_back()).await?;
        if matches!(last, Outlook::Solvable(_)) {
            (best, open.end) = (Some(middle), middle);
        } else {
            open.start = middle + 1;
        }
    }
    // With none found, the last position tried was the one before the first push.
    let Some(best) = best else { return disappoint(&past, &last) };
    go_back_to(cursors[best])?;
    say(&count(text::went_back(), &[best as u64 + 1]))
}
