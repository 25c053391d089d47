//! No fruit in a maze is out of reach, or a trap.

use gezi_rules::snake::{self, Content, Snake};
use gezi_rules::{Cell, Direction, Record, Session};
use std::collections::BTreeSet;

#[test]
fn mazes_are_connected_and_have_no_dead_ends() {
    let mazes: Vec<_> = snake::KIND.presets().into_iter().filter(|preset| preset.family == "maze").collect();
    assert!(mazes.len() >= 3);
    for maze in mazes {
        let session = Session::replay(&Record::new(&snake::KIND, &maze.setup, 0).unwrap()).unwrap();
        let snake = session.game_as::<Snake>().unwrap();
        let setup = snake.setup();
        let open = |cell: &Cell| snake.content(*cell) != Content::Obstacle;
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![setup.body[0]]);
        while let Some(cell) = frontier.pop() {
            let exits: Vec<_> = Direction::ALL.iter().filter_map(|&way| setup.step(cell, way)).filter(open).collect();
            assert!(exits.len() >= 2, "{} has a dead end at {cell:?}", maze.variant);
            frontier.extend(exits.into_iter().filter(|&exit| reached.insert(exit)));
        }
        assert_eq!(reached.len(), setup.grid.area() - setup.obstacles.len(), "{}", maze.variant);
        let ahead = std::iter::successors(Some(setup.body[0]), |&cell| setup.step(cell, snake.heading()));
        assert_eq!(ahead.take(6).filter(open).count(), 6, "{} leaves no time for a first turn", maze.variant);
    }
}
