use crate::{Player, go, moves_of};
use gezi_client::levels::bookmarks::{self, Bookmark, Bookmarks, MAX_BOOKMARKS, NotAdded};
use gezi_client::levels::{Collection, Progress, content_key};
use gezi_client::{ActiveGame, Results, SavedGame};
use gezi_json::quote;

const ROOM: &str = "#######\n#     #\n#     #\n#@$ . #\n#     #\n#######";

impl Player {
    fn shelf(&self) -> Bookmarks<'_> {
        Bookmarks::of(&self.tab.client, &content_key(ROOM))
    }

    fn bookmarks(&self) -> Vec<Bookmark> {
        self.wait(self.shelf().all()).unwrap()
    }

    fn mark(&self, game: &ActiveGame, title: &str) -> Result<Bookmark, NotAdded> {
        let bookmark = Bookmark::of(game.game(), title);
        self.wait(self.shelf().add(&bookmark)).map(|()| bookmark)
    }

    fn previous(&self, game: &ActiveGame) -> SavedGame {
        self.wait(SavedGame::load(self.tab.client.storage(), game.previous().unwrap())).unwrap().unwrap()
    }
}

/// With a `*` at the cursor.
fn line(game: &SavedGame) -> String {
    let session = game.session();
    [session.write_actions(0..session.cursor()), session.write_actions(session.cursor()..usize::MAX)].join("*")
}

fn file_with(lists: &str) -> Collection {
    Collection::from_lines(&format!("{{}}\n{{\"board\":{},\"solutions\":[{lists}]}}", quote(ROOM)))
}

#[test]
fn a_restart_keeps_the_moves_to_redo_with_their_help_and_a_solution_stays() {
    for is_helped in [false, true] {
        let player = Player::new();
        let mut game = player.open(ROOM);
        assert!(!game.can_redo_previous());
        if is_helped {
            game.assist();
        }
        go(&mut game, "RR");
        game.start_again();
        assert!(!game.game().marks().assisted);
        drop(game);
        let player = player.reload();
        let mut game = player.open(ROOM);
        assert!(game.rewind_previous(player.previous(&game)));
        assert_eq!((line(game.game()), game.game().marks().assisted), ("*RR".into(), is_helped));
        go(&mut game, "u");
        let stars = player.wait(Progress::load(&player.tab.client)).unwrap().stars(&content_key(ROOM), 2);
        assert_eq!(stars, Some(if is_helped { 1 } else { 3 }));
    }
}

#[test]
fn a_move_after_a_restart_ends_the_redo_and_a_hint_carries_over() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    go(&mut game, "R");
    game.start_again();
    game.assist();
    assert!(game.rewind_previous(player.previous(&game)) && game.game().marks().assisted);
    game.start_again();
    let previous = player.previous(&game);
    go(&mut game, "u");
    assert!(!game.rewind_previous(previous));
    assert_eq!(line(game.game()), "u*");
}

#[test]
fn the_runs_of_a_game_outlast_a_reload_and_stay_with_that_game() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    game.note_runs("0 2".into());
    go(&mut game, "uu");
    drop(game);
    let mut game = player.reload().open(ROOM);
    assert_eq!(game.game().runs(), "0 2");
    game.start_again();
    assert_eq!(game.game().runs(), "");
}

#[test]
fn going_to_a_bookmark_keeps_the_game_under_way_and_all_help() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    go(&mut game, "uur");
    game.seek(2);
    let own = player.mark(&game, "Own").unwrap();
    game.seek(0);
    let id = game.game().id().clone();
    assert!(game.go_to(&own) && *game.game().id() == id);

    game.start_again();
    game.assist();
    go(&mut game, "R");
    let helped = player.mark(&game, "Helped").unwrap();
    assert!(game.go_to(&own) && game.game().marks().assisted, "the game that it left was helped");
    for (bookmark, expected, is_helped) in [(&own, "uu*r", false), (&helped, "R*", true)] {
        game.start_again();
        go(&mut game, "dr");
        assert!(game.go_to(bookmark));
        assert_eq!((line(game.game()), game.game().marks().assisted), (expected.into(), is_helped));
        assert_eq!(line(&player.previous(&game)), "dr*");
    }
    assert!(!player.open(&crate::board(1)).go_to(&own));
}

