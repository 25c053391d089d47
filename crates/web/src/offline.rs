//! The page's side of the service worker: when it is installed, and when a new build takes over.

use crate::app;
use crate::browser::time::{self, Alarm};
use crate::browser::{document, events, root, spawn, window};
use crate::storage::trouble::{self, Trouble};
use crate::ui::dialog;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// A visitor who only looks gets the site for offline use too, after this long.
const IDLE_INSTALL_MS: u32 = 8000;
const CHECK_EVERY_MS: f64 = 3_600_000.0;

thread_local! {
    static INSTALL: Alarm = Alarm::new(install);
    static INSTALLED: Cell<bool> = const { Cell::new(false) };
    static CONTROLLED: Cell<bool> = const { Cell::new(false) };
    /// Another build serves the site by now.
    static OUTDATED: Cell<bool> = const { Cell::new(false) };
    static LAST_CHECK: Cell<f64> = const { Cell::new(0.0) };
}

/// Missing over plain HTTP, and in a site that has no manifest, such as the single file.
fn workers() -> Option<ServiceWorkerContainer> {
    let navigator = window().navigator();
    root().find("link[rel=manifest]")?;
    // In a sandboxed frame, even reading the property throws.
    js_sys::Reflect::get(&navigator, &"serviceWorker".into())
        .ok()
        .filter(|workers| workers.is_object())
        .map(JsCast::unchecked_into)
}

pub fn start() {
    let Some(workers) = workers() else { return };
    CONTROLLED.set(workers.controller().is_some());
    events::listen(&workers, "controllerchange", |_| {
        // The first worker only takes over the build that is running.
        OUTDATED.set(CONTROLLED.replace(true));
        update_between_games();
    });
    events::listen(&document(), "visibilitychange", |_| check_now_and_then());
    INSTALL.with(|alarm| alarm.set(IDLE_INSTALL_MS));
}

/// Fetches the whole site for offline use, once.
pub fn install() {
    let Some(workers) = workers().filter(|_| !INSTALLED.replace(true)) else { return };
    // Without a network or storage this fails, and the next visit tries again.
    spawn(async move { drop(JsFuture::from(workers.register("sw.js")).await) });
}

/// Switches to a newer build, if one is ready and the player is between games.
pub fn update_between_games() {
    spawn(async {
        let waiting = registration().await.and_then(|registration| registration.waiting());
        let between_games = app::with_screen(|screen| screen.is_between_games()) == Some(true);
        // A reload would drop games that only this page holds.
        if !between_games || dialog::is_open() || trouble::was_reported(Trouble::NotSaved) {
            return;
        }
        if let Some(waiting) = waiting {
            let _ = waiting.post_message(&"take over".into());
        } else if OUTDATED.get() {
            let _ = window().location().reload();
        }
    });
}

/// An installed app may stay open for weeks, and the browser looks for a new build only when a page loads.
fn check_now_and_then() {
    if time::now() - LAST_CHECK.get() > CHECK_EVERY_MS {
        LAST_CHECK.set(time::now());
        spawn(async {
            if let Some(Ok(update)) = registration().await.map(|registration| registration.update()) {
                let _ = JsFuture::from(update).await;
            }
        });
    }
}

async fn registration() -> Option<ServiceWorkerRegistration> {
    JsFuture::from(workers()?.get_registration()).await.ok()?.dyn_into().ok()
}
