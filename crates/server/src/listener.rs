//! Opens the port, in the same way on every system.

use std::io;
use std::net::{SocketAddr, TcpListener};

use socket2::{Domain, Socket, Type};

/// A whole school may open the page at the ring of one bell.
const BACKLOG: i32 = 4096;

/// Listens on an address. `[::]` takes IPv4 too.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        // Windows has this on by default. A system that cannot turn it off still serves IPv6.
        let _ = socket.set_only_v6(false);
    }
    // A restart need not wait for old connections to fade. On Windows it never does, and this would share a busy port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    // Windows heeds only the first `listen`, and allows more than 200 only as `SOMAXCONN_HINT`, which is the negative.
    socket.listen(if cfg!(windows) { -BACKLOG } else { BACKLOG })?;
    Ok(socket.into())
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn every_ipv6_address_includes_ipv4() {
        if TcpListener::bind("[::]:0").is_err() {
            return eprintln!("skipped: this computer has no IPv6");
        }
        let listener = listen("[::]:0".parse().unwrap()).unwrap();
        let client = TcpStream::connect(("127.0.0.1", listener.local_addr().unwrap().port())).unwrap();
        assert_eq!(listener.accept().unwrap().1.ip().to_canonical(), client.local_addr().unwrap().ip());
    }

    #[test]
    fn a_port_is_busy_while_it_is_listened_on_and_free_at_once_afterwards() {
        let listener = listen("127.0.0.1:0".parse().unwrap()).unwrap();
        let address = listener.local_addr().unwrap();
        assert_eq!(listen(address).unwrap_err().kind(), io::ErrorKind::AddrInUse);
        let mut client = TcpStream::connect(address).unwrap();
        drop(listener.accept().unwrap());
        assert_eq!(client.read(&mut [0]).unwrap(), 0);
        drop((client, listener));
        listen(address).unwrap();
    }
}
