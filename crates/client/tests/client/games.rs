//! The games that the tests play.

use gezi_client::StartingPoint;
use gezi_client::fake::World;
use gezi_protocol::daily_opening;
use gezi_rules::{GameKind, Record, Session, snake, sokoban, twenty48};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// 3×3, which is ranked and soon over.
    Small,
    Toolbox,
    /// 2×3, which has no board.
    Custom,
    Snake,
    /// The campaign's first level.
    Level,
    Daily2048,
    DailySnake,
    DailyLevel,
    /// A challenge to a game of 3×3.
    Link,
}

pub fn session(kind: &'static GameKind, setup: &str, seed: u64) -> Session {
    Session::replay(&Record::new(kind, setup, seed).unwrap()).unwrap()
}

impl Choice {
    pub const ALL: [Choice; 9] = {
        use Choice::*;
        [Small, Toolbox, Custom, Snake, Level, Daily2048, DailySnake, DailyLevel, Link]
    };

    pub fn start(self) -> StartingPoint {
        const SMALL: &str = r#"{"rows":3,"cols":3}"#;
        let own = |kind, setup: &str| StartingPoint::own(session(kind, setup, 0));
        let daily = |record: Record| StartingPoint::daily(Session::replay(&record).unwrap(), World::today());
        match self {
            Choice::Small => own(&twenty48::KIND, SMALL),
            Choice::Toolbox => own(&twenty48::KIND, r#"{"spawn":[[2,4],[4,1]],"undos":3,"hammers":3}"#),
            Choice::Custom => own(&twenty48::KIND, r#"{"rows":2,"cols":3}"#),
            Choice::Snake => own(&snake::KIND, "{}"),
            Choice::Level => own(&sokoban::KIND, &sokoban::setup(gezi_levels::campaign().next().unwrap().board)),
            Choice::Daily2048 => daily(daily_opening(&twenty48::KIND, World::today()).unwrap()),
            Choice::DailySnake => daily(daily_opening(&snake::KIND, World::today()).unwrap()),
            Choice::DailyLevel => {
                let setup = sokoban::setup(gezi_levels::daily(World::today().day_of_year()).board);
                let day = format!(r#"{{"day":"{}"}}"#, World::TODAY);
                daily(Record::new(&sokoban::KIND, &setup, 0).unwrap().with_meta(&day).unwrap())
            }
            Choice::Link => StartingPoint::link(session(&twenty48::KIND, SMALL, 7)),
        }
    }
}
