//! A player's devices: pairing a new one, listing them, and signing one out.

use super::leaderboards::Leaderboards;
use crate::api::{Answer, Failure, id_in};
use crate::room::is_loopback;
use gezi_json::{Json, Object};

/// A recovery code has twenty letters and digits, so one with a few missing is still taken for what it is.
const LONGEST_PAIRING_CODE: usize = 14;
/// What a user agent says, and what a player calls it. Most agents also name those that they descend from, which come later.
const SYSTEMS: [(&str, &str); 7] = [
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("CrOS", "Chromebook"),
    ("Windows", "Windows"),
    ("Macintosh", "Mac"),
    ("Linux", "Linux"),
];
const BROWSERS: [(&str, &str); 8] = [
    ("MicroMessenger", "WeChat"),
    ("Edg", "Edge"),
    ("SamsungBrowser", "Samsung Internet"),
    ("Firefox", "Firefox"),
    ("FxiOS", "Firefox"),
    ("CriOS", "Chrome"),
    ("Chrome", "Chrome"),
    ("Safari", "Safari"),
];

/// A code that signs one device in.
pub struct Pairing {
    pub code: String,
    pub lasts_seconds: u64,
}

/// A browser in which the player is signed in.
pub struct Device {
    pub id: String,
    pub label: Option<String>,
    /// In milliseconds since 1970.
    pub last_seen: u64,
    pub is_this_one: bool,
}

/// The pairing code in a text, which may be a pairing link. `None` for what is as long as a recovery code.
pub fn typed_pairing_code(text: &str) -> Option<&str> {
    let code = text.split_once("#/pair/").map_or(text, |(_, code)| code);
    (1..=LONGEST_PAIRING_CODE).contains(&code.chars().filter(|&c| is_letter_or_digit(c)).count()).then_some(code)
}

/// At either width. Unicode's own tables would weigh some kilobytes.
fn is_letter_or_digit(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
}

fn label(user_agent: &str) -> Option<String> {
    let known = [&SYSTEMS[..], &BROWSERS].map(|names| names.iter().find(|(mark, _)| user_agent.contains(mark)));
    let names: Vec<&str> = known.into_iter().flatten().map(|&(_, name)| name).collect();
    (!names.is_empty()).then(|| names.join(" · "))
}

impl Leaderboards {
    /// Joining and signing in will tell the server the system and the browser, and nothing else of the user agent.
    pub fn describe_device(&self, user_agent: &str) {
        self.member().device.replace(label(user_agent));
    }

    pub async fn new_pairing(&self) -> Result<Pairing, Failure> {
        let answer = self.as_player(("POST", "pairings"), Some(Object::new())).await?;
        let pairing = answer.json().get_string("code").zip(answer.json().get_u64("expires_in"));
        pairing.map(|(code, lasts_seconds)| Pairing { code, lasts_seconds }).ok_or(Failure::Away(0))
    }

    /// The name of the player whom a code would sign in. It stays unspent.
    pub async fn preview_pairing(&self, code: &str) -> Result<String, Failure> {
        let body = Object::new().string("pairing_code", code);
        let answer = self.member().request(None, ("POST", "pairings/preview"), Some(body)).await?;
        answer.json().get_string("name").ok_or(Failure::Away(0))
    }

    pub async fn pair(&self, code: &str) -> Result<(), Failure> {
        self.enter("sessions", Object::new().string("pairing_code", code)).await.map(drop)
    }

    /// Where other devices reach the site that this page has at `own`, with a slash at the end. `None` if they cannot.
    pub async fn address_for_others(&self, own: &str) -> Option<String> {
        if !is_loopback(own) {
            return Some(own.into());
        }
        let answer = self.member().request(None, ("GET", "address"), None).await.ok()?;
        Some([answer.json().get_string("url")?.trim_end_matches('/'), "/"].concat())
    }

    pub async fn devices(&self) -> Result<Vec<Device>, Failure> {
        let device = |json: Json| {
            Some(Device {
                id: id_in(json, "id")?,
                label: json.get_string("device"),
                last_seen: json.get_u64("last_seen").unwrap_or(0),
                is_this_one: json.get_bool("current") == Some(true),
            })
        };
        let answer = self.as_player(("GET", "sessions"), None).await?;
        Ok(answer.json().get("sessions").and_then(Json::items).ok_or(Failure::Away(0))?.filter_map(device).collect())
    }

    /// For another device than this one. One that has signed out meanwhile is no failure.
    pub async fn sign_out_device(&self, id: &str) -> Result<(), Failure> {
        match self.as_player(("DELETE", &["sessions/", id].concat()), None).await {
            Err(failure) if !failure.is("no_such_session") => Err(failure),
            _ => Ok(()),
        }
    }

    async fn as_player(&self, route: (&'static str, &str), body: Option<Object>) -> Result<Answer, Failure> {
        self.member().request(Some(&self.account().ok_or(Failure::SignedOut)?), route, body).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_code_pairs_and_a_long_one_recovers() {
        for code in ["7K2M-Q9XA", "7k2m q9xa", "７Ｋ２Ｍ－Ｑ９ＸＡ"] {
            assert_eq!(typed_pairing_code(code), Some(code));
        }
        assert_eq!(typed_pairing_code("https://games.example/gezi/#/pair/7K2M-Q9XA"), Some("7K2M-Q9XA"));
        for other in
            ["7K2M-Q9XA-3FHD-W0TB-N5RC", "7K2M-Q9XA-3FHD-W0TB", "７Ｋ２ＭＱ９ＸＡ３ＦＨＤＷ０ＴＢＮ５ＲＣ", "", " - "]
        {
            assert_eq!(typed_pairing_code(other), None, "{other}");
        }
    }

    #[test]
    fn a_device_is_named_by_its_own_system_and_browser_and_not_by_their_ancestors() {
        for (agent, expected) in [
            ("(iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1", Some("iPhone · Safari")),
            ("(Linux; Android 14; wv) Chrome/126.0 Mobile Safari/537.36 MicroMessenger/8.0", Some("Android · WeChat")),
            ("(Windows NT 10.0; Win64; x64) Chrome/126.0 Safari/537.36 Edg/126.0", Some("Windows · Edge")),
            ("(X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", Some("Linux · Firefox")),
            ("(Macintosh; Intel Mac OS X 10_15_7)", Some("Mac")),
            ("curl/8.5", None),
        ] {
            assert_eq!(label(agent).as_deref(), expected);
        }
    }
}
