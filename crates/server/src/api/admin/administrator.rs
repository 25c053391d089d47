//! Who the administrator is.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;

use crate::api::Shared;
use crate::api::extract::bearer;
use crate::api::problem::{Answer, Code, Problem};
use crate::secret;
use crate::store::links;

/// Proof that the request came with the secret of a valid link. Where it came from counts for nothing, since a proxy's
/// requests come from this computer too.
pub struct Administrator(());

/// Any other token counts as none.
impl OptionalFromRequestParts<Shared> for Administrator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Option<Self>> {
        let Some(hash) = bearer(&parts.headers).map(secret::hash) else { return Ok(None) };
        Ok(api.pool.read(move |sql| links::is_valid(sql, &hash)).await?.then_some(Administrator(())))
    }
}

impl FromRequestParts<Shared> for Administrator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let found = <Self as OptionalFromRequestParts<_>>::from_request_parts(parts, api).await?;
        found.ok_or_else(|| match bearer(&parts.headers) {
            None => Code::NoToken.because("Send the secret from `gezi admin link`, as `Authorization: Bearer SECRET`."),
            Some(_) => Code::BadToken.because("This is no administrator's secret, or it was revoked."),
        })
    }
}
