//! Tokens, codes and seeds. Secrets are random and long, so a plain hash keeps them safe in the database.

use sha2::{Digest, Sha256};

/// Crockford's digits, which leave out the letters that are misread.
const CODE_DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

pub fn token() -> String {
    hex(&random::<32>())
}

pub fn ticket_name() -> String {
    hex(&random::<16>())
}

pub fn seed() -> u64 {
    u64::from_le_bytes(random())
}

/// A room's seed for one try. Knowing some tells nothing of the others.
pub fn derived_seed(secret: &str, number: i64) -> u64 {
    let digest = Sha256::digest(format!("{secret} {number}"));
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

/// Six digits, of which the first is not 0.
pub fn room_code() -> i64 {
    100_000 + (seed() % 900_000) as i64
}

/// 100 bits, as in `7K2M-Q9XA-3FHD-W0TB-N5RC`.
pub fn recovery_code() -> String {
    code(&random::<20>(), 4)
}

/// 50 bits, as in `7K2MQ-9XA3F`. That is enough for the few minutes that it lasts.
pub fn pairing_code() -> String {
    code(&random::<10>(), 5)
}

/// A digit for each byte, in groups.
fn code(bytes: &[u8], group_digits: usize) -> String {
    let group = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(CODE_DIGITS[usize::from(byte % 32)])).collect();
    bytes.chunks(group_digits).map(group).collect::<Vec<String>>().join("-")
}

pub fn hash(text: &str) -> String {
    hex(&Sha256::digest(text))
}

/// The same however the code was typed: in either case, at full width, with or without gaps, with O for 0.
pub fn hash_of_code(typed: &str) -> String {
    let digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let plain = unicode_normalization::UnicodeNormalization::nfkc(typed).filter(char::is_ascii_alphanumeric);
    hash(&plain.map(digit).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::hash_of_code;

    #[test]
    fn a_code_may_be_typed_loosely() {
        assert_eq!(hash_of_code(" 7k2m oＬxa"), hash_of_code("7K2M-01XA"));
        assert_ne!(hash_of_code("7K2M-01XB"), hash_of_code("7K2M-01XA"));
    }
}
