//! What version 0.1.0 stored opens whole.

use crate::{Player, moves_of};
use gezi_client::levels::{IfTaken, MINE, Progress, content_key};
use gezi_json::Json;

const ROWS: &str = include_str!("../../../../samples/browser-1/indexed-db.json");
const EXPORT: &str = include_str!("../../../../samples/export-1/export.json");

fn with_rows(mut rows: Vec<(String, String)>) -> Player {
    let player = Player::new();
    rows.sort();
    player.browser.rows.replace(rows);
    player.reload()
}

#[test]
fn the_sample_browser_and_its_export_have_their_collection_solutions_and_draft() {
    let stored = || with_rows(Json::parse(ROWS).unwrap().strings().unwrap());
    let (imported, both) = (Player::new(), stored());
    imported.import(EXPORT);
    both.import(EXPORT);
    for player in [stored(), imported, both] {
        let [pair] = &player.collections()[..] else { panic!("{:?}", player.collections()) };
        assert_eq!([pair.heading.text("title"), pair.heading.text("author")], ["两关", "Gezi"]);
        assert_eq!(player.titles(&pair.heading.id), ["East", "West"]);
        assert_eq!(moves_of(&pair.levels[0]), ["rR"]);
        assert_eq!(
            gezi_client::levels::Collection::from_lines(&pair.to_lines()),
            *pair,
            "the same file has the same id"
        );
        let progress = player.wait(Progress::load(&player.tab.client)).unwrap();
        assert_eq!(
            pair.levels.iter().map(|level| progress.is_solved(&level.content_key)).collect::<Vec<_>>(),
            [false, true]
        );

        let [mut draft] = player.drafts().try_into().unwrap();
        assert!(draft.is_unsaved && draft.rows.contains("#@ ") && !draft.before.as_ref().unwrap().contains('@'));
        player.draw(&mut draft, "#");
        assert_eq!(player.drafts(), [draft]);
    }
}

#[test]
fn two_browsers_keep_their_own_levels_in_order_and_both_drafts() {
    let [one, other] = [[3, 1, 2], [5, 4, 1]].map(|boards| {
        let line = |n| {
            format!(
                "{} {}\n",
                content_key(&crate::board(n)),
                gezi_client::levels::Level::new(&n.to_string(), &crate::board(n)).json
            )
        };
        with_rows(vec![
            ("doc/collections".into(), "mine {\"title\":\"My levels\"}\n".into()),
            ("doc/levels/mine".into(), boards.map(line).concat()),
            ("doc/draft".into(), format!("draft \"{}\"\n", boards[0])),
        ])
    });
    one.save("6", 6, IfTaken::Ask);
    assert_eq!(one.titles(MINE), ["3", "1", "2", "6"]);
    one.import(&other.export());
    let own: Vec<_> = one.titles(MINE).into_iter().filter(|title| !"54".contains(title)).collect();
    assert_eq!((own, one.titles(MINE).len()), (["3", "1", "2", "6"].map(String::from).to_vec(), 6));
    let mut drafts: Vec<_> = one.drafts().into_iter().map(|draft| draft.rows).collect();
    drafts.sort();
    assert_eq!(drafts, ["3", "5"]);
}
