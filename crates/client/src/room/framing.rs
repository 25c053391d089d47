//! Cuts a stream of server-sent events, which arrives in any pieces, into the events' data.

/// Far more than a room of 200 players with its boards.
const MAX_EVENT_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub(super) struct TooLong;

#[derive(Default)]
pub(super) struct Framing {
    line: Vec<u8>,
    data: Vec<u8>,
}

impl Framing {
    /// The data of the last event that this piece completes. Each event is a whole room, so earlier ones are out of date.
    pub fn latest(&mut self, piece: &[u8]) -> Result<Option<String>, TooLong> {
        let mut latest = None;
        for part in piece.split_inclusive(|&byte| byte == b'\n') {
            if self.line.len() + self.data.len() + part.len() > MAX_EVENT_BYTES {
                return Err(TooLong);
            }
            self.line.extend(part);
            if !part.ends_with(b"\n") {
                break;
            }
            match std::mem::take(&mut self.line).trim_ascii_end() {
                [] if !self.data.is_empty() => latest = String::from_utf8(std::mem::take(&mut self.data)).ok(),
                line => self.data.extend(line.strip_prefix(b"data:").unwrap_or_default()),
            }
        }
        Ok(latest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_come_whole_wherever_the_stream_is_cut() {
        let stream =
            ":hello\n\nretry: 5\ndata:\"小明\"\n\n:\n\nevent: room\r\ndata:[1,\r\ndata:2]\r\n\r\ndata:half".as_bytes();
        for size in 1..20 {
            let mut framing = Framing::default();
            let events: Vec<_> = stream.chunks(size).filter_map(|piece| framing.latest(piece).unwrap()).collect();
            assert_eq!(events, ["\"小明\"", "[1,2]"], "{size}");
        }
        assert_eq!(Framing::default().latest(stream), Ok(Some("[1,2]".into())));
    }

    #[test]
    fn an_event_without_end_is_refused() {
        let (mut framing, line) = (Framing::default(), ["data:", &"x".repeat(MAX_EVENT_BYTES / 2), "\n"].concat());
        assert_eq!([(); 2].map(|_| framing.latest(line.as_bytes())), [Ok(None), Err(TooLong)]);
    }
}
