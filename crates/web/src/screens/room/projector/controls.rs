//! The host's controls: one quiet row of buttons, with the rest in dialogs.

use super::{Projector, players, put_text, round_form, text, with};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::play::Context;
use crate::route;
use crate::screens::room::refusal;
use crate::text as shell;
use crate::ui::{copy, dialog, icons, save, toast, widgets};
use gezi_client::ranked::Failure;
use gezi_client::room::{Host, Phase, RoomView};

pub struct Controls {
    pub element: El,
    pub host: Host,
    /// Starts a round, or ends it.
    main: El,
}

impl Controls {
    pub fn new(cx: Context, host: Host) -> Controls {
        let main = el("button").on_click(move || with(move |projector| start_or_end(cx, projector)));
        let element = el("div.host-controls")
            .attr("role", "group")
            .attr("aria-label", text::controls())
            .attr("hidden", "")
            .child(&el("a.chip").attr("href", &route::to(&["room", host.code()])).text(text::play_too()))
            .child(&el("button.chip").text(text::players()).on_click(|| with(|projector| players::open_all(projector))))
            .child(&el("button.chip").text(text::more_controls()).on_click(|| with(|projector| open_menu(projector))))
            .child(&main);
        Controls { element, host, main }
    }

    pub fn show(&self, room: &RoomView) {
        let (class, label) = match room.phase {
            Phase::Lobby => ("primary", text::choose_game()),
            Phase::Countdown | Phase::Playing => ("chip", text::end_round()),
            Phase::Ended => ("primary", text::next_round()),
        };
        self.element.flag("hidden", false);
        self.main.set("class", class);
        put_text(&self.main, label);
        // A round that began now would take the podium away before it has shown.
        self.main.flag("disabled", room.phase == Phase::Ended && !room.settled);
    }
}

impl Projector {
    pub(super) fn hosted(&self) -> Option<(Host, &RoomView)> {
        Some((self.controls.as_ref()?.host.clone(), self.room.as_ref()?))
    }
}

/// Sends a request from the open dialog, which closes if it succeeds. Meanwhile that dialog sends no other.
pub fn request(work: impl Future<Output = Result<(), Failure>> + 'static) {
    let Some(asking) = dialog::current().filter(|dialog| !dialog.has_attribute("data-waiting")) else { return };
    asking.flag("data-waiting", true);
    spawn(async move {
        let outcome = work.await;
        asking.flag("data-waiting", false);
        match outcome {
            Ok(()) if asking.is_connected() => dialog::close(),
            Ok(()) => {}
            Err(failure) => toast::warn(&refusal::words(&failure)),
        }
    });
}

/// Makes a button of a dialog send a request.
pub fn requesting(
    button: El,
    host: &Host,
    work: impl AsyncFnOnce(Host) -> Result<(), Failure> + Clone + 'static,
) -> El {
    let host = host.clone();
    button.on_click(move || request(work.clone()(host.clone())))
}

fn start_or_end(cx: Context, projector: &Projector) {
    let Some((host, room)) = projector.hosted() else { return };
    if matches!(room.phase, Phase::Lobby | Phase::Ended) {
        return round_form::open(cx, host);
    }
    let end = requesting(el("button.primary").text(text::end_now()), &host, async |host| host.end_round().await);
    dialog::open(
        text::end_round(),
        &el("div.stack").child(&el("p").text(text::end_why())).child(&end).child(&cancel()),
    );
}

fn cancel() -> El {
    el("button.chip").text(shell::cancel()).on_click(dialog::close)
}

fn open_menu(projector: &Projector) {
    let Some((host, room)) = projector.hosted() else { return };
    let (cx, locked, has_results) = (projector.cx, room.locked, room.round.is_some());
    let lock = widgets::labelled("button", icons::LOCK, if locked { text::unlock() } else { text::lock() });
    let menu = el("div.menu.group").child(&requesting(lock, &host, async move |host| host.lock(!locked).await));
    if has_results {
        menu.add(&download(widgets::labelled("button", icons::DOWNLOAD, text::download()), &host));
    }
    let close = widgets::labelled("button", icons::BIN, text::close_room());
    let content = el("div").child(&menu.child(&close.on_click(move || confirm_closing(cx, &host, has_results))));
    if let Some(link) = projector.invitation.link() {
        content.add(&copy::section(text::link_for_players(), &link));
        content.add(&copy::section(text::link_for_screen(), &(link + "/screen")));
    }
    dialog::open(text::more_controls(), &content);
}

fn download(button: El, host: &Host) -> El {
    let host = host.clone();
    button.on_click(move || {
        let host = host.clone();
        spawn(async move {
            match host.results().await {
                // Without the byte order mark, which reading the response has dropped, Excel garbles Chinese names.
                Ok(table) => {
                    save::text_file(&["gezi-room-", host.code(), ".csv"].concat(), &["\u{feff}", &table].concat())
                }
                Err(failure) => toast::warn(&refusal::words(&failure)),
            }
        });
    })
}

fn confirm_closing(cx: Context, host: &Host, has_results: bool) {
    let content = el("div.stack").child(&el("p").text(text::close_why()));
    if has_results {
        content.add(&download(el("button.chip").text(text::download()), host));
    }
    let close = requesting(el("button.primary").text(text::close_now()), host, async move |host| {
        host.close().await.inspect(|()| cx.go(&route::to(&["room"])))
    });
    dialog::open(text::close_room(), &content.child(&close).child(&cancel()));
}
