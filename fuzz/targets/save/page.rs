//! Stand-ins for the parts of the page that its storage code names. The target hands rows in and out itself.

use crate::storage::{Batch, Rows};

pub fn new_id() -> String {
    "0".repeat(16)
}

pub fn commit(_: Batch) {
    unreachable!()
}

pub async fn read(_: &str) -> Rows {
    unreachable!()
}

pub async fn try_read(_: &str) -> Option<Rows> {
    unreachable!()
}

pub async fn read_one(_: &str) -> Option<String> {
    unreachable!()
}

pub mod trouble {
    pub enum Trouble {
        Unreadable,
    }

    pub fn report(_: Trouble) {
        unreachable!()
    }
}

pub mod browser {
    pub mod time {
        pub fn timestamp() -> u64 {
            unreachable!()
        }
    }
}

pub mod games {
    use gezi_rules::{GameKind, Session, Status};

    pub struct Ui;

    pub fn of(_: &GameKind) -> Ui {
        Ui
    }

    impl Ui {
        pub fn achievement(&self, session: &Session) -> (u64, bool) {
            (session.game().score(), session.game().status() == Status::Won)
        }
    }
}