#[test]
fn bookmarks_of_two_tabs_are_renamed_removed_exported_and_limited() {
    let player = Player::new();
    let (mut game, other_tab) = (player.open(ROOM), Player::of(&player.browser));
    assert_eq!(player.mark(&game, ""), Err(NotAdded::NoMoves));
    go(&mut game, "u");
    let first = player.mark(&game, "First").unwrap();
    go(&mut game, "u");
    let second = other_tab.mark(&game, "Second").unwrap();
    player.shelf().rename(&first, "<b>角落</b>");
    player.browser.world.run_for(100);
    let elsewhere = player.elsewhere();
    elsewhere.import(&player.export());
    assert!(elsewhere.bookmarks().iter().map(|mark| &mark.title).eq(["<b>角落</b>", "Second"]));
    assert!(!elsewhere.bookmarks()[0].is_assisted());
    player.shelf().remove(&first);
    assert_eq!(player.bookmarks(), [second]);
    for count in 2..=MAX_BOOKMARKS + 1 {
        go(&mut game, "du");
        assert_eq!(player.mark(&game, "").err(), (count > MAX_BOOKMARKS).then_some(NotAdded::TooMany));
    }
}

#[test]
fn a_files_saved_games_become_assisted_bookmarks_and_go_back_into_a_file() {
    let player = Player::new();
    let file = file_with(
        r#"{"title":"Up","notes":"Why?","moves":"uur","position":1,"assisted":false},{"title":"Snapshot 3/0","moves":"drr"},
        {"title":"Half","moves":"RR","position":0},{"moves":"lll","position":1},{"moves":"ur"}"#.replace('\n', "").as_str(),
    );
    player.add(&file);
    player.add(&file);
    let marks = player.bookmarks();
    assert!(marks.iter().map(|mark| &mark.title).eq(["Half", "Up", "Snapshot 3/0"]));
    assert!(marks.iter().all(Bookmark::is_assisted));
    let mut kept = player.collection(&file.heading.id);
    assert_eq!(moves_of(&kept.levels[0]), ["RR", "lll", "ur"]);

    player.wait(bookmarks::add_saved_games_to(&player.tab.client, &mut kept)).unwrap();
    let elsewhere = player.elsewhere();
    elsewhere.add(&kept);
    assert_eq!(elsewhere.bookmarks(), marks);
    assert_eq!(moves_of(&elsewhere.collection(&file.heading.id).levels[0]), ["RR", "lll", "ur"]);
}

#[test]
fn browsing_a_solution_stores_nothing_until_a_move_or_help_and_never_loses_it() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    go(&mut game, "RR");
    let (solved, stored) = (game.game().id().clone(), player.export());
    for cursor in [0, 9, 1, 0, 2, 1] {
        game.seek(cursor);
        game.save();
        assert_eq!((game.session().cursor(), *game.game().id() == solved), (cursor.min(2), cursor >= 2));
        assert_eq!((player.export(), game.best()), (stored.clone(), Some(2)));
    }
    game.start_again();
    assert_eq!((game.previous(), line(&player.previous(&game))), (Some(&solved), "RR*".into()));

    assert!(game.rewind_previous(player.previous(&game)));
    game.assist();
    game.seek(2);
    assert!(game.game().marks().assisted && game.game().has_ended());
    game.seek(1);
    go(&mut game, "u");
    drop(game);
    let player = player.reload();
    assert_eq!(line(player.open(ROOM).game()), "Ru*");
    assert_eq!(player.wait(Progress::load(&player.tab.client)).unwrap().stars(&content_key(ROOM), 2), Some(3));
}

#[test]
fn a_solution_that_is_undone_and_then_redone_or_played_again_counts_once() {
    let player = Player::new();
    let mut game = player.open(ROOM);
    go(&mut game, "udRR");
    let (solved, stored) = (game.game().id().clone(), player.export());
    for (back_to, played, redoes) in [(3, "", true), (3, "R", false), (0, "udRR", false)] {
        game.seek(back_to);
        game.save();
        go(&mut game, played);
        if redoes {
            game.seek(usize::MAX);
            game.save();
        }
        assert_eq!((game.game().id(), line(game.game()), player.export()), (&solved, "udRR*".into(), stored.clone()));
    }
    game.seek(0);
    go(&mut game, "ududRR");
    let results = player.wait(Results::of_game(player.tab.client.storage(), game.start().kind())).unwrap();
    let mut listed: Vec<_> = results[0].outcomes.iter().map(|outcome| (outcome.moves, outcome.ended)).collect();
    listed.sort_unstable();
    assert_eq!(listed, [(4, true), (6, true)]);
}
