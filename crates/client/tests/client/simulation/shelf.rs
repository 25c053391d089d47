//! The model of the player's levels and drafts: what must be on every device in the end, and what on none.

use super::intent::pick;
use crate::page::Page;
use gezi_client::NotRead;
use gezi_client::fake::World;
use gezi_client::levels::{Collection, IfTaken, Level, Library, MINE, Solution, StoredDraft, content_key};
use std::collections::{BTreeMap, BTreeSet};

/// The boards of each file. One has a board several times.
const FILES: [&[usize]; 2] = [&[0, 1], &[2, 1, 2, 3, 2]];
const OWN_BOARDS: usize = 3;
/// Stands for the collection of a draft.
const DRAFTS: &str = "drafts";

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// A board, under a new title.
    Save(usize),
    RemoveLevel(usize),
    /// A file, with a new solution to the level at some index, if it has so many.
    AddFile(usize, usize),
    /// These two name a file, or with `None` the player's own levels.
    Rename(Option<usize>),
    Remove(Option<usize>),
    /// In the draft that the editor opens.
    Draw,
    Discard,
}

impl Edit {
    pub fn any(world: &World) -> Edit {
        let (board, file) = (world.below(OWN_BOARDS), world.below(FILES.len()));
        let (save, add) = (Edit::Save(board), Edit::AddFile(file, world.below(6)));
        let collection = Some(file).filter(|_| !world.one_in(3));
        let (rename, remove) = (Edit::Rename(collection), Edit::Remove(collection));
        pick(
            world,
            &[save, save, Edit::RemoveLevel(board), add, add, rename, remove, Edit::Draw, Edit::Draw, Edit::Discard],
        )
    }
}

/// A collection and a level's key, or [`DRAFTS`] and a draft's rows.
type Name = (String, String);

/// What a device shows in its level chooser and its editor.
#[derive(Debug, PartialEq)]
pub struct Levels {
    collections: Vec<Collection>,
    drafts: BTreeSet<String>,
}

impl Levels {
    pub fn of(page: &Page) -> Result<Levels, NotRead> {
        page.finish(async {
            let (library, mut collections) = (Library::of(page.client()), Vec::new());
            for heading in library.headings().await? {
                collections.extend(library.collection(&heading.id).await?);
            }
            let drafts = StoredDraft::all(page.client()).await?.into_iter().map(|draft| draft.rows).collect();
            Ok(Levels { collections, drafts })
        })
    }

    /// With the moves of each one's solutions.
    fn by_name(&self) -> BTreeMap<Name, Vec<String>> {
        let mut all: BTreeMap<_, _> = self.drafts.iter().map(|rows| ((DRAFTS.into(), rows.clone()), vec![])).collect();
        for Collection { heading, levels } in &self.collections {
            for level in levels {
                let moves = level.solutions().into_iter().map(|solution| solution.moves);
                all.entry((heading.id.clone(), level.content_key.clone())).or_default().extend(moves);
            }
        }
        all
    }
}

#[derive(Debug, Default)]
struct Fate {
    /// The devices that have changed or deleted it since all were last alike.
    changers: BTreeSet<usize>,
    deleters: BTreeSet<usize>,
    /// By which device, and the moves if it was a solution. No deletion can have met these.
    kept: Vec<(usize, Option<String>)>,
    /// By which device, which knew of every change.
    deleted: Option<usize>,
}

#[derive(Default)]
pub struct Shelf {
    fates: BTreeMap<Name, Fate>,
    edits: usize,
    /// The server has lost its items, so a deletion may meet a change that is older than the last rounds.
    has_gaps: bool,
}

fn board(n: usize) -> String {
    let wall = "#".repeat(n + 5);
    format!("{wall}\n#@{}$.#\n{wall}", " ".repeat(n))
}

fn file(number: usize) -> Collection {
    let lines: Vec<_> = FILES[number].iter().map(|&n| Level::new("", &board(n)).json).collect();
    Collection::from_lines(&["{}\n", &lines.join("\n")].concat())
}

impl Shelf {
    pub fn edit(&mut self, page: &Page, device: usize, edit: Edit) {
        self.edits += 1;
        let (library, words) = (Library::of(page.client()), format!("words {}", self.edits));
        let id = |number: Option<usize>| number.map_or(MINE.into(), |number| file(number).heading.id);
        match edit {
            Edit::Save(n) => {
                if page.finish(library.save("Mine", &words, &board(n), IfTaken::KeepBoth)).is_ok() {
                    self.change((MINE.into(), content_key(&board(n))), device, None);
                }
            }
            Edit::AddFile(number, solved) => {
                let (mut file, moves) = (file(number), "rl".repeat(self.edits));
                if let Some(level) = file.levels.get_mut(solved) {
                    level.add_solution(&Solution { title: String::new(), moves: moves.clone() });
                }
                let before = Levels::of(page).map(|levels| levels.by_name());
                if page.finish(library.add(&file, "File")).is_ok() {
                    for (index, level) in file.levels.iter().enumerate() {
                        let name = (file.heading.id.clone(), level.content_key.clone());
                        if index == solved || !before.as_ref().is_ok_and(|before| before.contains_key(&name)) {
                            self.change(name, device, (index == solved).then(|| moves.clone()));
                        } else {
                            self.may_change(name, device);
                        }
                    }
                }
            }
            Edit::Rename(number) => drop(page.finish(library.rename(&id(number), &words))),
            Edit::RemoveLevel(n) => {
                let name = (MINE.into(), content_key(&board(n)));
                self.delete(
                    page,
                    device,
                    |other| *other == name,
                    || page.finish(library.remove_level(MINE, &name.1)).is_ok(),
                );
            }
            Edit::Remove(number) => {
                let id = id(number);
                self.delete(page, device, |name| name.0 == id, || page.finish(library.remove(&id)).is_ok());
            }
            Edit::Draw | Edit::Discard => self.draw(page, device, matches!(edit, Edit::Draw).then_some(words)),
        }
    }

