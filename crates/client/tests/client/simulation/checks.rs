//! Holds what the screens show to what was promised. The numbers are those of the crate's invariants.

use super::promises::{Bests, Merit, Promises, Shown};
use crate::page::Page;
use gezi_client::fake::{Browser, World};
use gezi_client::history::History;
use gezi_client::{GameId, NotRead, Podium, Table};

/// All that the player can reach from the histories and the level chooser.
#[derive(Debug, PartialEq)]
pub struct Screens {
    pub histories: Vec<History>,
    pub games: Vec<Shown>,
    /// Listed, but not there. Another tab can bring that about between two reads.
    pub gone: Vec<GameId>,
    pub collections: Vec<String>,
}

impl Screens {
    pub fn of(page: &Page) -> Result<Screens, NotRead> {
        let (mut histories, mut games, mut gone) = (page.histories()?, Vec::new(), Vec::new());
        for results in histories.iter_mut().flat_map(|history| &mut history.setups) {
            // The history sorts them itself, and takes only the setup from the example.
            results.outcomes.sort_by(|a, b| a.id.cmp(&b.id));
            assert!(results.example.take().is_some(), "1: a setup has no name");
            for outcome in &results.outcomes {
                match page.load(&outcome.id)? {
                    Some(game) => games.push(Shown::of(&game)),
                    None => gone.push(outcome.id.clone()),
                }
            }
        }
        let collections = page.finish(page.client().storage().read(&Table::Document.key("test/added-")))?;
        Ok(Screens { histories, games, gone, collections: collections.into_iter().map(|(key, _)| key).collect() })
    }

    pub fn bests(&self) -> Bests {
        let mut bests = Bests::default();
        for results in self.histories.iter().flat_map(|history| &history.setups) {
            let is_puzzle = results.outcomes.iter().any(|outcome| outcome.is_puzzle);
            bests.raise(&results.setup_key, Merit::new(Podium::of(&results.outcomes).best(), is_puzzle));
        }
        bests
    }

    pub fn assert_keep(&self, promises: &Promises, place: &str) {
        for promised in &promises.games {
            let namesakes: Vec<_> = self.games.iter().filter(|game| game.name == promised.name).collect();
            let found = |test: fn(&Shown, &Shown) -> bool| namesakes.iter().any(|game| test(game, promised));
            assert!(found(Shown::continues), "1: a game is lost {place}: {promised:?}\nThere is {namesakes:?}");
            assert!(found(Shown::keeps), "3: a game has lost its help {place}: {promised:?}");
        }
        let bests = self.bests();
        for (setup, &shown) in &promises.bests.0 {
            assert!(
                bests.of(setup) >= shown,
                "2: a best fell {place}: {shown:?} to {:?} in {setup:?}",
                bests.of(setup)
            );
        }
        for name in &promises.collections {
            assert!(self.collections.contains(name), "6: a collection that was added is gone {place}: {name}");
        }
    }

    pub fn assert_earned(&self, earned: &Bests) {
        for (setup, &best) in &self.bests().0 {
            assert!(best <= earned.of(setup), "3: a best was not reached without help: {best:?} in {setup:?}");
        }
    }

    /// Whether one of two games that went different ways has since come to hold all of the other. A merge makes them one.
    fn has_rejoined_games(&self) -> bool {
        self.games.iter().any(|game| self.games.iter().filter(|other| other.keeps(game)).count() > 1)
    }

    /// Which game keeps the id, where two went different ways, depends on which came first.
    fn games_in_any_order(&self) -> Vec<String> {
        let mut games: Vec<_> = self.games.iter().map(|game| format!("{game:?}")).collect();
        games.sort();
        games
    }
}

/// A page in a calm world of its own, so that looking changes nothing in the run.
pub struct Probe(pub Page);

impl Probe {
    pub fn after_power_cut(browser: &Browser) -> Probe {
        let mut page = Page::new(&browser.snapshot());
        page.rest();
        Probe(page)
    }

    pub fn importing(files: &[&str]) -> Probe {
        let page = Page::new(&Browser::new(&World::new(0)));
        for file in files {
            page.import(file).expect("5: an export is refused");
        }
        Probe(page)
    }

    pub fn screens(&self) -> Screens {
        let screens = Screens::of(&self.0).unwrap();
        assert_eq!(screens.gone, [], "1: a listed game is gone");
        screens
    }

    /// Gives the export.
    pub fn assert_export_shows_the_same(&self) -> String {
        let file = self.0.export().unwrap();
        let (here, there) = (self.screens(), Probe::importing(&[&file]).screens());
        if here.has_rejoined_games() {
            there.assert_keep(
                &Promises { games: here.games.clone(), bests: here.bests(), ..Promises::default() },
                "in an export",
            );
        } else {
            assert_eq!(here, there, "5: an export shows other screens");
        }
        assert_eq!(self.0.import(&file), Ok(0), "5: a browser's own export adds games to it");
        file
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.0.world().end();
    }
}

pub fn assert_merge_in_any_order(first: &str, second: &str) {
    let (forth, back) = (Probe::importing(&[first, second]), Probe::importing(&[second, first]));
    let (one, other) = (forth.screens(), back.screens());
    assert_eq!(one.games_in_any_order(), other.games_in_any_order(), "5: the order of two imports matters");
    assert_eq!((one.bests().0, &one.collections), (other.bests().0, &other.collections), "5: the order matters");
    assert_eq!([first, second].map(|file| forth.0.import(file)), [Ok(0), Ok(0)], "5: twice is not once");
    assert_eq!(forth.screens(), one, "5: twice is not once");
}
