//! Content negotiation: which stored form of a file to send.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Brotli,
    Gzip,
    Identity,
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Brotli => "br",
            Self::Gzip => "gzip",
            Self::Identity => "identity",
        }
    }

    /// The form that the items of `Accept-Encoding` weigh highest; of equals, the smallest.
    pub(crate) fn preferred(accepted: &[&str]) -> Self {
        let mut best = (Self::Identity, 0.0);
        for encoding in [Self::Brotli, Self::Gzip, Self::Identity] {
            let weight = weight_of(encoding.name(), accepted).or_else(|| weight_of("*", accepted)).unwrap_or(0.0);
            if weight > best.1 {
                best = (encoding, weight);
            }
        }
        best.0
    }
}

fn weight_of(wanted: &str, accepted: &[&str]) -> Option<f32> {
    accepted.iter().find_map(|item| {
        let (name, parameter) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight = || parameter.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok()).unwrap_or(0.0);
        name.trim().eq_ignore_ascii_case(wanted).then(weight)
    })
}

#[cfg(test)]
mod tests {
    use super::Encoding::{self, Brotli, Gzip, Identity};

    #[test]
    fn the_weights_decide_and_then_the_size() {
        for (header, expected) in [
            ("", Identity),
            ("gzip, deflate, br, zstd", Brotli),
            ("gzip, deflate", Gzip),
            ("GZIP", Gzip),
            ("br;q=0, gzip", Gzip),
            ("br; q=0.5, gzip;q=0.8", Gzip),
            ("gzip;q=0.1, identity", Identity),
            ("*", Brotli),
            ("br;q=0, *", Gzip),
            ("br;q=much", Identity),
            ("zebra", Identity),
        ] {
            assert_eq!(Encoding::preferred(&header.split(',').collect::<Vec<_>>()), expected, "{header}");
        }
    }
}
