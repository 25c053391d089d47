//! The link that opens the administrator's page. Its secret follows the `#`, so no server or proxy gets to log it.

pub fn to_page(site: &str, secret: &str) -> String {
    format!("{site}#/admin/{secret}")
}

/// The address of a site's home page, from the way that somebody types or pastes it.
pub fn parse_site(given: &str) -> Result<String, &'static str> {
    let site = given.split_once('#').map_or(given, |(site, _)| site);
    let after_scheme = site.strip_prefix("http://").or_else(|| site.strip_prefix("https://"));
    if after_scheme.is_none_or(|rest| rest.is_empty() || rest.starts_with('/') || rest.contains([' ', '?'])) {
        return Err("give the address of the home page, such as https://example.org/games/");
    }
    Ok(if site.ends_with('/') || site.ends_with(".html") { site.into() } else { format!("{site}/") })
}

#[cfg(test)]
mod tests {
    use super::parse_site;

    #[test]
    fn a_site_is_a_folder_on_the_web() {
        for given in ["https://a.org/games", "https://a.org/games/", "https://a.org/games/#/snake"] {
            assert_eq!(parse_site(given).unwrap(), "https://a.org/games/");
        }
        assert_eq!(parse_site("http://a.org/index.html").unwrap(), "http://a.org/index.html");
        for given in ["", "a.org", "http://", "http:///games", "ftp://a.org", "http://a.org/?embed", "http://a b"] {
            assert!(parse_site(given).is_err(), "{given}");
        }
    }
}
