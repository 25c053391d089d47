//! Collections and drafts on their way between a player's devices.

use crate::{Player, board, file, moves_of};
use gezi_client::fake::Server;
use gezi_client::levels::{IfTaken, MINE, StoredDraft, content_key};
use gezi_client::ranked::{Leaderboards, SyncState};
use std::rc::Rc;

fn two_devices() -> (Rc<Server>, Player, Player) {
    let phone = Player::new();
    let (server, laptop) = (Server::new(&phone.browser.world), phone.elsewhere());
    let [first, second] = [&phone, &laptop].map(|player| Leaderboards::of(&player.tab.client, || server.site()));
    phone.wait(second.sign_in(&phone.wait(first.join("Ada")).unwrap())).unwrap();
    [&first, &second].iter().for_each(|device| device.progress().start());
    phone.wait(first.progress().choose(true)).unwrap();
    (server, phone, laptop)
}

fn settle(server: &Rc<Server>, devices: [&Player; 2]) {
    for player in devices.iter().cycle().take(6) {
        let progress = Leaderboards::of(&player.tab.client, || server.site()).progress();
        assert_eq!(player.wait(progress.sync_now()).state, SyncState::Done);
    }
    assert_eq!(devices[0].collections(), devices[1].collections());
}

#[test]
fn a_collection_arrives_in_order_with_the_solutions_of_both_devices() {
    let (server, phone, laptop) = two_devices();
    let levels: Vec<(&str, usize, &[&str])> = (0..20).rev().chain([3]).map(|n| ("", n, &[][..])).collect();
    phone.add(&file(&levels));
    settle(&server, [&phone, &laptop]);
    assert_eq!(laptop.collections()[0].levels, file(&levels).levels);
    for (player, solution) in [(&phone, &["rR"]), (&laptop, &["rlrR"])] {
        let mut solved = levels.clone();
        solved[18].2 = solution;
        player.add(&file(&solved));
    }
    settle(&server, [&phone, &laptop]);
    assert_eq!(moves_of(&phone.collections()[0].levels[18]), ["rR", "rlrR"]);
}

#[test]
fn a_deletion_stays_deleted_also_after_a_restore_until_the_level_is_saved_again() {
    let (server, phone, laptop) = two_devices();
    phone.save("A", 1, IfTaken::Ask);
    phone.save("B", 2, IfTaken::Ask);
    settle(&server, [&phone, &laptop]);
    let backup = server.items.borrow().clone();
    laptop.wait(laptop.library().remove_level(MINE, &content_key(&board(1)))).unwrap();
    settle(&server, [&laptop, &phone]);
    assert_eq!(phone.titles(MINE), ["B"]);
    server.items.replace(backup);
    settle(&server, [&phone, &laptop]);
    assert_eq!(phone.titles(MINE), ["B"]);
    phone.save("A again", 1, IfTaken::Ask);
    settle(&server, [&phone, &laptop]);
    assert_eq!(laptop.titles(MINE), ["B", "A again"]);
    phone.wait(phone.library().remove(MINE)).unwrap();
    settle(&server, [&phone, &laptop]);
    assert_eq!(laptop.collections(), []);
}

#[test]
fn a_level_that_was_saved_while_its_collection_was_deleted_elsewhere_is_kept() {
    for phone_is_first in [false, true] {
        let (server, phone, laptop) = two_devices();
        phone.save("A", 1, IfTaken::Ask);
        settle(&server, [&phone, &laptop]);
        phone.wait(phone.library().remove(MINE)).unwrap();
        laptop.save("B", 2, IfTaken::Ask);
        settle(&server, if phone_is_first { [&phone, &laptop] } else { [&laptop, &phone] });
        assert_eq!(phone.titles(MINE), ["B"]);
    }
}

