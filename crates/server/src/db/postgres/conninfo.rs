//! libpq's two ways to write an address: `postgres://user@host/name?key=value` and `key=value key='a value'`.
//!
//! The driver's own reader refuses libpq's TLS keys, and does not tell which keys were left out.
//! No error quotes a value, since it may be part of a password.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use crate::db::{DatabaseError, Result};

pub type Keys = BTreeMap<&'static str, String>;

/// Each key that Gezi follows, with the variable that stands in for it, if any.
const KEYS: [(&str, &str); 29] = [
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("client_encoding", ""),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("fallback_application_name", ""),
    ("gssencmode", "PGGSSENCMODE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("keepalives", ""),
    ("keepalives_count", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    ("keepalives_retries", ""),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("sslcert", "PGSSLCERT"),
    ("sslcompression", ""),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslsni", "PGSSLSNI"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("tcp_user_timeout", ""),
    ("user", "PGUSER"),
];

/// Whether this is meant as an address, even a wrong one, and not as a file's name.
pub fn is_address(text: &str) -> bool {
    let is_key = |word: &str| KEYS.iter().map(|key| key.0).chain(["service"]).any(|key| key.eq_ignore_ascii_case(word));
    let mut before_equals = text.rsplit('=').skip(1).filter_map(|part| part.trim_end().rsplit([' ', '\t', ';']).next());
    after_scheme(text).is_some() || !text.starts_with(['/', '.']) && before_equals.any(is_key)
}

fn after_scheme(text: &str) -> Option<&str> {
    text.strip_prefix("postgres://").or_else(|| text.strip_prefix("postgresql://"))
}

/// The keys that have a value, from the address or else from their variables.
pub fn read(text: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Keys> {
    let mut keys = Keys::new();
    let mut after_password = false;
    for (name, value) in after_scheme(text).map_or_else(|| read_pairs(text), read_url)? {
        let Some(&(key, _)) = KEYS.iter().find(|(key, _)| *key == name) else {
            let name = if after_password { "after the password".into() } else { format!("{name:?}") };
            return Err(DatabaseError(format!("the address's key {name} is not one that Gezi supports")));
        };
        after_password = key == "password" && after_scheme(text).is_none();
        keys.insert(key, value);
    }
    for (key, name) in KEYS.into_iter().filter(|(_, name)| !name.is_empty()) {
        keys.entry(key).or_insert_with(|| variable(name).unwrap_or_default());
    }
    keys.retain(|_, value| !value.is_empty());
    Ok(keys)
}

fn read_pairs(text: &str) -> Result<Vec<(String, String)>> {
    let (mut pairs, mut rest) = (Vec::new(), text.trim_ascii_start());
    while !rest.is_empty() {
        let wrong = |what| DatabaseError(format!("part {} of the address {what}", pairs.len() + 1));
        let pair = rest.split_once('=').map(|(key, after)| (key.trim_ascii_end(), after.trim_ascii_start()));
        let (key, after) = pair
            .filter(|(key, _)| !key.contains(char::is_whitespace))
            .ok_or_else(|| wrong("is not key=value. Put a value with spaces in 'quotes'"))?;
        let quoted = after.starts_with('\'');
        let (mut value, mut characters) = (String::new(), after[quoted.into()..].chars());
        loop {
            match characters.next() {
                None if quoted => return Err(wrong("lacks its closing quote")),
                None => break,
                Some('\\') => value.extend(characters.next()),
                Some('\'') if quoted => break,
                Some(space) if !quoted && space.is_ascii_whitespace() => break,
                Some(other) => value.push(other),
            }
        }
        pairs.push((key.into(), value));
        rest = characters.as_str().trim_ascii_start();
    }
    Ok(pairs)
}

fn read_url(text: &str) -> Result<Vec<(String, String)>> {
    let has_ports = |hosts| split_hosts(hosts).1.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let (credentials, rest) = match text.split_once('@') {
        // libpq takes no bare slash in a password, but Gezi 0.1.0 did.
        Some((front, rest)) if !front.contains('/') || !front.split(['/', '?']).next().is_some_and(has_ports) => {
            (front, rest)
        }
        _ => ("", text),
    };
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (hosts, dbname) = rest.split_once('/').unwrap_or((rest, ""));
    let (hosts, ports) = split_hosts(hosts);
    let mut pairs =
        vec![("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", dbname)];
    pairs.retain(|(_, value)| !value.is_empty());
    for pair in query.split_terminator('&') {
        let pair = pair.split_once('=').ok_or(DatabaseError("after its `?`, an address takes key=value".into()))?;
        pairs.push(if pair == ("ssl", "true") { ("sslmode", "require") } else { pair });
    }
    let decode = |text| match percent_decode_str(text).decode_utf8() {
        Ok(text) => Ok(text.into_owned()),
        Err(_) => Err(DatabaseError("the address has a %-escape that is not UTF-8".into())),
    };
    pairs.into_iter().map(|(key, value)| Ok((decode(key)?, decode(value)?))).collect()
}

/// `a:1,[::1]` gives `a,::1` and `1,`.
fn split_hosts(list: &str) -> (String, String) {
    let (hosts, ports): (Vec<_>, Vec<_>) = list
        .split(',')
        .map(|entry| match entry.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((host, port)) => (host, port.strip_prefix(':').unwrap_or(port)),
            None => entry.split_once(':').unwrap_or((entry, "")),
        })
        .unzip();
    (hosts.join(","), ports.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_give_their_keys() {
        for (text, keys) in [
            (
                "postgres://a:p%40w@h:1/d?sslmode=verify-ca",
                "dbname=d|host=h|password=p@w|port=1|sslmode=verify-ca|user=a",
            ),
            ("postgresql://[::1]:2,b/d", "dbname=d|host=::1,b|port=2,|user=env"),
            ("postgres://h/d?user=a@b&host=%2Frun&ssl=true", "dbname=d|host=/run|sslmode=require|user=a@b"),
            ("postgres://a:p/w@h", "host=h|password=p/w|user=a"),
            (r" host = h password='a \'b\' ://' dbname=c\ d user=''", "dbname=c d|host=h|password=a 'b' ://"),
        ] {
            let read = read(text, |name| (name == "PGUSER").then(|| "env".into())).unwrap();
            assert_eq!(read.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("|"), keys);
            assert!(is_address(text));
        }
    }

    #[test]
    fn a_wrong_address_is_no_file_and_keeps_its_password() {
        for (text, cause) in [
            ("hots=h password=sesame", "\"hots\""),
            ("Host=h;Password=sesame", "\"Host\""),
            ("service=school", "\"service\""),
            ("host=h password=open sesame", "part 3"),
            ("host=h password=open sesame=1", "after the password"),
            ("host=h password='sesame", "closing quote"),
            ("postgres://h?sesame", "key=value"),
        ] {
            let error = read(text, |_| None).unwrap_err().to_string();
            assert!(is_address(text) && error.contains(cause) && !error.contains("sesame"), "{text}: {error}");
        }
        assert!(
            !["scores.db", "year=2027.db", "./host=h", "/data/my user=ann/gezi.db", "host"].into_iter().any(is_address)
        );
    }
}
