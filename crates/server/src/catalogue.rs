//! The contests that a server offers.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use gezi_rules::{GameKind, Record, Session, contest, fingerprint, sokoban};
use jiff::civil::Date;

use crate::board::{Board, Contest};
use crate::calendar::{Now, digits};

/// No daily is older.
const FIRST_YEAR: i16 = 2026;
pub(crate) const SOLVED_TITLE: &str = "levels solved";

#[derive(Clone)]
pub(crate) struct Offer {
    pub contest: Contest,
    pub title: String,
    /// The setup to play, with a daily's seed.
    pub opening: Record,
}

/// What can be played for a rank.
pub struct Catalogue {
    games: Vec<&'static GameKind>,
    offers: Vec<Offer>,
    by_contest: HashMap<Contest, usize>,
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
                    catalogue.add(&start, title.trim_end(), |_| contest::preset(game, &preset));
                }
            }
        }
        gezi_levels::campaign().for_each(|level| catalogue.add_level(level.title_en, level.board));
        catalogue
    }

    /// Adds a host's preset, unless it has unlimited undo or its setup is on offer already.
    pub fn add_preset(&mut self, game: &'static GameKind, name: &str, setup: &str) {
        if let Some(start) = start(game, setup) {
            self.add(&start, name, |hash| contest::host_preset(game, hash));
        }
    }

    /// Adds a Sokoban level, unless it is on offer already.
    pub fn add_level(&mut self, title: &str, rows: &str) {
        if let Some(start) = start(&sokoban::KIND, &sokoban::setup(rows)) {
            self.add(&start, title, contest::level);
        }
    }

    fn add(&mut self, start: &Session, title: &str, id: impl Fn(&str) -> String) {
        let hash = fingerprint(&start.game().canonical_setup());
        let contest = Contest(id(&hash));
        if self.games.contains(&start.kind()) && start.game().is_rankable() && self.setups.insert(hash) {
            self.by_contest.insert(contest.clone(), self.offers.len());
            self.offers.push(Offer { contest, title: title.into(), opening: start.opening().clone() });
        }
    }

    /// What a board's players play. A daily has one from the moment its date begins anywhere.
    pub(crate) fn offer(&self, board: &Board, now: &Now) -> Option<Offer> {
        let contest = board.contest()?;
        match contest.date() {
            Some(date) if date.year() >= FIRST_YEAR && date <= now.dates().1 => {
                daily(contest.game().filter(|game| self.games.contains(game))?, date)
            }
            _ => self.by_contest.get(&contest).map(|&index| self.offers[index].clone()),
        }
    }

    pub(crate) fn has_levels(&self) -> bool {
        self.games.contains(&&sokoban::KIND)
    }

    /// Every board with its title: presets, the dailies that are open somewhere, then levels.
    pub(crate) fn boards(&self, now: &Now) -> impl Iterator<Item = (Board, Cow<'_, str>)> {
        let lasting = |is_puzzle| {
            let offers = self.offers.iter().filter(move |offer| offer.contest.is_puzzle() == is_puzzle);
            offers.map(|offer| (offer.contest.boards(), Cow::from(&offer.title)))
        };
        let (first, last) = now.dates();
        let dailies = self.games.iter().flat_map(move |game| {
            let dates = first.series(jiff::Span::new().days(1)).take_while(move |&date| date <= last);
            dates.map(|date| (Contest::daily(game, date).boards(), daily_title(date).into()))
        });
        let solved = self.has_levels().then(|| (vec![Board::solved()], SOLVED_TITLE.into()));
        let contests = lasting(false).chain(dailies).chain(lasting(true)).chain(solved);
        contests.flat_map(|(boards, title)| boards.into_iter().zip(std::iter::repeat(title)))
    }
}

fn start(game: &'static GameKind, setup: &str) -> Option<Session> {
    Session::replay(&Record::new(game, setup, 0).ok()?).ok()
}

fn daily(game: &'static GameKind, date: Date) -> Option<Offer> {
    let opening = if contest::has_levels(game) {
        Record::new(game, &sokoban::setup(gezi_levels::daily(date.day_of_year() as usize).board), 0)
    } else {
        contest::daily_opening(game, digits(date) as u64)
    };
    Some(Offer { contest: Contest::daily(game, date), title: daily_title(date), opening: opening.ok()? })
}

fn daily_title(date: Date) -> String {
    format!("daily {date}")
}