#[test]
fn of_two_new_titles_the_one_that_is_synced_later_stays_whichever_is_older() {
    let (server, phone, laptop) = two_devices();
    phone.save("A", 1, IfTaken::Ask);
    settle(&server, [&phone, &laptop]);
    phone.wait(phone.library().rename(MINE, "Older")).unwrap();
    phone.browser.world.run_for(100);
    laptop.wait(laptop.library().rename(MINE, "Newer")).unwrap();
    settle(&server, [&laptop, &phone]);
    assert_eq!(laptop.names(), ["Older"]);
}

#[test]
fn a_draft_follows_and_two_ways_of_it_are_both_kept() {
    let (server, phone, laptop) = two_devices();
    let mut draft = StoredDraft::new("#", "");
    let rows = |player: &Player| player.drafts().into_iter().map(|draft| draft.rows).collect::<Vec<_>>();
    for next in ["##", "###"] {
        phone.draw(&mut draft, next);
        settle(&server, [&phone, &laptop]);
        assert_eq!(rows(&laptop), [next]);
    }
    phone.draw(&mut draft, "#@");
    laptop.draw(&mut laptop.drafts()[0], "#$");
    settle(&server, [&phone, &laptop]);
    assert_eq!([rows(&phone), rows(&laptop)], [["#$", "#@"]; 2]);
}

/// Runs a round in which the server stores what is sent, and the device never hears so.
fn send_unheard(server: &Rc<Server>, player: &Player) {
    let progress = Leaderboards::of(&player.tab.client, || server.site()).progress();
    let before = server.items.borrow().clone();
    progress.nudge();
    while *server.items.borrow() == before {
        player.browser.world.run_for(1);
    }
    server.lost_answers.set(1);
    player.browser.world.run_for(50);
    server.lost_answers.set(0);
}

#[test]
fn what_was_sent_unheard_and_then_deleted_does_not_come_back() {
    let (server, phone, laptop) = two_devices();
    settle(&server, [&phone, &laptop]);
    let mut draft = StoredDraft::new("#", "");
    phone.draw(&mut draft, "##");
    phone.save("A", 1, IfTaken::Ask);
    send_unheard(&server, &phone);
    phone.draw(&mut draft, "###");
    phone.wait(phone.library().remove(MINE)).unwrap();
    settle(&server, [&phone, &laptop]);
    assert_eq!((laptop.collections(), laptop.drafts().len()), (vec![], 1));
}

#[test]
fn a_file_stays_whole_if_a_new_solution_meets_its_deletion() {
    let plain: Vec<(&str, usize, &[&str])> = [2, 1, 2, 3, 2, 4, 5, 2, 6].map(|n| ("", n, &[][..])).into();
    for (phone_is_first, index) in [(false, 0), (true, 0), (false, 7), (true, 7)] {
        let (server, phone, laptop) = two_devices();
        phone.add(&file(&plain));
        settle(&server, [&phone, &laptop]);
        let mut solved = plain.clone();
        solved[index].2 = &["rrR"];
        phone.wait(phone.library().remove(&file(&plain).heading.id)).unwrap();
        laptop.add(&file(&solved));
        let expected: Vec<_> =
            file(&solved).levels.iter().map(|level| (level.text("board"), moves_of(level))).collect();
        settle(&server, if phone_is_first { [&phone, &laptop] } else { [&laptop, &phone] });
        let levels = phone.collections().remove(0).levels;
        assert_eq!(levels.iter().map(|level| (level.text("board"), moves_of(level))).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn filling_a_restored_server_again_undoes_no_deletion() {
    let (server, phone, laptop) = two_devices();
    phone.save("A", 1, IfTaken::Ask);
    settle(&server, [&phone, &laptop]);
    let backup = server.items.borrow().clone();
    phone.save("A again", 1, IfTaken::Ask);
    settle(&server, [&phone, &laptop]);
    laptop.wait(laptop.library().remove(MINE)).unwrap();
    server.items.replace(backup);
    settle(&server, [&phone, &laptop]);
    assert_eq!(phone.collections(), []);
}
