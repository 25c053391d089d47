//! What `gezi serve` prints: where the games are, on this computer and from a phone.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// An address that a browser on this computer can open, which `0.0.0.0` is not.
pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}/")
}

/// This computer's addresses on its networks, the likeliest for a phone first.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<_> = interfaces
        .iter()
        .filter(|each| !each.is_loopback() && !each.is_link_local())
        .map(if_addrs::Interface::ip)
        .collect();
    addresses.sort_by_key(|address| match address {
        IpAddr::V4(v4) => match v4.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            // Containers' bridges are mostly in 172.16.0.0/12.
            _ => 2,
        },
        IpAddr::V6(_) => 3,
    });
    addresses
}

pub fn text(address: SocketAddr, networks: &[IpAddr]) -> String {
    let port = address.port();
    let mut text = format!("Gezi is at {}\n", local_url(address));
    if address.ip().is_loopback() {
        return text
            + &format!("To play on a phone on the same network, start it with: gezi serve --listen 0.0.0.0:{port}\n");
    }
    let reachable = if address.ip().is_unspecified() { networks } else { &[address.ip()] };
    let urls: Vec<_> = reachable
        .iter()
        .filter(|ip| ip.is_ipv4() || address.is_ipv6())
        .map(|&ip| local_url(SocketAddr::new(ip, port)))
        .collect();
    if let Some(code) = urls.first().and_then(|url| QrCode::new(url).ok()) {
        // Drawn for light text on a dark terminal.
        let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        text += &format!("From a phone on the same network: {}\n{picture}\n", urls.join(" or "));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greet(address: &str) -> String {
        text(address.parse().unwrap(), &["192.168.1.5".parse().unwrap(), "fd00::5".parse().unwrap()])
    }

    #[test]
    fn on_every_network_it_names_addresses_that_open() {
        let text = greet("0.0.0.0:80");
        assert!(
            text.starts_with(
                "Gezi is at http://127.0.0.1:80/\nFrom a phone on the same network: http://192.168.1.5:80/\n█"
            ),
            "{text}"
        );
        assert!(greet("[::]:80").contains("http://192.168.1.5:80/ or http://[fd00::5]:80/\n"));
    }

    #[test]
    fn on_one_network_it_names_that_one() {
        assert!(greet("10.0.0.7:80").contains("network: http://10.0.0.7:80/\n█"));
    }
}
