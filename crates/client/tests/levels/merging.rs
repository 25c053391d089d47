//! Three devices do things at random, now and then importing each other's exports. Then all their exports are merged.

use crate::{Player, board, file, moves_of};
use gezi_client::fake::{Browser, World};
use gezi_client::levels::{IfTaken, Level, MINE, StoredDraft, content_key, maps_id};
use gezi_client::rows::{Rows, starting_with};
use gezi_json::{Object, quote};
use std::collections::BTreeSet;

fn pick<T: Copy>(world: &World, choices: &[T]) -> T {
    choices[world.below(choices.len())]
}

fn act(player: &Player, world: &World) {
    let (title, n, library) = (pick(world, &["", "A", "B", "关 \"卡\""]), world.below(4), player.library());
    let headings = player.wait(library.headings()).unwrap();
    let id = headings.get(world.below(3)).map_or(MINE, |heading| &heading.id);
    match world.below(9) {
        0 | 1 => drop(player.save(title, n, pick(world, &[IfTaken::Ask, IfTaken::Replace, IfTaken::KeepBoth]))),
        2 | 3 => {
            let solutions = || pick(world, &[&[][..], &["rR"], &["rrR", "R"], &["R", "rR"]]);
            // The first board comes twice.
            player.add(&file(&[(title, n % 2, solutions()), ("", 2, solutions()), ("C", n % 2, solutions())]));
        }
        4 => player.wait(library.add_level(&maps_id("maps"), "Maps", &Level::new("", &board(n)))).unwrap(),
        5 => player.wait(library.rename(id, title)).unwrap(),
        6 if world.one_in(2) => player.wait(library.remove(id)).unwrap(),
        6 => player.wait(library.remove_level(MINE, &content_key(&board(n)))).unwrap(),
        7 => drop(player.wait(StoredDraft::new(&board(n), title).bring_forward(&player.tab.client))),
        _ => player.draw(&mut player.drafts().pop().unwrap_or_default(), &board(n)),
    }
}

fn documents(player: &Player) -> Rows {
    starting_with(&player.browser.rows.borrow(), "doc/").to_vec()
}

/// Every level, solution and draft.
fn possessions(player: &Player) -> BTreeSet<String> {
    let mut all: BTreeSet<_> = player.drafts().into_iter().map(|draft| format!("{draft:?}")).collect();
    for collection in player.collections() {
        for (index, level) in collection.levels.iter().enumerate() {
            let earlier = collection.levels[..index].iter().filter(|other| other.content_key == level.content_key);
            let name = format!("{} {} {}", collection.heading.id, level.text("board"), earlier.count());
            all.extend(moves_of(level).iter().map(|moves| format!("{name} {moves}")));
            all.insert(name);
        }
    }
    all
}

/// Gives a browser that has them all.
fn merge_in_every_order(world: &World, exports: &[String; 3], seed: u64) -> Player {
    let merged = |order: &[usize]| {
        let player = Player::of(&Browser::new(world));
        order.iter().for_each(|&at| player.import(&exports[at]));
        player
    };
    let all = merged(&[0, 1, 2]);
    for order in [&[2, 1, 0][..], &[1, 2, 0], &[0, 2, 1], &[0, 0, 1, 2, 1, 0, 2]] {
        assert_eq!(documents(&merged(order)), documents(&all), "seed {seed}, order {order:?}");
    }
    all
}

#[test]
fn merging_loses_nothing_and_gives_the_same_in_any_order_and_twice() {
    for seed in 0..150 {
        let world = World::new(seed);
        let devices = [(); 3].map(|()| Player::of(&Browser::new(&world)));
        for _ in 0..30 {
            let device = &devices[world.below(3)];
            if world.one_in(8) { device.import(&devices[world.below(3)].export()) } else { act(device, &world) }
        }
        let all = merge_in_every_order(&world, &devices.each_ref().map(Player::export), seed);
        assert_eq!(possessions(&all), devices.iter().flat_map(possessions).collect(), "seed {seed}");
        let copy = devices[0].elsewhere();
        copy.import(&devices[0].export());
        assert_eq!((copy.collections(), copy.drafts()), (devices[0].collections(), devices[0].drafts()), "seed {seed}");
        world.end();
    }
}

#[test]
fn released_damaged_and_unknown_lines_merge_the_same_in_any_order_too() {
    let names = ["a", "b", "draft", "before", "mine"];
    let values = [
        "{}",
        "\"#@\"",
        "{cut",
        "",
        r#"{"title":"A","later":[1]}"#,
        r#"{"changed":7,"title":""}"#,
        r#"{"place":9,"solutions":[{"moves":"R"},3]}"#,
        r#"{"place":1,"place":0}"#,
        r#"{"place":18446744073709551615,"changed":18446744073709551615,"solutions":4}"#,
    ];
    for seed in 0..300 {
        let world = World::new(seed);
        let line = |_| [pick(&world, &names), " ", pick(&world, &values), "\n"].concat();
        let exports = [(); 3].map(|()| {
            let documents =
                ["collections", "levels/mine", "draft", "later"].into_iter().fold(Object::new(), |json, name| {
                    json.raw(name, &quote(&(0..world.below(4)).map(line).collect::<String>()))
                });
            format!(r#"{{"version":1,"games":[],"documents":{}}}"#, documents.finish())
        });
        let player = merge_in_every_order(&world, &exports, seed);
        player.save("New", 1, IfTaken::Ask);
        assert!(player.titles(MINE).contains(&"New".into()), "seed {seed}");
        world.end();
    }
}

#[test]
fn the_later_name_wins_on_both_devices() {
    let (one, pair) = (Player::new(), file(&[("", 1, &[])]));
    let other = one.elsewhere();
    for (player, name) in [(&one, "A long early name"), (&other, "Late")] {
        player.add(&pair);
        player.wait(player.library().rename(&pair.heading.id, name)).unwrap();
        player.browser.world.run_for(1000);
    }
    other.import(&one.export());
    one.import(&other.export());
    assert_eq!([one.names(), other.names()], [["Late"], ["Late"]]);
}
