//! What the OpenAPI document says of all routes alike.

use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Header, Object, Ref, RefOr, Response, Type};

use super::problem::{MEDIA_TYPE, Problem};

#[derive(OpenApi)]
#[openapi(
    info(title = "Gezi", description = "Replay-verified leaderboards, sync and live rooms for 2048, Snake and Sokoban."),
    servers((url = "/")),
    components(schemas(Problem))
)]
pub struct Outline;

/// Adds the refusals that come from reading a request, and gives every refusal its body.
pub fn complete(document: &mut utoipa::openapi::OpenApi) {
    for name in ["token", "admin"] {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        document.components.get_or_insert_default().add_security_scheme(name, bearer);
    }
    let routes = document.paths.paths.values_mut();
    for operation in routes
        .flat_map(|route| [&mut route.get, &mut route.post, &mut route.put, &mut route.patch, &mut route.delete])
        .flatten()
    {
        let (has_body, has_parameters) = (operation.request_body.is_some(), operation.parameters.is_some());
        let refusals = [
            ("400", "bad_request", has_body || has_parameters),
            ("401", "no_token, bad_token", operation.security.is_some()),
            ("408", "too_slow", has_body),
            ("413", "too_large", has_body),
            ("429", "rate_limited", true),
            ("503", "unavailable", true),
        ];
        let responses = &mut operation.responses.responses;
        responses.extend(
            refusals
                .iter()
                .filter(|refusal| refusal.2)
                .map(|(status, codes, _)| (status.to_string(), Response::new(*codes).into())),
        );
        for (status, response) in responses.iter_mut().filter(|(status, _)| !status.starts_with('2')) {
            let RefOr::T(response) = response else { continue };
            response.content.insert(MEDIA_TYPE.into(), Content::new(Some(Ref::from_schema_name("Problem"))).into());
            if ["429", "503"].contains(&status.as_str()) {
                response.headers.insert("Retry-After".into(), Header::new(Object::with_type(Type::Integer)).into());
            }
        }
    }
}
