//! Drops comments and indentation. Brotli takes care of most of what a full minifier would.

/// Drops the comments that start a line. Line breaks stay, so automatic semicolons mean what they did.
pub(crate) fn script(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source;
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
            continue;
        }
        if rest.is_empty() {
            return kept;
        }
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        if !line.starts_with("//") {
            // A string may run on into the next line. Telling where it ends takes a parser, so keep the rest as it is.
            if line.matches('`').count() % 2 == 1 || line.trim_end().ends_with('\\') {
                return kept + rest;
            }
            kept.push_str(line.trim_end());
            kept.push('\n');
        }
        rest = after;
    }
}

/// Drops comments and the white space that means nothing, outside strings.
pub(crate) fn style(source: &str) -> String {
    let mut kept = String::new();
    let mut chars = source.chars();
    let mut quote = None;
    let mut spaced = false;
    while let Some(c) = chars.next() {
        if quote.is_none() {
            if let Some(comment) = chars.as_str().strip_prefix('*').filter(|_| c == '/') {
                chars = comment.split_once("*/").map_or("", |(_, after)| after).chars();
                continue;
            }
            if c.is_ascii_whitespace() {
                spaced = true;
                continue;
            }
            if spaced && !kept.is_empty() && !kept.ends_with(['{', '}', ';', ',']) && !matches!(c, '{' | '}') {
                kept.push(' ');
            }
            spaced = false;
        }
        kept.push(c);
        match c {
            '\\' => kept.extend(chars.next()),
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_loses_comments_and_indentation() {
        let source = "// a `\n/**\n * b\n */\nfunction f() {\r\n    /* c */ return 'http://x/*y*/';\n\n}";
        assert_eq!(script(source), "function f() {\nreturn 'http://x/*y*/';\n}\n");
    }

    #[test]
    fn a_string_over_several_lines_is_untouched() {
        assert_eq!(script("  a = `x\n  // y\n`;\n"), "a = `x\n  // y\n`;\n");
    }

    #[test]
    fn a_style_keeps_its_strings_and_the_spaces_that_matter() {
        let source = "/* it's */\na :hover,\nb {\n  content: \"/* \\\"  */\";\n  top: calc(1px\n    + 2px);\n}\n";
        assert_eq!(style(source), "a :hover,b{content: \"/* \\\"  */\";top: calc(1px + 2px);}");
    }
}
