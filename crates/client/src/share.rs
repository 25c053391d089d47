//! What of a game goes into a link or a picture.

use crate::game::achievement;
use crate::levels;
use gezi_json::{Json, Object};
use gezi_protocol::is_puzzle;
use gezi_rules::{Record, Session};

/// What the picture of a result shows. A figure that says nothing is left out.
pub struct Summary {
    pub position: Session,
    pub score: Option<u64>,
    /// The game's own [figure](achievement).
    pub achievement: Option<u64>,
    pub par: Option<u64>,
    pub moves: Option<u64>,
    /// Of a level with a par. One that is begun and not solved has 0.
    pub stars: Option<u8>,
}

impl Summary {
    /// A daily puzzle is shown as it starts, since any later position gives some of its solution away.
    pub fn of(session: &Session, par: Option<u64>, assisted: bool, is_daily: bool) -> Summary {
        let (game, (figure, is_won)) = (session.game(), achievement(session));
        let (is_played, is_puzzle) = (session.cursor() > 0, is_puzzle(session.kind()));
        let is_dated = session.opening().meta().and_then(|meta| Json::parse(meta).ok()?.get("day")).is_some();
        Summary {
            position: if is_puzzle && (is_daily || is_dated) { session.restarted() } else { session.clone() },
            score: (is_played && !is_puzzle).then(|| game.score()),
            achievement: is_played.then_some(figure),
            par,
            moves: is_played.then(|| game.moves().into()),
            stars: par.filter(|_| is_played).map(|par| if is_won { levels::stars(par, figure, assisted) } else { 0 }),
        }
    }
}

/// The same start, for somebody else. A level's name and par are no part of its setup, so they travel beside it. Its
/// solution does not.
pub fn challenge(record: &Record, title: &str) -> Option<Record> {
    let challenge = Record::new(record.kind(), record.setup(), record.seed()).ok()?;
    if !is_puzzle(record.kind()) {
        return Some(challenge);
    }
    let par = record.meta().and_then(|meta| Json::parse(meta).ok()?.get_u64("par"));
    let meta = par.into_iter().fold(Object::new().string("title", title), |meta, par| meta.number("par", par));
    Some(challenge.clone().with_meta(&meta.finish()).unwrap_or(challenge))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(actions: &str, meta: &str) -> Session {
        let record = Record::new(&gezi_rules::sokoban::KIND, &gezi_rules::sokoban::setup("######\n#@$ .#\n######"), 0);
        Session::replay(&record.unwrap().with_meta(meta).unwrap().with_actions(actions)).unwrap()
    }

    #[test]
    fn a_daily_levels_picture_has_its_figures_and_shows_only_its_start() {
        for (meta, is_daily, shown) in [("{}", false, 2), ("{}", true, 0), (r#"{"day":"20270131"}"#, false, 0)] {
            let summary = Summary::of(&level("RR", meta), Some(2), false, is_daily);
            assert_eq!(summary.position.cursor(), shown);
            assert_eq!((summary.score, summary.achievement, summary.moves), (None, Some(2), Some(2)));
        }
    }

    #[test]
    fn only_a_solution_has_stars_and_an_assisted_one_has_one() {
        let stars = |(actions, assisted)| Summary::of(&level(actions, "{}"), Some(2), assisted, false).stars;
        let games = [("", false), ("R", false), ("RR", false), ("RR", true)];
        assert_eq!(games.map(stars), [None, Some(0), Some(3), Some(1)]);
    }

    #[test]
    fn a_generated_levels_challenge_has_its_par_and_not_its_solution() {
        let level = r#"{"v":1,"game":"sokoban","setup":{"board":"x"},"actions":"r","meta":{"par":7,"solution":"rR"}}"#;
        let challenge = challenge(&Record::from_json(level).unwrap(), "Easy").unwrap();
        assert_eq!((challenge.meta(), challenge.actions()), (Some(r#"{"title":"Easy","par":7}"#), ""));
    }
}
