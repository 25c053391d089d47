//! The contests that a server offers.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use gezi_protocol::{BoardId, ContestId, Date, daily_opening, is_puzzle};
use gezi_rules::{GameKind, Record, Session, fingerprint, sokoban};

use crate::calendar::Now;

/// No daily is older.
const FIRST_DAILY: u64 = 20260101;
pub(crate) const SOLVED_TITLE: &str = "levels solved";

#[derive(Clone)]
pub(crate) struct Offer {
    pub contest: ContestId,
    pub title: String,
    /// The setup to play, with a daily's seed.
    pub opening: Record,
}

/// What can be played for a rank.
pub struct Catalogue {
    games: Vec<&'static GameKind>,
    offers: Vec<Offer>,
    by_contest: HashMap<ContestId, usize>,
    /// The fingerprints of the offers' setups.
    setups: HashSet<String>,
}

impl Catalogue {
    /// The presets, dailies and campaign of these games.
    pub fn new(games: &[&'static GameKind]) -> Self {
        let (offers, by_contest, setups) = Default::default();
        let mut catalogue = Catalogue { games: games.into(), offers, by_contest, setups };
        for &game in games {
            for preset in game.presets() {
                if let Some(start) = start(game, &preset.setup) {
                    let title = [preset.family, preset.variant].join(" ");
                    catalogue.add(&start, title.trim_end(), |_| ContestId::preset(game, &preset));
                }
            }
        }
        gezi_levels::campaign().for_each(|level| catalogue.add_level(level.title_en, level.board));
        catalogue
    }

    /// Adds a host's preset, unless it has unlimited undo or its setup is on offer already.
    pub fn add_preset(&mut self, game: &'static GameKind, name: &str, setup: &str) {
        if let Some(start) = start(game, setup) {
            self.add(&start, name, |hash| ContestId::host_preset(game, hash));
        }
    }

    /// Adds a Sokoban level, unless it is on offer already.
    pub fn add_level(&mut self, title: &str, rows: &str) {
        if let Some(start) = start(&sokoban::KIND, &sokoban::setup(rows)) {
            self.add(&start, title, ContestId::level);
        }
    }

    fn add(&mut self, start: &Session, title: &str, id: impl Fn(&str) -> ContestId) {
        let hash = fingerprint(&start.game().canonical_setup());
        let contest = id(&hash);
        if self.games.contains(&start.kind()) && start.game().is_rankable() && self.setups.insert(hash) {
            self.by_contest.insert(contest.clone(), self.offers.len());
            self.offers.push(Offer { contest, title: title.into(), opening: start.opening().clone() });
        }
    }

    /// What a board's players play. A daily has one from the moment its date begins anywhere.
    pub(crate) fn offer(&self, board: &BoardId, now: &Now) -> Option<Offer> {
        let contest = board.contest()?;
        match contest.date() {
            Some(date) if date.digits() >= FIRST_DAILY && date <= now.dates().1 => {
                daily(Some(contest.game()).filter(|game| self.games.contains(game))?, date)
            }
            _ => self.by_contest.get(&contest).map(|&index| self.offers[index].clone()),
        }
    }

    pub(crate) fn has_game(&self, game: &GameKind) -> bool {
        self.games.contains(&game)
    }

    pub(crate) fn has_levels(&self) -> bool {
        self.has_game(&sokoban::KIND)
    }

    /// Every board with its title: presets, the dailies that are open somewhere, then levels.
    pub(crate) fn boards(&self, now: &Now) -> impl Iterator<Item = (BoardId, Cow<'_, str>)> {
        let lasting = |is_puzzle| {
            let offers = self.offers.iter().filter(move |offer| offer.contest.is_puzzle() == is_puzzle);
            offers.map(|offer| (offer.contest.boards(), Cow::from(&offer.title)))
        };
        let now = *now;
        let dailies = self.games.iter().flat_map(move |game| {
            now.open_dates().into_iter().map(|date| (ContestId::daily(game, date).boards(), daily_title(date).into()))
        });
        let solved = self.has_levels().then(|| (vec![BoardId::solved()], SOLVED_TITLE.into()));
        let contests = lasting(false).chain(dailies).chain(lasting(true)).chain(solved);
        contests.flat_map(|(boards, title)| boards.into_iter().zip(std::iter::repeat(title)))
    }
}

fn start(game: &'static GameKind, setup: &str) -> Option<Session> {
    Session::replay(&Record::new(game, setup, 0).ok()?).ok()
}

fn daily(game: &'static GameKind, date: Date) -> Option<Offer> {
    let opening = if is_puzzle(game) {
        Record::new(game, &sokoban::setup(gezi_levels::daily(date.day_of_year()).board), 0)
    } else {
        daily_opening(game, date)
    };
    Some(Offer { contest: ContestId::daily(game, date), title: daily_title(date), opening: opening.ok()? })
}

fn daily_title(date: Date) -> String {
    format!("daily {date}")
}
