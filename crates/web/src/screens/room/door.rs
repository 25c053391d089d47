//! The way into rooms: type a code, open a room, or return to one.

use super::refusal;
use crate::browser::element::{El, el};
use crate::browser::errand::Errand;
use crate::host;
use crate::language::{count, fill};
use crate::platform::Fetch;
use crate::play::{Context, failure, header};
use crate::route;
use crate::screens::together::keyring;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, widgets};
use gezi_client::ranked::Failure;
use gezi_client::room::{Audience, Host, NotACode, typed_code};
use std::rc::Rc;

const RECENT_ROOMS: usize = 3;

texts! {
    title: "Play together", "一起玩";
    no_rooms: "This site has no rooms.", "本站没有开放房间。";
    join_title: "Join a room", "加入房间";
    code: "Room code", "房间号";
    join: "Join", "加入";
    code_missing: "Type the six digits that the host’s screen shows.", "请输入主持人屏幕上的六位数字。";
    code_not_digits: "A code has only digits, six of them.", "房间号只含数字，共六位。";
    code_length: "A code has six digits, and this has {0}.", "房间号是六位数字，这里输入了 {0} 位。";
    no_such_room: "No room has the code {0}. Check the digits, or ask whether the room is still open.",
        "没有房间号为 {0} 的房间。请核对数字，或问问房间是否还开着。";
    host_title: "Host a room", "主持一场";
    about_hosting: "For two friends or a whole class. Everybody gets the same game and the same time, and nobody needs an account.",
        "两个朋友或全班都能玩。大家同一局面、同时比赛，不需要账号。";
    open_room: "Open a room", "创建房间";
    only_administrator: "On this site only the administrator opens rooms, after following their link.",
        "本站只有管理员能创建房间，需先打开管理链接。";
    no_more_rooms: "This server has as many rooms as it can hold. Try again later.", "服务器上的房间已满，请稍后再试。";
    your_rooms: "Your rooms", "你的房间";
    back_as_host: "Back to room {0} as its host", "回到你主持的房间 {0}";
    back_as_player: "Back to room {0}", "回到房间 {0}";
}

/// Holds the request under way, so that its answer takes nobody away from another screen.
struct Door(Option<Errand>);

impl Screen for Door {}

pub async fn open(cx: Context) -> Opened {
    let Some(opening) = host::rooms() else { return failure::open(title(), no_rooms(), "") };
    let element = el("main.sheet.door").child(&header::below_home(&widgets::heading(title()))).child(&joining(cx));
    ways_back(cx).inspect(|section| element.add(section));
    element.add(&hosting(cx, opening == "admin"));
    Opened { element, title: title().into(), screen: Box::new(Door(None)) }
}

/// One request at a time, so that a double tap opens one room. What `request` gives is why it failed.
fn ask(error: &El, request: impl Future<Output = Result<(), String>> + 'static) {
    let error = error.clone();
    screen::with(move |door: &mut Door| {
        door.0.get_or_insert_with(|| {
            error.clear();
            Errand::start(async move {
                if let Err(words) = request.await {
                    error.set_text(&words);
                    screen::with(|door: &mut Door| door.0 = None);
                }
            })
        });
    });
}

fn section(heading: &str) -> El {
    el("section").child(&el("h2").text(heading))
}

fn joining(cx: Context) -> El {
    let error = el("p.error").attr("id", "code-error").attr("role", "alert");
    let input = el("input")
        .attr("inputmode", "numeric")
        .attr("autocomplete", "off")
        .attr("maxlength", "2000")
        .attr("aria-describedby", "code-error");
    let row = el("div.row")
        .child(&el("label").child(&el("span.note").text(code())).child(&input))
        .child(&el("button.primary").text(join()));
    section(join_title()).child(&el("form").child(&row).child(&error).on("submit", move |event| {
        event.prevent_default();
        ask(&error, enter(cx, input.value()));
    }))
}

async fn enter(cx: Context, typed: String) -> Result<(), String> {
    let code = typed_code(&typed).map_err(|cause| match cause {
        NotACode::Empty => code_missing().into(),
        NotACode::NotDigits => code_not_digits().into(),
        NotACode::Length(digits) => count(code_length(), &[digits as u64]),
    })?;
    let room = Audience::new(&cx.client, Rc::new(Fetch), &keyring(cx), &code).look().await;
    room.map_err(|failure| refusal::words(&failure))?.ok_or_else(|| fill(no_such_room(), &[&code]))?;
    cx.go(&route::to(&["room", &code]));
    Ok(())
}

fn ways_back(cx: Context) -> Option<El> {
    let (keyring, links) = (keyring(cx), el("div.menu"));
    let codes = Some(keyring.rooms()).filter(|codes| !codes.is_empty())?;
    for code in codes.iter().take(RECENT_ROOMS) {
        let (words, address) = match keyring.host_token(code) {
            Some(_) => (back_as_host(), route::to(&["room", code, "screen"])),
            None => (back_as_player(), route::to(&["room", code])),
        };
        links.add(&widgets::labelled("a", icons::NEXT, &fill(words, &[code])).attr("href", &address));
    }
    Some(section(your_rooms()).child(&links))
}

fn hosting(cx: Context, is_for_administrator: bool) -> El {
    let secret = keyring(cx).admin_secret().filter(|_| is_for_administrator);
    if is_for_administrator && secret.is_none() {
        return section(host_title()).child(&el("p").text(only_administrator()));
    }
    let error = el("p.error").attr("role", "alert");
    let (section, button) = (section(host_title()).child(&el("p").text(about_hosting())), el("button.chip"));
    let section = section.child(&button).child(&error);
    button.text(open_room()).on_click(move || ask(&error, host_new_room(cx, secret.clone())));
    section
}

async fn host_new_room(cx: Context, secret: Option<String>) -> Result<(), String> {
    let opened = Host::open_room(&cx.client, Rc::new(Fetch), &keyring(cx), secret).await;
    let host = opened.map_err(|failure| match failure {
        Failure::SignedOut => only_administrator().into(),
        Failure::Refused(code) if code == "limit_reached" => no_more_rooms().into(),
        _ => refusal::words(&failure),
    })?;
    cx.go(&route::to(&["room", host.code(), "screen"]));
    Ok(())
}
