//! Where phones reach this server, for a page that was opened as `127.0.0.1` and has to show an address to a class.

use std::net::IpAddr;

use axum::Json;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use serde::Serialize;
use utoipa::ToSchema;

use super::Shared;

/// Asked each time, since a laptop may join its network after the server has started.
pub type FindAddress = Box<dyn Fn() -> Option<String> + Send + Sync>;

#[derive(Serialize, ToSchema)]
pub struct Address {
    #[schema(required, example = "http://192.168.1.5:2048/")]
    url: Option<String>,
}

/// Get the address for phones
///
/// It is null if the server listens only on loopback, and for a request that was not addressed to loopback.
#[utoipa::path(get, path = "/address", responses((status = 200, description = "The address", body = Address)))]
pub async fn address(State(api): State<Shared>, headers: HeaderMap) -> Json<Address> {
    // A proxy on this computer names loopback too, for visitors who have no use for its address on the network.
    let is_forwarded = ["x-forwarded-for", "forwarded"].iter().any(|name| headers.contains_key(*name));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    if is_forwarded || !host.is_some_and(is_loopback) {
        return Json(Address { url: None });
    }
    Json(Address { url: tokio::task::spawn_blocking(move || (api.find_address)()).await.ok().flatten() })
}

fn is_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
    name == "localhost" || name.ends_with(".localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn loopback_has_several_names() {
        for host in ["localhost", "LocalHost:2048", "gezi.localhost", "127.0.0.1:80", "127.8.0.1", "[::1]:2048"] {
            assert!(is_loopback(host), "{host}");
        }
        for host in ["", "192.168.1.5:2048", "localhost.example.org", "127.0.0.1.example.org", "[fd00::5]", "a b"] {
            assert!(!is_loopback(host), "{host}");
        }
    }
}
