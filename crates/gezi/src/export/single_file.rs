//! The site as one HTML file, in which each address of an asset is the asset itself.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gezi_server::{SiteFile, digest};

use crate::outcome::Failure;
use crate::own_file;
use crate::site::{self, INDEX, Site};

/// The file's last line, with a digest of what comes before it, tells an untouched export from any other file.
const SEAL: &str = "<!-- gezi export ";

pub fn write(path: &Path, site: &Site) -> Result<(), Failure> {
    own_file::write(path, sealed(&page(site)).as_bytes(), is_sealed)
}

fn page(site: &Site) -> String {
    // Without a manifest the page does not look for a service worker.
    let template = site::built_text(INDEX);
    let kept = template.split_inclusive('\n').filter(|line| !line.contains("rel=\"manifest\""));
    let mut page = kept.collect::<String>().replace(" rel=\"preload\"", "");
    for file in site.assets() {
        page = page.replace(file.path, &data_address(file));
    }
    site.entry_page(&page, data_address)
}

fn data_address(file: &SiteFile) -> String {
    format!("data:{};base64,{}", file.media_type().replace(' ', ""), STANDARD.encode(file.plain))
}

fn sealed(page: &str) -> String {
    format!("{page}{SEAL}{} -->\n", digest(page.as_bytes()))
}

fn is_sealed(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.rsplit_once(SEAL).is_some_and(|(page, _)| sealed(page) == text))
}
