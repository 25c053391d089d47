//! What a write must have to itself.

use sha2::{Digest, Sha256};

/// PostgreSQL keeps all locks in one table, of a few thousand places unless its host has chosen otherwise.
pub const MAX_KEYS: usize = 256;

/// The number of an advisory lock.
pub type Key = i64;

/// Two writes with a common lock take turns, on every instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lock {
    /// A player's own row, sessions, pairing codes, tickets, scores and synced items.
    Player(i64),
    /// A board's standings and blocks, in all periods.
    Board(String),
    Room(i64),
    Named(&'static str),
    /// Keeps every other write out, so it is for rare work.
    Everything,
}

impl Lock {
    /// Instances of different versions must agree on it.
    fn key(&self) -> Option<Key> {
        let name = match self {
            Lock::Player(id) => format!("player {id}"),
            Lock::Board(name) => format!("board {name}"),
            Lock::Room(code) => format!("room {code}"),
            Lock::Named(name) => format!("named {name}"),
            Lock::Everything => return None,
        };
        Some(Sha256::digest(name).iter().take(8).fold(0, |key, &byte| key << 8 | Key::from(byte)))
    }
}

/// None, for a write that only adds rows which no other can know of yet.
#[derive(Clone, Default)]
pub struct Locks(Vec<Lock>);

impl Locks {
    /// In rising order, or `None` if the write must keep all others out.
    pub(super) fn keys(&self) -> Option<Vec<Key>> {
        let mut keys = self.0.iter().map(Lock::key).collect::<Option<Vec<_>>>()?;
        keys.sort_unstable();
        keys.dedup();
        Some(keys).filter(|keys| keys.len() <= MAX_KEYS)
    }

    /// Adds these, and says whether the write had them all already.
    pub(super) fn widen(&mut self, needed: Vec<Lock>) -> bool {
        let Some(held) = self.keys() else { return true };
        self.0.extend(needed);
        self.keys() == Some(held)
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_locks_become_the_one_for_everything() {
        let players = |count: usize| (0..count as i64).map(Lock::Player).collect::<Vec<_>>();
        let mut locks = Locks::from(players(2));
        assert!(locks.widen(players(1)) && !locks.widen(players(MAX_KEYS)));
        assert_eq!(locks.keys().map(|keys| keys.len()), Some(MAX_KEYS));
        assert!(!locks.widen(vec![Lock::Room(1)]));
        assert!(locks.keys().is_none() && locks.widen(vec![Lock::Room(2)]));
    }
}
