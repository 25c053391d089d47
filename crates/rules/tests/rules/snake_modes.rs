//! What Stones, Portals and Flip promise, alone and together.

use crate::support::{replay, seeded};
use gezi_rules::snake::{self, Content, Snake};
use gezi_rules::{Action, Cell, Direction, Effect, Game, Record, Session, Status, fingerprint};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::VecDeque;

fn is_open(snake: &Snake, cell: Cell) -> bool {
    matches!(snake.content(cell), Content::Free | Content::Fruit)
}

/// The cells that the head can reach through those that `passes`, nearest first, each with the first step to it.
fn reach(snake: &Snake, passes: impl Fn(Cell) -> bool) -> Vec<(Cell, Direction)> {
    let (setup, mut reached) = (snake.setup(), Vec::new());
    let mut seen = vec![false; setup.grid.area()];
    let mut frontier = VecDeque::from([(snake.body().next().unwrap(), None)]);
    while let Some((cell, first)) = frontier.pop_front() {
        for way in Direction::ALL.into_iter().filter(|&way| first.is_some() || way != snake.heading().opposite()) {
            let Some(next) = setup.step(cell, way).filter(|&next| passes(next) && !seen[next.index()]) else {
                continue;
            };
            seen[next.index()] = true;
            reached.push((next, first.unwrap_or(way)));
            frontier.push_back((next, first.or(Some(way))));
        }
    }
    reached
}

/// Heads for the nearest fruit while there is a way to one. Gives the positions before and after each meal.
fn meals(setup: &Value, seed: u64) -> Vec<(Snake, Direction, Snake)> {
    let mut session = Session::replay(&Record::new(&snake::KIND, &setup.to_string(), seed).unwrap()).unwrap();
    let mut meals = Vec::new();
    while session.game().status() == Status::Playing && meals.len() < 30 {
        let before = session.game_as::<Snake>().unwrap().clone();
        let ways = reach(&before, |cell| is_open(&before, cell));
        let Some(&(_, way)) = ways.iter().find(|&&(cell, _)| before.content(cell) == Content::Fruit) else { break };
        if session.play(Action::Go(way)).unwrap() == Effect::Scored {
            meals.push((before, way, session.game_as::<Snake>().unwrap().clone()));
        }
    }
    assert!(!meals.is_empty());
    meals
}

fn setups() -> impl Strategy<Value = Value> {
    (8..13, 8..13, 1..4, any::<[bool; 5]>()).prop_map(|(rows, cols, fruits, [wrap, stones, portals, flip, maze])| {
        let obstacles = if maze { vec![cols + 2, cols + 3, 2 * cols + 3] } else { vec![] };
        json!({"rows": rows, "cols": cols, "fruits": fruits, "wrap": wrap, "obstacles": obstacles,
            "stones": stones, "portals": portals, "flip": flip})
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_stone_is_never_right_ahead_and_seals_nothing_off(mut setup in setups(), seed: u64) {
        setup["stones"] = json!(true);
        let meals = meals(&setup, seed);
        assert_eq!(meals[0].2.stones().len(), 1);
        for (before, _, after) in meals {
            let Some(&stone) = after.stones().get(before.stones().len()) else { continue };
            let (setup, head) = (after.setup(), after.body().next().unwrap());
            let mut ahead = std::iter::successors(Some(head), |&cell| setup.step(cell, after.heading())).take(6);
            assert!(!ahead.any(|cell| cell == stone));
            assert!(Direction::ALL.iter().all(|&way| setup.step(head, way) != Some(stone)));

            // Not even with the body's help does it take a cell out of reach.
            let without_it = reach(&after, |cell| is_open(&after, cell) || cell == stone);
            let with_it = reach(&after, |cell| is_open(&after, cell));
            assert_eq!(with_it.len(), without_it.iter().filter(|&&(cell, _)| cell != stone).count());

            let is_ground = |cell| !matches!(after.content(cell), Content::Obstacle | Content::Stone);
            assert_eq!(reach(&after, is_ground).len(), setup.grid.cells().filter(|&cell| is_ground(cell)).count());
            for cell in setup.grid.cells().filter(|&cell| is_ground(cell)) {
                let exits = Direction::ALL.iter().filter_map(|&way| setup.step(cell, way)).filter(|&next| is_ground(next));
                assert!(exits.count() >= 2, "a dead end at {cell:?}");
            }
        }
    }

    #[test]
    fn a_meal_adds_the_exit_to_the_body_and_a_flip_reverses_it(setup in setups(), seed: u64) {
        for (before, way, after) in meals(&setup, seed) {
            let setup = after.setup();
            let fruit = setup.step(before.body().next().unwrap(), way).unwrap();
            let exit = before.exit(fruit);
            assert_eq!((exit != fruit, before.content(exit), before.exit(exit)), (setup.portals, Content::Fruit, fruit));

            let (mut body, mut heading) = ([exit].into_iter().chain(before.body()).collect::<Vec<_>>(), way);
            if setup.flip {
                body.reverse();
                heading = setup.direction(body[1], body[0]).filter(|_| !setup.portals).unwrap_or(after.heading());
            }
            assert_eq!((after.body().collect::<Vec<_>>(), after.heading()), (body.clone(), heading));
            assert_eq!(after.score(), before.score() + 1);
            assert_eq!(setup.grid.cells().filter(|&cell| after.content(cell) == Content::Body).count(), body.len());
            assert_eq!(after.fruits().count(), before.fruits().count());
        }
    }
}

#[test]
fn a_mode_is_named_in_the_canonical_setup_only_while_it_is_on() {
    let canonical = |setup| replay("snake", setup, "").unwrap().game().canonical_setup();
    let released = r#"{"cols":17,"rows":15,"fruits":1,"wrap":false,"obstacles":[],"body":[122,121,120,119],"start_ms":135,"speedup":100,"floor_ms":60"#;
    assert_eq!(canonical(json!({})), format!("{released}}}"));
    assert_eq!(canonical(json!({"stones": false, "portals": false, "flip": false})), format!("{released}}}"));
    assert_eq!(canonical(json!({"flip": true, "stones": true})), format!(r#"{released},"stones":true,"flip":true}}"#));
}

#[test]
fn the_released_presets_keep_their_hashes() {
    let released =
        snake::KIND.presets().into_iter().filter(|preset| ["classic", "rush", "wrap", "maze"].contains(&preset.family));
    let hashes = released.map(|preset| {
        let session = Session::replay(&Record::new(&snake::KIND, &preset.setup, 0).unwrap()).unwrap();
        fingerprint(&session.game().canonical_setup())
    });
    assert_eq!(
        hashes.collect::<Vec<_>>(),
        [
            "81da4c913f8066c9",
            "6dd1a649e355ec39",
            "c91240ce3a87c07d",
            "0e647695a9133c05",
            "e9e6a7036fc45c12",
            "3ef5a4f13df4ccfd",
            "bd455c70fa48ba29",
            "60c9538807f3d18e",
            "a3df40cf1e4456b9"
        ]
    );
}
