//! The records to measure, made by simple players from fixed seeds.

use gezi_rules::snake::{self, Content, Snake};
use gezi_rules::{
    Action, Direction, GameKind, MAX_ACTIONS, MAX_JSON_BYTES, Record, Session, Status, sokoban, twenty48,
};
use rand_core::RngCore;
use rand_pcg::Pcg32;

fn start(kind: &'static GameKind, setup: &str, seed: u64) -> Session {
    Session::replay(&Record::new(kind, setup, seed).unwrap()).unwrap()
}

/// Whole games from successive seeds, the last one cut so that there are exactly `actions`.
fn games(kind: &'static GameKind, setup: &str, actions: usize, mut play: impl FnMut(&mut Session)) -> Vec<String> {
    let (mut records, mut left) = (Vec::new(), actions);
    while left > 0 {
        let mut session = start(kind, setup, records.len() as u64);
        while session.cursor() < left && session.game().status() == Status::Playing {
            play(&mut session);
        }
        session.seek(session.cursor().min(left));
        left -= session.cursor();
        records.push(session.record().to_json());
    }
    records
}

/// Random slides, which a branch predictor cannot learn. A lost game undoes 50 of them, if it may.
pub fn random_2048(setup: &str, actions: usize) -> Vec<String> {
    let mut random = Pcg32::new(1, 1);
    games(&twenty48::KIND, setup, actions, |session| {
        let _ = session.play(Action::Go(Direction::ALL[random.next_u32() as usize % 4]));
        if session.game().status() == Status::Over {
            let _ = (0..50).try_for_each(|_| session.play(Action::Undo).map(drop));
        }
    })
}

/// Heads for the fruit until it traps itself.
pub fn greedy_snake(actions: usize) -> Vec<String> {
    games(&snake::KIND, "{}", actions, |session| {
        let snake = session.game_as::<Snake>().unwrap();
        let (grid, head) = (snake.setup().grid, snake.body().next().unwrap());
        let (fruit_row, fruit_col) = grid.locate(snake.fruits().next().unwrap());
        let distance = |way| {
            let next = grid.step(head, way).filter(|&cell| snake.content(cell) != Content::Body)?;
            let (row, col) = grid.locate(next);
            Some((row.abs_diff(fruit_row) + col.abs_diff(fruit_col), way))
        };
        let best = Direction::ALL.into_iter().filter_map(distance).min_by_key(|&(distance, _)| distance);
        session.play(Action::Go(best.map_or(snake.heading(), |(_, way)| way))).unwrap();
    })
}

/// Sweeps every cell of the largest board in turn, so it never crashes.
pub fn sweeping_snake(actions: usize) -> Vec<String> {
    games(&snake::KIND, r#"{"rows":64,"cols":64,"wrap":true}"#, actions, |session| {
        let way = if session.cursor() % 64 == 63 { Direction::Down } else { Direction::Right };
        session.play(Action::Go(way)).unwrap();
    })
}

/// Paces up and down the largest level.
pub fn pacing_sokoban(actions: usize) -> Vec<String> {
    let (wall, floor) = ("#".repeat(255), format!("#{}#\n", " ".repeat(253)));
    let level = format!("{wall}\n#@$.{}#\n{}{wall}", " ".repeat(250), floor.repeat(252));
    games(&sokoban::KIND, &sokoban::setup(&level), actions, |session| {
        session.play(Action::Go([Direction::Down, Direction::Up][session.cursor() / 250 % 2])).unwrap();
    })
}

/// The longest undo history on the largest board.
pub fn longest_history() -> String {
    random_2048(r#"{"rows":12,"cols":12,"undos":null}"#, MAX_ACTIONS).remove(0)
}

/// Fills a record up to the size limit with a `meta` of as many values as fit.
pub fn with_largest_meta(json: &str) -> String {
    let zeros = "0,".repeat((MAX_JSON_BYTES - json.len() - 20) / 2);
    Record::from_json(json).unwrap().with_meta(&format!(r#"{{"a":[{zeros}0]}}"#)).unwrap().to_json()
}
