//! Takes a player's moves as they are made.

use std::ops::RangeInclusive;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use gezi_rules::{Action, GameKind, sokoban};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{Player, RoomCode, not_of_this_room};
use super::cache::{Loaded, Turn};
use super::replayed::{Replayed, Trial};
use super::{check_space, no_such_room, now};
use crate::api::problem::{Answer, Code, Problem};
use crate::api::{Api, Shared, extract};
use crate::db::{self, Lock, Sql};
use crate::store::rooms::games::{self, Batch, Game, Solution};
use crate::store::rooms::rounds::GRACE_MS;

const MAX_BODY: usize = 256 << 10;
const MAX_SENT_ACTIONS: usize = 50_000;
/// Undone ones count too. The fastest snake makes 120,000 in the longest round.
const MAX_GAME_ACTIONS: i64 = 200_000;
/// What one player's moves may take in one round.
const MAX_PLAYER_BYTES: i64 = 4 << 20;
/// How far a player's snakes may be ahead of the round's clock.
const SNAKE_LEAD_MS: i64 = 2000;

#[derive(Deserialize, ToSchema)]
pub struct Moves {
    game: i64,
    /// How many of the game's actions come before these, once counts are expanded.
    from: u32,
    /// In the record's notation.
    #[schema(example = "LDRU")]
    actions: String,
    /// In Sokoban, a higher one than before replaces all that followed `from`, and any other is ignored.
    seq: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct MovesTaken {
    /// How many actions the game has.
    length: i64,
    /// Of this game, as replayed.
    score: i64,
}

/// A request, with its actions read.
struct Sent {
    from: usize,
    actions: Vec<Action>,
    /// Only where moves can be undone.
    seq: Option<i64>,
    arrived: i64,
}

/// What a request adds to a game.
#[derive(Clone)]
struct Change {
    after: Game,
    batch: Batch,
    ticks_ms: i64,
    starts_at: i64,
    arrived: i64,
}

/// Send moves (player)
#[utoipa::path(post, path = "/rooms/{code}/moves", params(RoomCode), request_body = Moves,
    security(("token" = [])), responses(
    (status = 200, description = "Replayed and stored, now or earlier", body = MovesTaken),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room, no_such_game"),
    (status = 409, description = "round_over, gap, changed, limit_reached"),
    (status = 422, description = "bad_record, too_fast")))]
pub async fn send_moves(State(api): State<Shared>, player: Player, body: Body) -> Answer<Json<MovesTaken>> {
    let moves: Moves = extract::parse(&extract::read_body(body, MAX_BODY).await?)?;
    let arrived = now();
    let mut turn = api.rooms.games.turn(player.visit.player, moves.game).await;
    // It goes round again only if another instance has stored moves of this game meanwhile.
    loop {
        let loaded = turn.load(&api).await?;
        let length = loaded.game.length;
        let taken = match read(&api, &player, &moves, loaded.replayed.session.kind(), arrived) {
            Ok(sent) => take(&api, player.room.code, &mut turn, loaded, sent).await,
            Err(problem) => {
                turn.keep(loaded.replayed);
                Err(problem)
            }
        };
        if let Some(game) = taken.map_err(|problem| problem.with_length(length))? {
            return Ok(Json(MovesTaken { length: game.length, score: game.score }));
        }
    }
}

fn read(api: &Api, player: &Player, moves: &Moves, kind: &GameKind, arrived: i64) -> Answer<Sent> {
    let count = kind.count_actions(&moves.actions)?;
    if count > MAX_SENT_ACTIONS {
        return Err(Code::TooLarge.because(format!("One request takes at most {MAX_SENT_ACTIONS} actions.")));
    }
    api.rooms.allowance.count_actions(&player.token_hash, count)?;
    let seq = moves.seq.filter(|_| *kind == sokoban::KIND).map(|seq| seq.try_into().unwrap_or(i64::MAX));
    Ok(Sent { from: moves.from as usize, actions: kind.read_actions(&moves.actions)?.collect(), seq, arrived })
}

/// Gives the game as it now is, or `None` if it has changed since it was loaded.
async fn take(api: &Api, code: i64, turn: &mut Turn<'_>, loaded: Loaded, sent: Sent) -> Answer<Option<Game>> {
    let Loaded { game, times, mut replayed } = loaded;
    let size = sent.actions.len() + sent.seq.map_or(0, |_| replayed.length().saturating_sub(sent.from));
    let played = api.lanes.run(size, move || Ok((play(&mut replayed, &game, &times, &sent), replayed)));
    let (played, mut replayed) = played.await?;
    let (trial, change) = match played {
        Ok(Some(played)) => played,
        unchanged => {
            let score = replayed.score();
            turn.keep(replayed);
            return unchanged.map(|_| Some(Game { score, ..game }));
        }
    };
    let after = change.after;
    let stored = api.pool.write(Lock::Room(code), move |sql| store(sql, &change)).await?;
    if let Ok(true) = stored {
        replayed.version = after.version;
        api.rooms.watchers.wake(game.room);
    } else {
        let take_back = move || {
            replayed.take_back(trial);
            Ok(replayed)
        };
        replayed = api.lanes.run(size, take_back).await?;
    }
    turn.keep(replayed);
    Ok(stored?.then_some(after))
}

