//! Records as links: `#/open/` and the JSON, raw-deflated, in unpadded base64url.

use crate::{MAX_JSON_BYTES, Record, RecordError};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const ROUTE: &str = "#/open/";
/// Base64 adds a third, and deflate next to nothing at worst.
const MAX_PAYLOAD_BYTES: usize = MAX_JSON_BYTES / 2 * 3;

impl Record {
    /// The part of a link from the `#` on.
    pub fn to_link(&self) -> String {
        let packed = miniz_oxide::deflate::compress_to_vec(self.to_json().as_bytes(), 6);
        [ROUTE, &URL_SAFE_NO_PAD.encode(packed)].concat()
    }

    /// Reads a link: a whole address, or its part from the `#` on.
    pub fn from_link(link: &str) -> Result<Record, RecordError> {
        let fragment = link.find('#').and_then(|hash| link.get(hash..));
        let payload = fragment.and_then(|fragment| fragment.strip_prefix(ROUTE)).ok_or(RecordError::BrokenLink)?;
        if payload.len() > MAX_PAYLOAD_BYTES {
            return Err(RecordError::TooLarge);
        }
        let payload = payload.trim_ascii_end().trim_end_matches('=');
        let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| RecordError::BrokenLink)?;
        let json = decompress_to_vec_with_limit(&packed, MAX_JSON_BYTES + 1).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => RecordError::TooLarge,
            _ => RecordError::BrokenLink,
        })?;
        Record::from_json(str::from_utf8(&json).map_err(|_| RecordError::BrokenLink)?)
    }
}
