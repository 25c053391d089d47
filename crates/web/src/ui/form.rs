//! Fields for numbers and short texts.

use crate::browser::element::{El, el};
use crate::language::{count, fill, is_chinese};
use crate::text;
use gezi_rules::Problem;

pub fn problem_words(label: &str, problem: &Problem) -> String {
    let reason = match *problem {
        Problem::Range(min, max) => count(text::must_be_in_range(), &[min, max]),
        Problem::PowerOfTwo(min, max) => count(text::must_be_power_of_two(), &[min, max]),
        Problem::Repeated => text::must_differ().into(),
        Problem::Length(min, max) => count(text::must_have_items(), &[min as u64, max as u64]),
        Problem::Unknown => text::no_such_field().into(),
        Problem::Missing => text::field_missing().into(),
        // The rules say what they expect only in English.
        _ if is_chinese() => text::wrong_value().into(),
        _ => problem.to_string(),
    };
    fill(text::field_problem(), &[label, &reason])
}

/// A form of one short text and a button.
pub fn one_line(label: &str, value: &str, action: &str, submit: impl Fn(String) + 'static) -> El {
    let input = el("input").attr("maxlength", "100").attr("autocomplete", "off").attr("value", value);
    let row = el("div.row")
        .child(&el("label").child(&el("span.note").text(label)).child(&input))
        .child(&el("button.primary").text(action));
    el("form.group").child(&row).on("submit", move |event| {
        event.prevent_default();
        submit(input.value().trim_ascii().into());
    })
}

pub fn number_input(name: &str, label: &str, value: u64) -> El {
    el("input")
        .attr("name", name)
        .attr("aria-label", label)
        .attr("inputmode", "numeric")
        .attr("autocomplete", "off")
        .attr("maxlength", "16")
        .attr("value", &value.to_string())
}

/// A number field's value as JSON. What is not a number becomes a value that the rules refuse.
pub fn number_json(input: &El) -> String {
    // A Chinese input method may type full-width digits.
    let narrow =
        |c: char| if ('０'..='９').contains(&c) { char::from((c as u32 - '０' as u32) as u8 + b'0') } else { c };
    let typed: String = input.input().value().chars().map(narrow).collect();
    typed.trim_ascii().parse::<u64>().map_or("-1".into(), |number| number.to_string())
}

/// Greys out fields while a switch is on.
pub fn disable_while(switch: &El, fields: Vec<El>) {
    let source = switch.clone();
    let update = move || fields.iter().for_each(|field| field.flag("disabled", source.input().checked()));
    update();
    switch.clone().on("change", move |_| update());
}
