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
    let on_default_route = getifs::best_local_addrs().unwrap_or_default();
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let adapters = interfaces.iter().filter(|each| !each.is_loopback() && !each.is_link_local()).map(|each| Adapter {
        address: each.ip(),
        is_up: each.is_oper_up(),
        has_default_route: on_default_route.iter().any(|network| network.addr() == each.ip()),
    });
    likeliest_first(adapters.collect())
}

struct Adapter {
    address: IpAddr,
    is_up: bool,
    has_default_route: bool,
}

fn likeliest_first(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.retain(|adapter| adapter.is_up);
    adapters.sort_by_key(|adapter| match adapter.address {
        IpAddr::V4(v4) => match v4.octets() {
            // Proxies that take over the default route give themselves addresses in 198.18.0.0/15.
            [198, 18 | 19, ..] => 6,
            _ if adapter.has_default_route => 0,
            [192, 168, ..] => 1,
            [10, ..] => 2,
            // Containers' bridges are mostly in 172.16.0.0/12.
            _ => 3,
        },
        IpAddr::V6(_) if adapter.has_default_route => 4,
        IpAddr::V6(_) => 5,
    });
    adapters.iter().map(|adapter| adapter.address).collect()
}

/// Where phones reach a server that listens on `address`.
pub fn phone_urls(address: SocketAddr, networks: &[IpAddr]) -> Vec<String> {
    let reachable = if address.ip().is_unspecified() { networks } else { &[address.ip()] };
    let usable = reachable.iter().filter(|ip| !ip.is_loopback() && (ip.is_ipv4() || address.is_ipv6()));
    usable.map(|&ip| local_url(SocketAddr::new(ip, address.port()))).collect()
}

pub fn text(address: SocketAddr, networks: &[IpAddr]) -> String {
    let port = address.port();
    let mut text = format!("Gezi is at {}\n", local_url(address));
    if address.ip().is_loopback() {
        return text
            + &format!("To play on a phone on the same network, start it with: gezi serve --listen 0.0.0.0:{port}\n");
    }
    let urls = phone_urls(address, networks);
    if let Some(code) = urls.first().and_then(|url| QrCode::new(url).ok()) {
        // Drawn for light text on a dark terminal.
        let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        text += &format!("From a phone on the same network: {}\n{picture}\n", urls.join(" or "));
    } else {
        text += "This computer is on no network that phones can use. Join the same Wi-Fi as they do.\n";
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

    /// Each adapter is an address, and perhaps `down` or `default`.
    fn order(adapters: &[&str]) -> Vec<String> {
        let adapter = |text: &&str| Adapter {
            address: text.split(' ').next().unwrap().parse().unwrap(),
            is_up: !text.ends_with("down"),
            has_default_route: text.ends_with("default"),
        };
        likeliest_first(adapters.iter().map(adapter).collect()).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_default_route_comes_first_and_an_adapter_that_is_down_not_at_all() {
        assert_eq!(order(&["192.168.56.1 down", "10.0.0.7 default"]), ["10.0.0.7"]);
        assert_eq!(order(&["192.168.56.1", "172.20.0.7 default"]), ["172.20.0.7", "192.168.56.1"]);
    }

    #[test]
    fn without_a_default_route_that_a_phone_shares_a_home_network_comes_first() {
        assert_eq!(order(&["fd00::5 default", "172.17.0.1", "192.168.1.5"]), ["192.168.1.5", "172.17.0.1", "fd00::5"]);
        assert_eq!(order(&["198.18.0.1 default", "192.168.1.5"]), ["192.168.1.5", "198.18.0.1"]);
    }

    #[test]
    fn phones_get_no_address_that_they_cannot_open() {
        assert!(phone_urls("127.0.0.1:80".parse().unwrap(), &["192.168.1.5".parse().unwrap()]).is_empty());
        assert!(text("0.0.0.0:80".parse().unwrap(), &[]).contains("on no network"));
    }

    #[test]
    fn on_one_network_it_names_that_one() {
        assert!(greet("10.0.0.7:80").contains("network: http://10.0.0.7:80/\n█"));
    }
}
