//! Finds and opens `gezi.toml`.

use std::path::Path;

use gezi_config::{Config, Leaderboards, Mistake, SyncOffer};
use gezi_server::{Settings, SyncQuotas};

use crate::input;
use crate::outcome::Failure;

const DEFAULT_FILE: &str = "gezi.toml";
const MAX_BYTES: usize = 1 << 20;

/// Without a path, `gezi.toml` in the current folder, if there is one.
pub fn load(path: Option<&Path>) -> Result<Config, Failure> {
    let Some(path) = path.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists())) else {
        return Ok(Config::default());
    };
    let wrong = |Mistake { line, message }| Failure::WrongInput(format!("{}, line {line}: {message}", path.display()));
    Config::read(&input::read_bytes(path, MAX_BYTES)?).map_err(wrong)
}

/// The server's defaults, with what the host has changed.
pub fn server_settings(given: &Leaderboards) -> Settings {
    let mut settings = Settings::default();
    settings.time_zone = given.time_zone.clone().unwrap_or(settings.time_zone);
    settings.rate_limit = given.rate_limit.unwrap_or(settings.rate_limit);
    settings.trusted_proxies.clone_from(&given.trusted_proxies);
    settings
}

/// `None` if the host has turned sync off.
pub fn sync_quotas(given: &SyncOffer) -> Option<SyncQuotas> {
    let usual = SyncQuotas::default();
    given.enabled.then(|| SyncQuotas {
        player_bytes: given.player_bytes.unwrap_or(usual.player_bytes),
        total_bytes: given.total_bytes.unwrap_or(usual.total_bytes),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    #[test]
    fn the_example_is_valid() {
        let example = include_bytes!("../gezi.example.toml");
        let config = Value::from(Config::read(example).unwrap().for_page);
        assert_eq!(config.get("sync"), None, "a static site would offer it");
        assert_eq!(config["2048"]["background"], "#ffc0cb");
        assert_eq!(config["2048"]["colors"], json!({"0": "#ffffff", "2": "#eeeeee", "4": "#ffe4b5"}));
        assert_eq!(
            config["2048"]["presets"][1],
            json!({"name": "Relaxed", "setup": {"rows": 5, "cols": 5, "undos": null}})
        );
    }
}
