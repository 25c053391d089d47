//! Each game against a naive model of it.

use crate::support::{action, replay, report, seeded};
use gezi_rules::snake::{self, Content, Snake};
use gezi_rules::twenty48::{self, Twenty48};
use gezi_rules::{Action, Direction, Illegal, Record, Session};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

fn position() -> impl Strategy<Value = Vec<Vec<u64>>> {
    let tile = prop_oneof![Just(0), Just(2), Just(4), Just(1 << 40)];
    let rows = (2..13_usize).prop_flat_map(move |cols| vec(vec(tile.clone(), cols), 2..13));
    rows.prop_filter("needs a tile", |rows| rows.iter().flatten().any(|&value| value > 0))
}

proptest! {
    #![proptest_config(seeded(64))]

    /// The model keeps whole games and never undoes. A generator that was not rewound shows in the next spawn.
    #[test]
    fn undo_restores_everything(
        (rows, cols, tiles) in (2..13, 2..13, 1..9),
        undos in proptest::option::of(0..12_u32),
        seed: u64,
        choices in vec(any::<u16>(), 0..120),
    ) {
        let setup = json!({"rows": rows, "cols": cols, "tiles_per_move": tiles, "undos": undos, "hammers": 3});
        let mut session = Session::replay(&Record::new(&twenty48::KIND, &setup.to_string(), seed).unwrap()).unwrap();
        let (mut model, mut snapshots, mut undos_left) = (session.clone(), Vec::new(), undos);
        for action in choices.into_iter().map(action) {
            let allowed = if action == Action::Undo {
                let earlier = if undos_left == Some(0) { None } else { snapshots.pop() };
                assert_eq!(session.game_as::<Twenty48>().unwrap().can_undo(), earlier.is_some());
                earlier.map(|earlier| (model, undos_left) = (earlier, undos_left.map(|left| left - 1))).is_some()
            } else {
                let before = model.clone();
                model.play(action).map(|_| snapshots.push(before)).is_ok()
            };
            assert_eq!(session.play(action).is_ok(), allowed);
            let mut expected = report(&model);
            expected["undos_left"] = json!(undos_left);
            assert_eq!(report(&session), expected);
        }
    }

    #[test]
    fn travels_agree_with_the_slide(rows in position()) {
        let session = replay("2048", json!({"board": rows}), "").unwrap();
        let board = session.game_as::<Twenty48>().unwrap().board();
        let grid = board.grid();
        for direction in Direction::ALL {
            let travels = board.travels(direction);
            let Some((after, gained)) = board.slid(direction) else {
                assert!(travels.is_empty());
                continue;
            };
            let (mut landed, mut merged) = (vec![0; grid.area()], 0);
            for travel in &travels {
                let mut path = std::iter::successors(Some(travel.from), |&cell| grid.step(cell, direction));
                assert!(path.any(|cell| cell == travel.to));
                let value = board.tile(travel.from).unwrap().value();
                merged += if landed[travel.to.index()] == value { 2 * value } else { 0 };
                landed[travel.to.index()] += value;
            }
            let values: Vec<_> = grid.cells().map(|cell| after.tile(cell).map_or(0, |tile| tile.value())).collect();
            assert_eq!((landed, merged), (values, gained));
            let mut starts: Vec<_> = travels.iter().map(|travel| travel.from).collect();
            starts.sort();
            assert!(starts.into_iter().eq(grid.cells().filter(|&cell| board.tile(cell).is_some())));
        }
    }

    #[test]
    fn the_snake_stays_whole_and_fruit_stays_off_it(fruits in 1..17_usize, seed: u64, ways in vec(0..4_usize, 60)) {
        let setup = json!({"rows": 6, "cols": 5, "wrap": true, "fruits": fruits, "obstacles": [0, 7]});
        let mut session = Session::replay(&Record::new(&snake::KIND, &setup.to_string(), seed).unwrap()).unwrap();
        for way in ways {
            if session.play(Action::Go(Direction::ALL[way])) == Err(Illegal::Ended) {
                break;
            }
            let snake = session.game_as::<Snake>().unwrap();
            let body: Vec<_> = snake.body().collect();
            assert!(body.windows(2).all(|pair| snake.setup().direction(pair[1], pair[0]).is_some()));
            assert_eq!(snake.setup().grid.cells().filter(|&cell| snake.content(cell) == Content::Body).count(), body.len());
            assert!(snake.fruits().all(|fruit| !body.contains(&fruit) && !snake.setup().obstacles.contains(&fruit)));
            assert_eq!(snake.fruits().count(), fruits.min(28 - body.len()));
        }
    }
}
