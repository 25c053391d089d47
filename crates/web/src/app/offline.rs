//! The page's side of the service worker: when it is installed, and when a new build takes over.

use crate::browser::time::{self, Timer};
use crate::browser::{console, document, events, root, spawn, window};
use crate::play::Context;
use crate::ui::{dialog, screen};
use gezi_client::Health;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// A visitor who only looks gets the site for offline use too, after this long.
const IDLE_INSTALL_MS: u32 = 8000;
const CHECK_EVERY_MS: f64 = 3_600_000.0;

#[derive(Default)]
pub struct Offline {
    idle: Timer,
    installed: Cell<bool>,
    controlled: Cell<bool>,
    /// Another build serves the site by now.
    outdated: Cell<bool>,
    last_check: Cell<f64>,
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

impl Offline {
    pub fn start(&'static self, cx: Context) {
        let Some(workers) = workers() else { return };
        self.controlled.set(workers.controller().is_some());
        events::listen(&workers, "controllerchange", move |_| {
            // The first worker only takes over the build that is running.
            self.outdated.set(self.controlled.replace(true));
            self.update_between_games(cx);
        });
        events::listen(&document(), "visibilitychange", |_| self.check_now_and_then());
        events::listen(&window(), "online", |_| self.resume());
        self.idle.set(IDLE_INSTALL_MS, || self.install());
    }

    /// Fetches the whole site for offline use, once.
    pub fn install(&self) {
        if !self.installed.replace(true) {
            Offline::register();
        }
    }

    /// Goes on with a copy that was interrupted. The service worker has kept the files that had arrived.
    fn resume(&self) {
        match (self.installed.get(), self.controlled.get()) {
            (_, true) => Offline::check(),
            (true, false) => Offline::register(),
            (false, false) => {}
        }
    }

    fn register() {
        let Some(workers) = workers() else { return };
        spawn(async move {
            if let Err(cause) = JsFuture::from(workers.register("sw.js")).await {
                console::warn("the site was not stored for offline use", cause);
            }
        });
    }

    /// Switches to a newer build, if one is ready and the player is between games.
    pub fn update_between_games(&'static self, cx: Context) {
        spawn(async move {
            let waiting = registration().await.and_then(|registration| registration.waiting());
            let between_games = screen::with_any(|screen| screen.is_between_games()) == Some(true);
            // A reload would drop games that only this page holds.
            let is_saving = cx.client.health() == Health::Fine;
            if !between_games || dialog::is_open() || !is_saving {
                return;
            }
            if let Some(waiting) = waiting {
                let _ = waiting.post_message(&"take over".into());
            } else if self.outdated.get() {
                let _ = window().location().reload();
            }
        });
    }

    /// An installed app may stay open for weeks, and the browser looks for a new build only when a page loads.
    fn check_now_and_then(&self) {
        if time::now() - self.last_check.get() > CHECK_EVERY_MS {
            self.last_check.set(time::now());
            self.resume();
        }
    }

    fn check() {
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
