//! What must hold for every game, whatever is played.

use crate::support::{ROOM, action, open, report, seeded};
use gezi_rules::{Action, Direction, GAMES, GameKind, Illegal, Record, Session, Status, sokoban};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

/// Tries every choice, and holds the session to its record.
fn conforms(kind: &'static GameKind, setup: &str, seed: u64, choices: &[u16]) {
    let opening = Record::new(kind, setup, seed).unwrap().with_meta(r#"{"title":"格子 \"1\""}"#).unwrap();
    let mut session = Session::replay(&opening).unwrap();
    let mut reports = vec![session.report()];
    for &choice in choices {
        let status = session.game().status();
        match session.play(action(choice)) {
            Ok(_) => {
                assert_ne!(status, Status::Won, "nothing is allowed after a win");
                assert!(status == Status::Playing || !matches!(action(choice), Action::Go(_)));
                reports.push(session.report());
            }
            Err(_) => assert_eq!(&session.report(), reports.last().unwrap(), "a refused action changes nothing"),
        }
        assert_eq!(session.cursor() + 1, reports.len());
    }
    let (record, end) = (session.record(), session.cursor());
    assert_eq!(report(&session)["game"], kind.id());
    assert_eq!(record.meta(), opening.meta());
    assert_eq!(Record::from_link(&format!("https://example.org/play/{}", record.to_link())).unwrap(), record);
    let replayed = open(&record.to_json()).unwrap();
    assert_eq!((replayed.report(), replayed.steps()), (session.report(), session.steps()));

    let canonical = session.game().canonical_setup();
    let spelt_out = Record::new(kind, &canonical, seed).unwrap().with_actions(record.actions());
    let spelt_out = Session::replay(&spelt_out).unwrap();
    assert_eq!((spelt_out.report(), spelt_out.game().canonical_setup()), (session.report(), canonical));

    for &choice in choices.iter().take(5) {
        let cursor = usize::from(choice) % (end + 1);
        session.seek(cursor);
        assert_eq!(session.report(), reports[cursor], "seeking to {cursor}");
        assert_eq!(Session::replay(&session.record()).unwrap().report(), reports[cursor]);
        let joined = session.write_actions(0..cursor) + &session.write_actions(cursor..usize::MAX);
        assert_eq!(Session::replay(&opening.clone().with_actions(joined)).unwrap().report(), reports[end]);
        let mut branch = session.clone();
        let kept = if branch.play(action(choice)).is_ok() { cursor + 1 } else { end };
        assert_eq!(branch.steps().len(), kept, "only an allowed action drops what could be redone");
    }
    session.seek(usize::MAX);
    assert_eq!((session.record(), session.report()), (record, reports[end].clone()));
}

fn setups(kind: &GameKind) -> Vec<String> {
    let mut setups: Vec<_> = kind.presets().into_iter().map(|preset| preset.setup).collect();
    if *kind == sokoban::KIND {
        setups.extend([ROOM, "######\n#@$ .#\n######"].map(sokoban::setup));
    }
    assert!(!setups.is_empty(), "{kind:?} needs a preset, or a setup here");
    setups
}

#[test]
fn every_setup_starts_playable_and_is_distinct() {
    for &kind in GAMES {
        assert_eq!(GameKind::find(kind.id()), Some(kind));
        let mut seen = std::collections::BTreeSet::new();
        for setup in setups(kind) {
            let session = Session::replay(&Record::new(kind, &setup, 7).unwrap()).unwrap();
            assert_eq!((session.game().status(), session.game().moves()), (Status::Playing, 0), "{setup}");
            assert!(Direction::ALL.iter().any(|&way| session.clone().play(Action::Go(way)).is_ok()), "{setup}");
            assert!(seen.insert(session.game().canonical_setup()), "{setup}");
            if kind.id() != "2048" {
                assert_eq!(session.clone().play(Action::Undo), Err(Illegal::NoSuchAction));
            }
        }
    }
}

fn custom_game() -> impl Strategy<Value = (&'static str, String)> {
    let undos = proptest::option::of(0..6);
    let twenty48 =
        (2..6, 2..6, 1..4, undos, 0..4, any::<bool>()).prop_map(|(rows, cols, tiles, undos, hammers, stop)| {
            let setup = json!({"rows": rows, "cols": cols, "tiles_per_move": tiles, "undos": undos, "hammers": hammers,
            "target": 32, "stop_at_target": stop});
            ("2048", setup.to_string())
        });
    let snake = (4..9, 4..9, 1..17, any::<[bool; 4]>(), 50..101).prop_map(|(rows, cols, fruits, switches, speedup)| {
        let [wrap, stones, portals, flip] = switches;
        let setup = json!({"rows": rows, "cols": cols, "fruits": fruits, "wrap": wrap, "speedup": speedup,
            "stones": stones, "portals": portals, "flip": flip});
        ("snake", setup.to_string())
    });
    let sokoban = Just("@$$..*###           ".as_bytes().to_vec()).prop_shuffle().prop_map(|cells| {
        let rows: Vec<_> = cells.chunks(5).map(|row| format!("#{}#", str::from_utf8(row).unwrap())).collect();
        ("sokoban", sokoban::setup(&format!("#######\n{}\n#######", rows.join("\n"))))
    });
    prop_oneof![twenty48, snake, sokoban]
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_preset_conforms(seed: u64, choices in vec(any::<u16>(), 100..200)) {
        for &kind in GAMES {
            setups(kind).iter().for_each(|setup| conforms(kind, setup, seed, &choices));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn custom_games_conform((game, setup) in custom_game(), seed: u64, choices in vec(any::<u16>(), 0..150)) {
        conforms(GameKind::find(game).unwrap(), &setup, seed, &choices);
    }
}
