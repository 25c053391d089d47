//! Answers requests for the site's files, from memory.

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::encoding::Encoding;

/// A file of the site, in each form that is sent.
#[derive(Debug)]
pub struct SiteFile {
    /// Relative to the site's root, such as `index.html`.
    pub path: &'static str,
    /// A digest of `plain`, in letters and digits.
    pub hash: &'static str,
    /// Whether other content would have another path, so that a browser may keep this for ever.
    pub immutable: bool,
    pub plain: &'static [u8],
    pub brotli: &'static [u8],
    pub gzip: &'static [u8],
}

pub(crate) fn respond(site: &[SiteFile], request: &Request) -> Response {
    let path = match request.uri().path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let Some(file) = site.iter().find(|file| file.path == path) else {
        return (StatusCode::NOT_FOUND, "Not found. The games are at /\n").into_response();
    };
    let encoding = Encoding::preferred(&list_header(request, header::ACCEPT_ENCODING));
    let etag = format!("\"{}-{}\"", file.hash, encoding.name());
    let unchanged = list_header(request, header::IF_NONE_MATCH)
        .iter()
        .any(|&tag| tag == "*" || tag.trim_start_matches("W/") == etag);
    let caching = [
        (header::ETAG, etag.as_str()),
        (header::CACHE_CONTROL, if file.immutable { "public, max-age=31536000, immutable" } else { "no-cache" }),
        (header::VARY, "Accept-Encoding"),
    ];
    if unchanged {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let content = [(header::CONTENT_TYPE, media_type(path)), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let coding = (encoding != Encoding::Identity).then(|| [(header::CONTENT_ENCODING, encoding.name())]);
    let bytes = match encoding {
        Encoding::Brotli => file.brotli,
        Encoding::Gzip => file.gzip,
        Encoding::Identity => file.plain,
    };
    (caching, content, coding, Body::from(bytes)).into_response()
}

fn list_header(request: &Request, name: HeaderName) -> Vec<&str> {
    let lines = request.headers().get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim).collect()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
