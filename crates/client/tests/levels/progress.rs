use crate::{Player, file, go, moves_of};
use gezi_client::levels::{Progress, content_key};

/// Its par is 2.
const ROOM: &str = "#######\n#     #\n#     #\n#@$ . #\n#     #\n#######";

fn progress(player: &Player) -> Progress {
    player.wait(Progress::load(&player.tab.client)).unwrap()
}

#[test]
fn a_star_outlasts_undo_help_worse_solutions_and_imports() {
    let player = Player::new();
    let stars = |player: &Player| progress(player).stars(&content_key(ROOM), 2);
    let mut game = player.open(ROOM);
    go(&mut game, "R");
    let (unfinished, helped) = (player.export(), player.elsewhere());
    assert_eq!(stars(&player), None);
    go(&mut game, "R");
    assert_eq!(stars(&player), Some(3));

    game.seek(1);
    game.assist();
    assert_eq!(stars(&player), Some(3));
    game.start_again();
    go(&mut game, "drUluRRurD");
    assert!(game.game().has_ended());
    assert_eq!(stars(&player), Some(3));

    helped.import(&unfinished);
    let mut same_game = helped.open(ROOM);
    same_game.assist();
    go(&mut same_game, "R");
    assert_eq!(stars(&helped), Some(1));
    player.import(&helped.export());
    helped.import(&player.export());
    assert_eq!([stars(&player.reload()), stars(&helped)], [Some(3); 2]);
}

#[test]
fn stars_that_cannot_be_read_are_not_shown_as_none() {
    let player = Player::new();
    go(&mut player.open(ROOM), "RR");
    player.browser.failing_reads.set(1);
    assert!(player.wait(Progress::load(&player.tab.client)).is_err());
}

#[test]
fn a_file_gets_the_players_best_solutions_once() {
    let (player, mut collection) = (Player::new(), file(&[("", 1, &["rR"]), ("", 2, &["rlrrR"]), ("", 3, &[])]));
    go(&mut player.open(&crate::board(1)), "rR");
    go(&mut player.open(&crate::board(2)), "rrR");
    player.wait(progress(&player).add_best_to(&player.tab.client, &mut collection)).unwrap();
    assert_eq!(collection.levels.iter().map(moves_of).collect::<Vec<_>>(), [vec!["rR"], vec!["rlrrR", "rrR"], vec![]]);
}
