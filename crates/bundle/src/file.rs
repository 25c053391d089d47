//! One file of the site: its digest, its packed forms, and when a browser fetches it.

use std::io::Write;
use std::path::Path;

use crate::site::{ASSETS, PART, SERVICE_WORKER, WEIGHTS};

pub(crate) const HASH_DIGITS: usize = 12;

#[derive(Debug, PartialEq)]
pub struct File {
    /// Relative to the site's root, with `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// A short digest of the content (FNV-1a). It tells versions apart; it is no defence against forgery.
    pub fn hash(&self) -> String {
        let hash = self
            .bytes
            .iter()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        format!("{:0HASH_DIGITS$x}", (hash ^ (hash << 32)) >> (64 - 4 * HASH_DIGITS))
    }

    /// Whether the name changes with the content, so that a browser may keep the file for ever.
    pub fn is_named_by_content(&self) -> bool {
        self.path.contains(&format!(".{}.", self.hash()))
    }

    /// Whether a board is playable without this file.
    pub fn is_fetched_later(&self) -> bool {
        let is_asset = |start: &&str| self.path.starts_with(&format!("{ASSETS}/{start}"));
        self.path == SERVICE_WORKER || self.is_weights() || [PART, "worker.", "icon-", "later."].iter().any(is_asset)
    }

    pub(crate) fn is_weights(&self) -> bool {
        Path::new(&self.path).extension() == Path::new(WEIGHTS).extension()
    }

    pub fn brotli(&self) -> Vec<u8> {
        let mut encoder =
            brotli::CompressorWriter::new(Vec::new(), 1 << 16, if self.is_weights() { 0 } else { 11 }, 22);
        encoder.write_all(&self.bytes).expect("writing to memory succeeds");
        encoder.into_inner()
    }

    pub fn gzip(&self) -> Vec<u8> {
        let level = if self.is_weights() { flate2::Compression::none() } else { flate2::Compression::best() };
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
        encoder.write_all(&self.bytes).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
    }
}
