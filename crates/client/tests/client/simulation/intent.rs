//! What can happen next.

use super::shelf::Edit;
use crate::games::Choice;
use gezi_client::Wish;
use gezi_client::fake::World;

#[derive(Clone, Copy, Debug)]
pub enum Intent {
    Choose(Choice, Wish),
    /// So many moves, and then a frame.
    Move(usize),
    Undo,
    Redo,
    Help,
    Stop,
    Restart,
    BringBack,
    /// These three pick a game from the history.
    Resume,
    PlayOn,
    Review,
    AddCollection,
    /// Queues a document that storage refuses until the weather is calm.
    Hoard,
    Export,
    /// Of an earlier export, from any device.
    Import,
    /// Joins, or signs in if the player has joined.
    SignIn,
    SignOut,
    DeleteAccountElsewhere,
    /// The tab goes to the background.
    Hide,
    Reload,
    Kill,
    Wait(u64),
    Weather(Weather),
    Sync(SyncIntent),
}

/// What happens only where the server offers sync.
#[derive(Clone, Copy, Debug)]
pub enum SyncIntent {
    /// The player turns to the page, and plays on while it syncs.
    Nudge,
    /// The player waits for a round.
    Round,
    /// Every device syncs in turn, in the weather of the moment.
    RoundsEverywhere,
    Switch(bool),
    /// The server's items go back to how they were before any earlier step.
    Restore,
    ClearBrowser,
    Edit(Edit),
}

#[derive(Clone, Copy, Debug)]
pub enum Weather {
    Calm,
    Asleep(u64),
    Latency(usize),
    /// One in so many.
    FailingReads(usize),
    FailingWrites(usize),
    /// With room for so many more bytes.
    Full(usize),
    /// Tabs hear nothing of each other.
    Deaf,
    ServerAway,
    LostAnswers,
    LostRequests,
    Repeats,
    LateAnswers,
    /// In bytes.
    Quota(usize),
    /// The device's clock jumps to be wrong by up to so many milliseconds, either way.
    WrongClock(usize),
}

pub fn pick<T: Clone>(world: &World, choices: &[T]) -> T {
    choices[world.below(choices.len())].clone()
}

/// What one seed dwells on. A few setups and faults meet each other more often than all of them would.
pub struct Habits {
    choices: Vec<Choice>,
    weathers: Vec<Weather>,
    /// Empty without sync.
    upheavals: Vec<SyncIntent>,
    /// The weight of changes to levels.
    editing: usize,
}

impl Habits {
    pub fn new(world: &World) -> Habits {
        let weathers = [
            Weather::Asleep(pick(world, &[2000, 6000, 30_000])),
            Weather::Latency(pick(world, &[30, 400])),
            Weather::FailingReads(pick(world, &[1, 2, 3])),
            Weather::FailingWrites(pick(world, &[1, 2, 3])),
            Weather::Full(pick(world, &[0, 300, 2000])),
            Weather::Deaf,
            Weather::ServerAway,
            Weather::LostAnswers,
        ];
        Habits {
            choices: (0..=world.below(3)).map(|_| pick(world, &Choice::ALL)).collect(),
            weathers: (0..world.below(5)).map(|_| pick(world, &weathers)).chain([Weather::Calm]).collect(),
            upheavals: Vec::new(),
            editing: 0,
        }
    }

    /// One seed in five has no fault at all.
    pub fn with_sync(world: &World) -> Habits {
        let mut habits = Habits { editing: pick(world, &[0, 10, 80]), ..Habits::new(world) };
        habits.upheavals.push(SyncIntent::Switch(true));
        if world.one_in(5) {
            return Habits { weathers: vec![Weather::Calm], ..habits };
        }
        let weathers = [
            Weather::LostAnswers,
            Weather::LostRequests,
            Weather::Repeats,
            Weather::LateAnswers,
            Weather::Quota(pick(world, &[0, 1500])),
            Weather::WrongClock(pick(world, &[60_000, 400_000_000])),
        ];
        habits.weathers.extend((0..world.below(5)).map(|_| pick(world, &weathers)));
        let upheavals = [SyncIntent::Restore, SyncIntent::Restore, SyncIntent::Switch(false), SyncIntent::ClearBrowser];
        habits.upheavals.extend((0..world.below(4)).map(|_| pick(world, &upheavals)));
        habits
    }

    pub fn has_sync(&self) -> bool {
        !self.upheavals.is_empty()
    }

    pub fn next(&self, world: &World, is_playing: bool) -> Intent {
        let playing = usize::from(is_playing);
        let wish = pick(world, &[Wish::AsItIs, Wish::AsItIs, Wish::Playable, Wish::NewGame]);
        let weighted = [
            (if is_playing { 8 } else { 80 }, Intent::Choose(pick(world, &self.choices), wish)),
            (40 * playing, Intent::Move(pick(world, &[1, 1, 2, 3, 6, 12, 40]))),
            (7 * playing, Intent::Undo),
            (playing, Intent::Redo),
            (3 * playing, Intent::Help),
            (2 * playing, Intent::Stop),
            (8 * playing, Intent::Restart),
            (3 * playing, Intent::BringBack),
            (5, Intent::Resume),
            (3, Intent::PlayOn),
            (1, Intent::Review),
            (1, Intent::AddCollection),
            (1, Intent::Hoard),
            (2, Intent::Export),
            (3, Intent::Import),
            (4, Intent::SignIn),
            (1, Intent::SignOut),
            (usize::from(world.one_in(2)), Intent::DeleteAccountElsewhere),
            (2, Intent::Hide),
            (4, Intent::Reload),
            (3, Intent::Kill),
            (14, Intent::Wait(pick(world, &[20, 300, 4000, 70_000]))),
            (9, Intent::Weather(pick(world, &self.weathers))),
        ];
        let mut weighted = Vec::from(weighted);
        if self.has_sync() {
            // The devices keep to one account.
            weighted.retain(|(_, intent)| !matches!(intent, Intent::DeleteAccountElsewhere));
            let more = [
                (12, SyncIntent::Nudge),
                (14, SyncIntent::Round),
                (5, SyncIntent::RoundsEverywhere),
                (8, pick(world, &self.upheavals)),
                (self.editing, SyncIntent::Edit(Edit::any(world))),
            ];
            weighted.extend(more.map(|(weight, intent)| (weight, Intent::Sync(intent))));
        }
        let mut lot = world.below(weighted.iter().map(|(weight, _)| weight).sum());
        let is_drawn = |(weight, _): &(usize, Intent)| lot.checked_sub(*weight).map(|rest| lot = rest).is_none();
        weighted.into_iter().find(is_drawn).unwrap().1
    }
}
