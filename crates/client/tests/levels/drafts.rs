use crate::Player;
use gezi_client::NotRead;
use gezi_client::levels::StoredDraft;

fn rows(player: &Player) -> Vec<String> {
    player.drafts().into_iter().map(|draft| draft.rows).collect()
}

#[test]
fn a_draft_keeps_its_title_and_takes_one_line_however_often_it_changes() {
    let (player, mut draft) = (Player::new(), StoredDraft::new("", "Shaft \"一\""));
    ["#", "##", "###"].into_iter().for_each(|rows| player.draw(&mut draft, rows));
    assert_eq!(player.reload().drafts(), [draft]);
}

#[test]
fn editing_a_copy_keeps_unsaved_work_and_no_untouched_copy() {
    let player = Player::new();
    let copy = |rows| player.wait(StoredDraft::new(rows, "").bring_forward(&player.tab.client));
    assert_eq!(copy("first copy"), Ok(false));
    player.draw(&mut player.drafts()[0], "unsaved");
    assert_eq!([copy("second copy"), copy("third copy")], [Ok(true); 2]);
    ["changed", "changed again"].into_iter().for_each(|rows| player.draw(&mut player.drafts()[0], rows));
    let player = player.reload();
    assert_eq!(rows(&player), ["changed again", "unsaved"]);

    let mut others = player.wait(player.drafts()[0].others(&player.tab.client)).unwrap();
    player.wait(others[0].bring_forward(&player.tab.client)).unwrap();
    assert_eq!(rows(&player), ["unsaved", "changed again"]);
    player.drafts()[1].discard(&player.tab.client);
    assert_eq!(rows(&player.reload()), ["unsaved"]);
}

#[test]
fn a_stale_tab_overwrites_nothing() {
    let (player, mut draft) = (Player::new(), StoredDraft::new("", ""));
    player.draw(&mut draft, "begun");
    let stale = Player::of(&player.browser);
    let mut seen = stale.drafts().remove(0);
    player.draw(&mut draft, "an hour of work");
    stale.draw(&mut seen, "a slip");
    assert_eq!(rows(&player.reload()), ["a slip", "an hour of work"]);
}

#[test]
fn a_draft_that_cannot_be_read_is_neither_missed_nor_replaced() {
    let player = Player::new();
    player.draw(&mut StoredDraft::new("", ""), "unsaved");
    player.browser.failing_reads.set(1);
    assert_eq!(player.wait(StoredDraft::all(&player.tab.client)), Err(NotRead));
    player.draw(&mut StoredDraft::new("", ""), "drawn meanwhile");
    player.browser.failing_reads.set(0);
    assert_eq!(rows(&player), ["drawn meanwhile", "unsaved"]);
}
