//! Hands the player all that this browser has, as a file.

use super::Context;
use crate::browser::{spawn, time};
use crate::ui::{save, toast};
use crate::{settings, text};
use gezi_client::transfer;

pub fn everything(cx: Context) {
    spawn(async move {
        let Ok(json) = transfer::export(&cx.client, &settings::to_json()).await else {
            return toast::warn(text::not_read());
        };
        save::text_file(&format!("gezi-{}.json", time::today()), &json);
    });
}
