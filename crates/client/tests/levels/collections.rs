use crate::{Player, board, file, go, moves_of};
use gezi_client::levels::{Collection, IfTaken, Level, MINE, NotChanged, Saved, can_change, content_key, maps_id};
use gezi_client::{Health, NotRead, NotStored};

#[test]
fn saving_under_a_title_that_is_taken_asks_first() {
    let player = Player::new();
    assert_eq!(player.save("Shaft", 1, IfTaken::Ask), Saved::As("Shaft".into()));
    player.save("Hall", 2, IfTaken::Ask);
    let before = player.collections();
    assert_eq!(player.save("Shaft", 3, IfTaken::Ask), Saved::TitleTaken);
    assert_eq!(player.save("Shaft", 1, IfTaken::Ask), Saved::As("Shaft".into()), "the same level again");
    assert_eq!(player.collections(), before);

    assert_eq!(player.save("Shaft", 3, IfTaken::KeepBoth), Saved::As("Shaft (2)".into()));
    player.save("Shaft", 4, IfTaken::Replace);
    let player = player.reload();
    assert_eq!(player.titles(MINE), ["Shaft", "Hall", "Shaft (2)"]);
    assert_eq!(player.collection(MINE).levels[0].text("board"), board(4));
}

#[test]
fn levels_without_a_title_never_clash_and_take_none_away() {
    let player = Player::new();
    for (title, n) in [("", 1), ("", 2), ("Hall", 2), ("", 2)] {
        player.save(title, n, IfTaken::Ask);
    }
    assert_eq!(player.titles(MINE), ["", "Hall"]);
}

#[test]
fn one_level_is_removed_and_the_time_is_noted() {
    let player = Player::new();
    player.save("A", 1, IfTaken::Ask);
    player.save("B", 2, IfTaken::Ask);
    let backup = player.export();
    player.wait(player.library().remove_level(MINE, &content_key(&board(1)))).unwrap();
    assert_eq!(player.titles(MINE), ["B"]);

    player.wait(player.library().remove_level(MINE, &content_key(&board(2)))).unwrap();
    assert_eq!(player.collections(), []);
    player.import(&backup);
    assert_eq!(player.titles(MINE), ["A", "B"], "a backup brings them back");
}

#[test]
fn the_next_level_goes_by_what_the_collection_holds_now() {
    let (player, first) = (Player::new(), content_key(&board(1)));
    player.save("A", 1, IfTaken::Ask);
    assert_eq!(player.collection(MINE).next(&first, 0), None);
    player.save("B", 2, IfTaken::Ask);
    player.save("C", 3, IfTaken::Ask);
    assert_eq!(player.collection(MINE).next(&first, 0), Some(1));
    player.wait(player.library().remove_level(MINE, &first)).unwrap();
    let mine = player.collection(MINE);
    assert_eq!([mine.next(&first, 0), mine.next(&content_key(&board(2)), 1)], [Some(0), Some(1)]);
    let twice = file(&[("", 1, &[]), ("", 2, &[]), ("", 1, &[])]);
    assert_eq!(twice.next(&first, 2), None, "a board that comes twice does not lead round in a circle");
    assert!(can_change(MINE) && !can_change(&twice.heading.id));
}

#[test]
fn adding_a_collection_again_keeps_its_name_and_its_solutions() {
    let (player, solved) = (Player::new(), file(&[("East", 1, &["rR"]), ("Far", 2, &["rrR"])]));
    let id = &solved.heading.id;
    player.add(&solved);
    player.wait(player.library().rename(id, "两关")).unwrap();
    player.add(&file(&[("", 1, &[]), ("Further", 2, &["rlrrR", "rrR"])]));
    assert_eq!(player.names(), ["两关"]);
    assert_eq!(player.titles(id), ["East", "Further"]);
    let solutions: Vec<_> = player.collection(id).levels.iter().map(moves_of).collect();
    assert_eq!(solutions, [vec!["rR"], vec!["rrR", "rlrrR"]]);
}

#[test]
fn each_paste_gets_a_name_of_its_own() {
    let player = Player::new();
    [1, 2, 3, 2].into_iter().for_each(|n| player.add(&file(&[("", n, &[])])));
    assert_eq!(player.names(), ["Pasted levels", "Pasted levels (2)", "Pasted levels (3)"]);
}

#[test]
fn each_map_is_kept_as_soon_as_it_is_added() {
    let (mut player, id) = (Player::new(), maps_id("[3,3,3]"));
    for (n, kept) in [(1, 1), (2, 2), (1, 2)] {
        player.wait(player.library().add_level(&id, "Maps", &Level::new("", &board(n)))).unwrap();
        player = player.reload();
        assert_eq!((player.names(), player.collection(&id).levels.len()), (vec!["Maps".into()], kept));
    }
    assert!(can_change(&id));
}

#[test]
fn a_collection_that_does_not_fit_is_refused_and_games_go_on_saving() {
    let player = Player::new();
    player.browser.quota.set(1_500_000);
    let large = Collection::from_lines(&format!("{{}}\n{}", Level::new(&"x".repeat(6_000_000), &board(1)).json));
    assert_eq!(player.wait(player.library().add(&large, "Large")), Err(NotChanged::NotStored(NotStored::NoRoom)));
    assert_eq!(player.collections(), []);
    go(&mut player.open(&board(5)), "rrr");
    player.browser.world.run_for(100);
    assert_eq!(player.tab.client.health(), Health::Fine);
    let player = player.reload();
    assert_eq!((player.collections(), player.open(&board(5)).session().cursor()), (vec![], 3));
}

#[test]
fn a_failed_read_is_not_taken_for_an_empty_library() {
    let (player, solved) = (Player::new(), file(&[("East", 1, &["rR"])]));
    player.add(&solved);
    player.save("Shaft", 1, IfTaken::Ask);
    let (before, library) = (player.collections(), player.library());
    player.browser.failing_reads.set(1);
    assert_eq!(player.wait(library.headings()), Err(NotRead));
    assert_eq!(player.wait(library.collection(MINE)), Err(NotRead));
    assert_eq!(player.wait(library.add(&file(&[("", 1, &[])]), "")), Err(NotChanged::NotRead));
    assert_eq!(player.wait(library.save("", "Shaft", &board(2), IfTaken::Ask)), Err(NotChanged::NotRead));
    player.browser.failing_reads.set(0);
    assert_eq!(player.collections(), before);
}

#[test]
fn two_tabs_that_save_at_once_both_keep_their_level() {
    let one = Player::new();
    let other = Player::of(&one.browser);
    let client = other.tab.client.clone();
    other.tab.client.storage().clock().spawn(Box::pin(async move {
        gezi_client::levels::Library::of(&client).save("My levels", "B", &board(2), IfTaken::Ask).await.unwrap();
    }));
    one.save("A", 1, IfTaken::Ask);
    one.browser.world.run_for(100);
    let mut titles = one.titles(MINE);
    titles.sort();
    assert_eq!(titles, ["A", "B"]);
}

#[test]
fn where_storage_is_blocked_levels_last_while_the_page_is_open() {
    let player = Player::new();
    player.browser.is_blocked.set(true);
    player.save("A", 1, IfTaken::Ask);
    player.save("B", 2, IfTaken::Ask);
    assert_eq!(player.titles(MINE), ["A", "B"]);
}
