//! Files from the server that need a token, and so cannot be plain links.

use super::http::{options, read, start};
use crate::browser::{console, files};
use gezi_client::platform::{Http, Request, Response, Task};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Saves the answer under this name, and answers 204 in its place. A large file may take any time.
pub struct SaveAs(pub String);

impl Http for SaveAs {
    fn send(&self, request: Request) -> Task<Result<Response, String>> {
        let name = self.0.clone();
        Box::pin(async move { download(request, &name).await.map_err(|thrown| console::cause(&thrown)) })
    }
}

async fn download(Request { method, path, token, body }: Request, name: &str) -> Result<Response, JsValue> {
    let options = options(method, token.as_deref(), body.as_deref())?;
    let response: web_sys::Response = JsFuture::from(start(&path, &options)).await?.unchecked_into();
    // A network's login page may answer 200 too.
    if response.status() != 200 || response.headers().get("Content-Disposition")?.is_none() {
        return read(response).await;
    }
    files::save_blob(name, &JsFuture::from(response.blob()?).await?.unchecked_into());
    Ok(Response { status: 204, body: String::new(), retry_after: 0 })
}
