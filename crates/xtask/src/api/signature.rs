//! Writes the types in rustdoc's JSON much as Rust does, whatever the source calls them and wherever they are defined.

use std::collections::HashMap;

use serde_json::Value;

use crate::Result;

/// Each exported item's public path, by the path of its definition.
pub type Names = HashMap<String, String>;

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The name and the content of an enum's variant.
pub fn tagged(value: &Value) -> (&str, &Value) {
    let with_content = value.as_object().and_then(|object| object.iter().next());
    with_content.map_or((text(value), &Value::Null), |(name, content)| (name, content))
}

pub fn defined_at(docs: &Value, id: &Value) -> String {
    items(&docs["paths"][id.to_string()]["path"]).iter().map(text).collect::<Vec<_>>().join("::")
}

pub struct Signatures<'a> {
    pub docs: &'a Value,
    pub names: &'a Names,
}

impl Signatures<'_> {
    pub fn function(&self, function: &Value) -> Result<String> {
        let (header, signature) = (&function["header"], &function["sig"]);
        let word = |flag: &str, word| if header[flag] == true { word } else { "" };
        let inputs = each(&signature["inputs"], ", ", |input| {
            Ok(format!("{}{}", if input[0] == "self" { "self: " } else { "" }, self.of_type(&input[1])?))
        })?;
        let (generics, output) = (self.generics(&function["generics"])?, self.output(&signature["output"])?);
        Ok(format!("{}{}fn{generics}({inputs}){output}", word("is_async", "async "), word("is_unsafe", "unsafe ")))
    }

    pub fn of_type(&self, value: &Value) -> Result<String> {
        Ok(match tagged(value) {
            ("primitive" | "generic" | "lifetime", name) => text(name).into(),
            ("type", inner) => self.of_type(inner)?,
            ("resolved_path", path) => self.path(path)?,
            ("tuple", parts) => format!("({})", each(parts, ", ", |part| self.of_type(part))?),
            ("slice", inner) => format!("[{}]", self.of_type(inner)?),
            ("array", array) => format!("[{}; {}]", self.of_type(&array["type"])?, text(&array["len"])),
            ("borrowed_ref", to) => {
                let lifetime = to["lifetime"].as_str().map_or(String::new(), |lifetime| format!("{lifetime} "));
                format!(
                    "&{lifetime}{}{}",
                    if to["is_mutable"] == true { "mut " } else { "" },
                    self.of_type(&to["type"])?
                )
            }
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)?),
            ("dyn_trait", object) => {
                let lifetime = object["lifetime"].as_str().map_or(String::new(), |lifetime| format!(" + {lifetime}"));
                format!("dyn {}{lifetime}", each(&object["traits"], " + ", |it| self.path(&it["trait"]))?)
            }
            ("function_pointer", function) => self.function(function)?,
            ("qualified_path", path) => format!("{}::{}", self.of_type(&path["self_type"])?, text(&path["name"])),
            _ => return unknown(value),
        })
    }

    /// One of ours goes by its public path. Any other goes by its name alone, since Rust moves its own between versions.
    pub fn path(&self, path: &Value) -> Result<String> {
        let place = defined_at(self.docs, &path["id"]);
        let name = match self.names.get(&place).filter(|_| !place.is_empty()) {
            Some(public) => public,
            None => if place.is_empty() { text(&path["path"]) } else { &place }.rsplit("::").next().unwrap_or(""),
        };
        let types = |list| each(list, ", ", |it| self.of_type(it));
        let arguments = match tagged(&path["args"]) {
            ("", _) => String::new(),
            ("parenthesized", call) => format!("({}){}", types(&call["inputs"])?, self.output(&call["output"])?),
            ("angle_bracketed", list) => {
                let constraints = each(&list["constraints"], ", ", |it| {
                    Ok(format!("{} = {}", text(&it["name"]), self.of_type(&it["binding"]["equality"])?))
                })?;
                in_angles([types(&list["args"])?, constraints])
            }
            _ => return unknown(path),
        };
        Ok(format!("{name}{arguments}"))
    }

    pub fn bounds(&self, bounds: &Value) -> Result<String> {
        each(bounds, " + ", |bound| match tagged(bound) {
            ("trait_bound", it) => {
                Ok(format!("{}{}", if it["modifier"] == "maybe" { "?" } else { "" }, self.path(&it["trait"])?))
            }
            ("outlives", lifetime) => Ok(text(lifetime).into()),
            ("use", captured) => Ok(format!("use<{}>", each(captured, ", ", |it| Ok(text(tagged(it).1).into()))?)),
            _ => unknown(bound),
        })
    }

    /// With the `where` clause inside the angles.
    pub fn generics(&self, generics: &Value) -> Result<String> {
        let bounded =
            |name: &str, bounds: String| if bounds.is_empty() { name.into() } else { format!("{name}: {bounds}") };
        let parameters = each(&generics["params"], ", ", |parameter| {
            let bounds = match tagged(&parameter["kind"]) {
                // An `impl Trait` argument is written where it stands.
                ("type", kind) if kind["is_synthetic"] == true => return Ok(String::new()),
                ("type", kind) => self.bounds(&kind["bounds"])?,
                ("lifetime", kind) => each(&kind["outlives"], " + ", |it| Ok(text(it).into()))?,
                ("const", kind) => self.of_type(&kind["type"])?,
                _ => return unknown(parameter),
            };
            Ok(bounded(text(&parameter["name"]), bounds))
        })?;
        let clauses = each(&generics["where_predicates"], ", ", |clause| match tagged(clause) {
            ("bound_predicate", it) => Ok(bounded(&self.of_type(&it["type"])?, self.bounds(&it["bounds"])?)),
            _ => unknown(clause),
        })?;
        Ok(in_angles([parameters, clauses]))
    }

    fn output(&self, output: &Value) -> Result<String> {
        Ok(if output.is_null() { String::new() } else { format!(" -> {}", self.of_type(output)?) })
    }
}

fn each<'a>(list: &'a Value, between: &str, write: impl Fn(&'a Value) -> Result<String>) -> Result<String> {
    Ok(joined(items(list).iter().map(write).collect::<Result<Vec<_>>>()?, between))
}

fn joined(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
}

fn in_angles(parts: [String; 2]) -> String {
    let list = joined(parts, ", ");
    if list.is_empty() { list } else { format!("<{list}>") }
}

fn unknown(value: &Value) -> Result<String> {
    Err(format!("this check cannot read this part of rustdoc's JSON yet: {value}").into())
}