    /// A draft is queued like a move, so it counts only if storage has it a moment later.
    fn draw(&mut self, page: &Page, device: usize, rows: Option<String>) {
        let Ok(drafts) = page.finish(StoredDraft::all(page.client())) else { return };
        let mut draft = drafts.into_iter().next().unwrap_or_default();
        let old = (DRAFTS.to_string(), draft.rows.clone());
        let is_stored = |rows: &str| {
            let quoted = format!("\"rows\":\"{rows}\"");
            page.browser.rows.borrow().iter().any(|(key, row)| key == "doc/draft" && row.contains(&quoted))
        };
        let was_stored = is_stored(&old.1);
        self.delete(
            page,
            device,
            |name| *name == old,
            || {
                match &rows {
                    Some(rows) => {
                        (draft.rows, draft.is_unsaved) = (rows.clone(), true);
                        draft.store(page.client());
                    }
                    None => draft.discard(page.client()),
                }
                page.world().run_for(10);
                was_stored && !is_stored(&old.1)
            },
        );
        if let Some(rows) = rows.filter(|rows| is_stored(rows)) {
            self.change((DRAFTS.into(), rows), device, None);
        }
    }

    fn may_change(&mut self, name: Name, device: usize) -> &mut Fate {
        let fate = self.fates.entry(name).or_default();
        fate.changers.insert(device);
        fate.deleted = None;
        fate
    }

    fn change(&mut self, name: Name, device: usize, solution: Option<String>) {
        let has_gaps = self.has_gaps;
        let fate = self.may_change(name, device);
        // A solution is a change that beats a deletion. Saving what another device has just deleted may be none.
        if fate.deleters.iter().all(|&deleter| deleter == device) || (solution.is_some() && !has_gaps) {
            fate.kept.push((device, solution));
        }
    }

    fn delete(&mut self, page: &Page, device: usize, is_meant: impl Fn(&Name) -> bool, work: impl FnOnce() -> bool) {
        let before = Levels::of(page).map(|levels| levels.by_name()).unwrap_or_default();
        let is_done = work();
        for (name, fate) in self.fates.iter_mut().filter(|(name, _)| is_meant(name)) {
            fate.kept.clear();
            fate.deleters.insert(device);
            if is_done && before.contains_key(name) && fate.changers.iter().all(|&changer| changer == device) {
                fate.deleted = Some(device);
            }
        }
    }

    /// A backup may bring anything back.
    pub fn note_import(&mut self, device: usize) {
        let names: Vec<Name> = self.fates.keys().cloned().collect();
        names.into_iter().for_each(|name| _ = self.may_change(name, device));
    }

    pub fn note_gap(&mut self) {
        self.has_gaps = true;
    }

    /// What only this device knew is gone.
    pub fn note_clearing(&mut self, device: usize) {
        for fate in self.fates.values_mut() {
            fate.kept.retain(|kept| kept.0 != device);
            fate.deleted.take_if(|deleter| *deleter == device);
            if fate.changers.contains(&device) {
                // It no longer knows of its own changes, like any other device.
                fate.changers.insert(usize::MAX);
            }
        }
    }

    /// Every device has all that the others have.
    pub fn note_agreement(&mut self) {
        self.has_gaps = false;
        for fate in self.fates.values_mut() {
            (fate.changers, fate.deleters) = Default::default();
            // The first device is never cleared.
            fate.kept.iter_mut().for_each(|kept| kept.0 = 0);
        }
    }

    pub fn assert_matches(&self, levels: &Levels) {
        let found = levels.by_name();
        for (name, fate) in &self.fates {
            assert!(
                fate.deleted.is_none() || !found.contains_key(name),
                "sync: a deletion is undone: {name:?} {fate:?}"
            );
            for (_, solution) in &fate.kept {
                let is_there = found.get(name).is_some_and(|all| solution.iter().all(|moves| all.contains(moves)));
                assert!(is_there, "sync: a level, solution or draft is lost: {name:?} {fate:?}");
            }
        }
        for whole in (0..FILES.len()).map(file) {
            let boards = |it: &Collection| it.levels.iter().map(|level| level.content_key.clone()).collect::<Vec<_>>();
            for here in levels.collections.iter().filter(|here| here.heading.id == whole.heading.id) {
                assert_eq!(boards(here), boards(&whole), "sync: a file's collection is not whole");
            }
        }
    }
}
