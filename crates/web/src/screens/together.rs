//! The addresses that only a server has: its rooms and its administration. Each leads to a part of its own.

use super::{admin, room};
use crate::play::Context;
use crate::ui::screen::Opened;
use gezi_client::room::{Keyring, is_code};

/// `path` is the address after `#/`.
pub async fn open(cx: Context, path: &str) -> Option<Opened> {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    let (code, view) = rest.split_once('/').unwrap_or((rest, ""));
    match (first, view) {
        ("admin", _) => lazy!(admin, async admin::open, cx, rest).await,
        _ if !is_code(code) => lazy!(room_door, async room::door::open, cx).await,
        (_, "screen") => lazy!(projector, async room::projector::open, cx, code).await,
        _ => lazy!(room, async room::player::open, cx, code).await,
    }
}

pub fn keyring(cx: Context) -> Keyring {
    Keyring::new(&cx.client, &crate::route::site())
}
