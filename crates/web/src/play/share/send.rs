//! Shows a picture with the one button that passes it on: to the system's share sheet, or else its link to the clipboard.

use super::text;
use crate::browser::canvas::Canvas;
use crate::browser::element::{El, el};
use crate::browser::{media_matches, spawn, supports, window};
use crate::ui::{copy, icons, toast, widgets};
use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, ShareData};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = File)]
    type NamedFile;
    #[wasm_bindgen(constructor, js_class = "File")]
    fn new(parts: &Array, name: &str, options: &Object) -> NamedFile;
}

pub async fn offer(picture: &Canvas, words: &str, link: &str) -> El {
    let canvas: &HtmlCanvasElement = picture.element.unchecked_ref();
    // WeChat saves an image with a `data:` address, and none with a `blob:` one.
    let image = el("img").attr("alt", words).attr("src", &canvas.to_data_url().unwrap_or_default());
    let (action, link) = (el("div.action"), String::from(link));
    match shareable(canvas, words, &link).await {
        Some(data) => {
            let (button, place) =
                (widgets::labelled("button.primary", icons::SHARE, crate::text::share()), action.clone());
            action.add(&button.attr("data-autofocus", "").on_click(move || send(&data, place.clone(), link.clone())));
        }
        None => offer_to_copy(&action, &link),
    }
    el("div.share").child(&image).child(&action)
}

/// The share sheet opens only in answer to a tap, so the file is made before there is a button.
async fn shareable(canvas: &HtmlCanvasElement, words: &str, link: &str) -> Option<ShareData> {
    let navigator = Some(window().navigator()).filter(|navigator| supports(navigator, "canShare"))?;
    let encoding = Promise::new(&mut |done, failed| {
        if canvas.to_blob(&done).is_err() {
            let _ = failed.call0(&JsValue::NULL);
        }
    });
    let png = JsFuture::from(encoding).await.ok().filter(JsValue::is_truthy)?;
    let file = NamedFile::new(&Array::of1(&png), "gezi.png", &object(&[("type", "image/png".into())]));
    let data = object(&[("files", Array::of1(&file).into()), ("text", words.into()), ("url", link.into())]);
    Some(data.unchecked_into()).filter(|data| navigator.can_share_with_data(data))
}

fn object(fields: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    fields.iter().for_each(|(name, value)| _ = Reflect::set(&object, &(*name).into(), value));
    object
}

fn send(data: &ShareData, action: El, link: String) {
    let sending = JsFuture::from(window().navigator().share_with_data(data));
    spawn(async move {
        let Err(error) = sending.await else { return };
        // The player has changed their mind, or has tapped again while the sheet was opening.
        let name = Reflect::get(&error, &"name".into()).unwrap_or_default();
        if name != "AbortError" && name != "InvalidStateError" && action.is_connected() {
            toast::warn(text::not_shared());
            offer_to_copy(&action, &link);
        }
    });
}

fn offer_to_copy(action: &El, link: &str) {
    action.clear();
    action.add(&el("p.note").text(if media_matches("(hover:hover)") {
        text::click_to_save()
    } else {
        text::hold_to_save()
    }));
    action.add(&copy::button(text::copy_link(), link));
}
