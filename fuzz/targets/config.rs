//! `gezi.toml`: a fault names its line, and only checked values reach the page.
#![no_main]

use gezi_config::{Config, Mistake};
use gezi_rules::{GAMES, Record, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Config::read(bytes) {
        Ok(config) => check_values(&config),
        Err(Mistake { line, message }) => {
            assert!((1..=bytes.split(|&byte| byte == b'\n').count()).contains(&line), "{line}: {message}");
            assert!(message.chars().count() < 1000 && !message.contains(char::is_control), "{message:?}");
        }
    }
});

fn check_values(config: &Config) {
    let is_one_line = |text: &str| (1..=100).contains(&text.chars().count()) && !text.contains(char::is_control);
    assert!(config.title().is_none_or(is_one_line));
    assert!((1..=GAMES.len()).contains(&config.games().len()));
    for &game in GAMES {
        for (name, setup) in config.presets(game) {
            assert!(is_one_line(name));
            Session::replay(&Record::new(game, &setup, u64::MAX).unwrap()).unwrap();
        }
    }
    if let Some(table) = config.for_page.get("2048") {
        let tiles = table["colors"].as_object().into_iter().flat_map(|colours| colours.values());
        for colour in tiles.chain(table.get("background")) {
            let digits = colour.as_str().unwrap().strip_prefix('#').unwrap();
            assert!(digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()), "{colour}");
        }
    }
    let settings = &config.leaderboards;
    assert!(settings.rate_limit <= Some(1_000_000) && settings.trusted_proxies.len() <= 1000);
    assert!(!config.for_page.contains_key("leaderboards"), "the server's settings reach the page");
}
