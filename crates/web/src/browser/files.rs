//! Files in and out of the page.

use super::element::{El, el};
use super::{spawn, time};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, Url};

/// A browser may ask where to save before it reads the file.
const DOWNLOAD_WINDOW_MS: u32 = 120_000;

/// WeChat, and any other app's Android WebView, drops a download of the page's own making without a word.
pub fn can_be_saved() -> bool {
    let agent = super::window().navigator().user_agent().unwrap_or_default();
    !["MicroMessenger", "; wv)"].iter().any(|app| agent.contains(app))
}

/// Offers a text as a download.
pub fn save(name: &str, text: &str) {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).iter().for_each(|blob| save_blob(name, blob));
}

pub fn save_blob(name: &str, blob: &Blob) {
    let Ok(url) = Url::create_object_url_with_blob(blob) else { return };
    el("a").attr("href", &url).attr("download", name).click();
    spawn(async move {
        time::sleep(DOWNLOAD_WINDOW_MS).await;
        let _ = Url::revoke_object_url(&url);
    });
}

/// Makes `button` ask for a file, or for several if the second element is `multiple`. Add both to the page in its place.
/// `chosen` gets at least one.
pub fn chooser(button: El, chosen: impl Fn(Vec<File>) + 'static) -> [El; 2] {
    let input = el("input").attr("type", "file").attr("hidden", "");
    let (opened, changed) = (input.clone(), input.clone());
    let input = input.on("change", move |_| {
        let files = changed.input().files().map(|list| listed(&Array::from(&list))).unwrap_or_default();
        // So that choosing the same file again is a change too.
        changed.input().set_value("");
        if !files.is_empty() {
            chosen(files);
        }
    });
    [button.on_click(move || opened.click()), input]
}

pub fn listed(files: &Array) -> Vec<File> {
    (0..files.length()).map(|index| files.get(index).unchecked_into()).collect()
}

pub enum ReadError {
    TooLarge,
    Unreadable,
}

pub async fn read(file: &File, max_bytes: usize) -> Result<Uint8Array, ReadError> {
    if file.size() > max_bytes as f64 {
        return Err(ReadError::TooLarge);
    }
    JsFuture::from(file.array_buffer()).await.map(|buffer| Uint8Array::new(&buffer)).map_err(|_| ReadError::Unreadable)
}
