//! Ports for programs that have to be told where to listen.

use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering};

/// Below the ports that systems hand out themselves, one of which another test could be given before the program has started.
const PORTS: std::ops::Range<u32> = 20_000..30_000;

/// One that is free, and that this process has not named before.
pub fn spare_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let nth = |tried: u32| std::process::id().wrapping_mul(1009).wrapping_add(tried) % PORTS.len() as u32;
    let mut ports = PORTS.map(|_| (PORTS.start + nth(TRIED.fetch_add(1, Ordering::Relaxed))) as u16);
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).expect("a free port")
}
