//! What a write must have to itself.

/// Two writes with a common lock take turns, on every instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lock {
    /// A player's own row, sessions, tickets and scores.
    Player(i64),
    /// A board's standings and blocks, in all periods.
    Board(String),
    Room(i64),
    Named(&'static str),
    /// Keeps every other write out, so it is for rare work.
    Everything,
}

/// None, for a write that only adds rows which no other can know of yet.
#[derive(Clone, Default)]
pub struct Locks(Vec<Lock>);

impl From<Lock> for Locks {
    fn from(lock: Lock) -> Self {
        Locks(vec![lock])
    }
}

impl<const N: usize> From<[Lock; N]> for Locks {
    fn from(locks: [Lock; N]) -> Self {
        Locks(locks.into())
    }
}

impl From<Vec<Lock>> for Locks {
    fn from(locks: Vec<Lock>) -> Self {
        Locks(locks)
    }
}
