//! How much one address may ask for. This is the only state that an instance has of its own, and nothing else depends on it.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::problem::{Answer, Problem};

/// The address that a request counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

#[derive(Clone, Copy)]
pub enum Cost {
    Request,
    /// A new player or a sign-in.
    Join,
    /// So many actions to replay, or bytes to read.
    Work(usize),
}

/// Work is counted in units of so many actions or bytes.
const WORK_UNIT: usize = 1000;

pub struct Limits {
    /// In the order of [`Cost`]. `None` if limits are off.
    limiters: Option<[DefaultKeyedRateLimiter<Client>; 3]>,
    proxies: Vec<IpNet>,
}

impl Limits {
    /// At the default of 300 requests a second: 3,000 at once; a join a second and 600 at once; and 300,000 actions or
    /// bytes a second and 30 million at once.
    pub fn new(requests_a_second: u32, proxies: Vec<IpNet>) -> Self {
        let limiter = |a_second: f64, burst: f64| {
            let quota = Quota::with_period(Duration::from_secs_f64(1.0 / a_second).max(Duration::from_nanos(1)))?;
            Some(RateLimiter::keyed(quota.allow_burst(NonZeroU32::new(burst as u32)?)))
        };
        let rate = Some(f64::from(requests_a_second)).filter(|&rate| rate > 0.0);
        // However low the rate, the longest record fits into the burst of work.
        let limiters = rate.and_then(|rate| {
            Some([
                limiter(rate, rate * 10.0)?,
                limiter(rate / 300.0, rate * 2.0)?,
                limiter(rate, rate.max(50.0) * 100.0)?,
            ])
        });
        Limits { limiters, proxies }
    }

    /// `X-Forwarded-For` is read from the right, for as long as a trusted proxy wrote it.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        let lines = headers.get_all("x-forwarded-for").iter().rev().map(|line| line.to_str().unwrap_or(""));
        let mut address = peer.to_canonical();
        for hop in lines.flat_map(|line| line.rsplit(',')).map(str::trim) {
            let forwarded = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()));
            match forwarded {
                Ok(next) if self.proxies.iter().any(|proxy| proxy.contains(&address)) => address = next.to_canonical(),
                _ => break,
            }
        }
        // One subscriber has a whole /64.
        Client(match address {
            IpAddr::V6(address) => IpAddr::V6((u128::from(address) >> 64 << 64).into()),
            v4 => v4,
        })
    }

    pub fn charge(&self, client: Client, cost: Cost) -> Answer<()> {
        let Some([requests, joins, work]) = &self.limiters else { return Ok(()) };
        let (limiter, units, what) = match cost {
            Cost::Request => (requests, 1, "requests"),
            Cost::Join => (joins, 1, "new players and sign-ins"),
            Cost::Work(amount) => (work, amount / WORK_UNIT, "long records and synced items"),
        };
        match NonZeroU32::new(units as u32).map(|units| limiter.check_key_n(&client, units)) {
            Some(Ok(Err(until))) => Err(Problem::rate_limited(what, until.wait_time_from(limiter.clock().now()))),
            _ => Ok(()),
        }
    }

    /// Forgets the addresses that have been quiet.
    pub fn tidy(&self) {
        for limiter in self.limiters.iter().flatten() {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_forward_counts() {
        let limits = Limits::new(1, vec!["10.0.0.0/8".parse().unwrap()]);
        for (peer, forwarded, client) in [
            ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
            ("::ffff:10.0.0.1", "198.51.100.1:4711, 10.2.2.2", "198.51.100.1"),
            ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            assert_eq!(limits.client(peer.parse().unwrap(), &headers), Client(client.parse().unwrap()));
        }
    }
}