/// `None` if the request has nothing new.
fn play(
    replayed: &mut Replayed,
    game: &Game,
    times: &RangeInclusive<i64>,
    sent: &Sent,
) -> Answer<Option<(Trial, Change)>> {
    let (starts_at, length) = (*times.start(), replayed.length());
    check_in_time(sent.arrived, *times.end())?;
    // The first may have 0 as its `seq`.
    if sent.seq.is_some_and(|seq| seq <= game.seq && game.version > 0) {
        return Ok(None);
    }
    if sent.from > length {
        return Err(Code::Gap.because(format!("The game has {length} actions, so `from` can be at most that.")));
    }
    let known = replayed.overlap(sent.from, &sent.actions);
    let (kept, new) = (sent.from + known, &sent.actions[known..]);
    if sent.seq.is_none() && new.is_empty() {
        return Ok(None);
    } else if sent.seq.is_none() && kept < length {
        return Err(Code::Changed.because(format!("Action {kept} is not the one that was sent before.")));
    }
    let played = game.played + new.len() as i64;
    if played > MAX_GAME_ACTIONS {
        return Err(Code::LimitReached.because(format!("A game in a room takes {MAX_GAME_ACTIONS} actions.")));
    }
    let trial = replayed.try_out(kept, new)?;
    let batch = Batch { kept, actions: replayed.session.write_actions(kept..replayed.length()) };
    let version = game.version + 1;
    let better = replayed.solved_in().filter(|&pushes| game.solution.is_none_or(|best| pushes < best.pushes));
    let after = Game {
        version,
        seq: sent.seq.unwrap_or(game.seq),
        length: replayed.length() as i64,
        played,
        bytes: game.bytes + batch.bytes(),
        score: replayed.score(),
        ticks_ms: game.ticks_ms + trial.ticks_ms,
        solution: better
            .map(|pushes| Solution { version, pushes, ms: elapsed(sent.arrived, times.clone()) })
            .or(game.solution),
        ..*game
    };
    let change = Change { after, batch, ticks_ms: trial.ticks_ms, starts_at, arrived: sent.arrived };
    Ok(Some((trial, change)))
}

/// This instance's clock may be behind the one that began the round.
fn elapsed(now: i64, times: RangeInclusive<i64>) -> i64 {
    (now.min(*times.end()) - times.start()).max(0)
}

fn check_in_time(arrived: i64, ends_at: i64) -> Answer<()> {
    let late = || Code::RoundOver.because("The round ended more than 2 seconds ago.");
    (arrived <= ends_at + GRACE_MS).then_some(()).ok_or_else(late)
}

/// `false` if the game has changed since it was loaded.
fn store(sql: &mut dyn Sql, change: &Change) -> db::Result<Answer<bool>> {
    let Some(account) = games::account(sql, &change.after)? else { return Ok(Err(no_such_room())) };
    if account.version + 1 != change.after.version {
        return Ok(Ok(false));
    }
    if let Err(problem) = check(&account, change) {
        return Ok(Err(problem));
    }
    games::append(sql, &change.after, &change.batch, change.arrived)?;
    Ok(Ok(true))
}

fn check(account: &games::Account, change: &Change) -> Result<(), Problem> {
    if !account.is_seated {
        return Err(not_of_this_room());
    }
    check_in_time(change.arrived, account.ends_at)?;
    let ticks = account.ticks_ms + change.ticks_ms;
    let elapsed = elapsed(change.arrived, change.starts_at..=account.ends_at);
    if change.ticks_ms > 0 && ticks > elapsed + SNAKE_LEAD_MS {
        let detail = format!("This player's snakes would have run for {ticks} ms, and the round has for {elapsed} ms.");
        return Err(Code::TooFast.because(detail));
    }
    if account.player_bytes + change.batch.bytes() > MAX_PLAYER_BYTES {
        let detail = format!("One player's moves can take {} MiB in a round.", MAX_PLAYER_BYTES >> 20);
        return Err(Code::LimitReached.because(detail));
    }
    check_space(account.room_bytes)
}
