//! Turns rustdoc's JSON into promises: lines that a compatible change can add to, but never take away.

use std::collections::BTreeSet;

use serde_json::Value;

use super::signature::{Names, Signatures, defined_at, items, tagged, text};
use crate::Result;

/// The compiler implements these, but stable code cannot name them.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

/// An item, under a path that users can write.
struct Export<'a> {
    path: String,
    /// Of the crate that defines it.
    docs: &'a Value,
    item: &'a Value,
}

pub fn crate_name(docs: &Value) -> &str {
    text(&item(docs, &docs["root"])["name"])
}

/// What the `libraries` promise. `crates` has their JSON, and that of any crate that they export an item of.
pub fn of(crates: &[Value], libraries: &[&str]) -> Result<BTreeSet<String>> {
    let mut exports = Vec::new();
    for docs in crates.iter().filter(|docs| libraries.contains(&crate_name(docs))) {
        gather(crates, Export { path: crate_name(docs).into(), docs, item: item(docs, &docs["root"]) }, &mut exports)?;
    }
    // A type with several paths goes by its shortest.
    exports.sort_by_key(|export| std::cmp::Reverse(export.path.len()));
    let names: Names =
        exports.iter().map(|export| (defined_at(export.docs, &export.item["id"]), export.path.clone())).collect();
    let mut lines = BTreeSet::new();
    for Export { path, docs, item } in &exports {
        Lister { docs, write: Signatures { docs, names: &names }, lines: &mut lines }.item(path, item)?;
    }
    Ok(lines)
}

/// Null for one that is private, hidden or another crate's.
fn item<'a>(docs: &'a Value, id: &Value) -> &'a Value {
    &docs["index"][id.to_string()]
}

fn members<'a>(docs: &'a Value, ids: &'a Value) -> impl Iterator<Item = &'a Value> {
    items(ids).iter().map(|id| item(docs, id))
}

fn gather<'a>(crates: &'a [Value], export: Export<'a>, exports: &mut Vec<Export<'a>>) -> Result {
    for member in members(export.docs, &export.item["inner"]["module"]["items"]) {
        let (name, (docs, item)) = match tagged(&member["inner"]) {
            ("use", import) => (&import["name"], source(crates, export.docs, import)?),
            _ => (&member["name"], (export.docs, member)),
        };
        let is_glob = member["inner"]["use"]["is_glob"] == true;
        let path = if is_glob { export.path.clone() } else { format!("{}::{}", export.path, text(name)) };
        gather(crates, Export { path, docs, item }, exports)?;
    }
    exports.push(export);
    Ok(())
}

/// What a `pub use` exports, with the JSON of its crate.
fn source<'a>(crates: &'a [Value], docs: &'a Value, import: &Value) -> Result<(&'a Value, &'a Value)> {
    let place = defined_at(docs, &import["id"]);
    let elsewhere = crates.iter().flat_map(|docs| {
        let own = docs["index"].as_object().into_iter().flat_map(|index| index.values());
        own.filter(|item| !place.is_empty() && defined_at(docs, &item["id"]) == place).map(move |item| (docs, item))
    });
    let found = std::iter::once((docs, item(docs, &import["id"]))).chain(elsewhere).find(|(_, item)| !item.is_null());
    Ok(found
        .ok_or_else(|| format!("{} is exported, but it is hidden or its crate is not in INTERNAL", import["source"]))?)
}

fn is_exhaustive(item: &Value) -> bool {
    !items(&item["attrs"]).contains(&"non_exhaustive".into())
}

struct Lister<'a> {
    docs: &'a Value,
    write: Signatures<'a>,
    lines: &'a mut BTreeSet<String>,
}

impl Lister<'_> {
    fn add(&mut self, path: &str, promise: &str) {
        self.lines.insert(format!("{path}: {promise}"));
    }

    fn item(&mut self, path: &str, item: &Value) -> Result {
        let (kind, inner) = tagged(&item["inner"]);
        let generics = self.write.generics(&inner["generics"])?;
        match kind {
            "module" => self.add(path, "mod"),
            "function" => {
                self.add(path, &self.write.function(inner)?);
                if inner["header"]["is_const"] == true {
                    self.add(path, "is const");
                }
            }
            "constant" | "assoc_const" => self.add(path, &format!("const {}", self.write.of_type(&inner["type"])?)),
            "static" => self.add(path, &format!("static {}", self.write.of_type(&inner["type"])?)),
            "type_alias" => self.add(path, &format!("type{generics} = {}", self.write.of_type(&inner["type"])?)),
            "struct" | "variant" => {
                self.add(path, &format!("{kind}{generics}"));
                self.fields(path, item, &inner["kind"])?;
            }
            "enum" => {
                self.add(path, &format!("enum{generics}"));
                self.variants(path, item, inner)?;
            }
            "trait" => {
                self.add(path, &format!("trait{generics}"));
                self.trait_members(path, inner)?;
            }
            _ => return Err(format!("{path} is a {kind}, which this check cannot list yet").into()),
        }
        members(self.docs, &inner["impls"]).try_for_each(|block| self.implementation(path, &block["inner"]["impl"]))
    }

    fn members(&mut self, path: &str, ids: &Value) -> Result {
        members(self.docs, ids).try_for_each(|member| self.item(&format!("{path}::{}", text(&member["name"])), member))
    }

    /// Of a struct or a variant.
    fn fields(&mut self, path: &str, item: &Value, shape: &Value) -> Result {
        let (style, inner) = tagged(shape);
        let fields: Vec<_> = members(self.docs, if style == "tuple" { inner } else { &inner["fields"] }).collect();
        let mut names = Vec::new();
        for field in fields.iter().filter(|field| !field.is_null()) {
            let name = text(&field["name"]);
            self.add(&format!("{path}.{name}"), &self.write.of_type(&field["inner"]["struct_field"])?);
            names.push(name);
        }
        if is_exhaustive(item) && names.len() == fields.len() && inner["has_stripped_fields"] != true {
            names.sort_unstable();
            let (open, close) = if style == "tuple" { ("(", ")") } else { ("{", "}") };
            let list = format!("has only {open}{}{close}", names.join(", "));
            self.add(path, if inner.is_null() { "has no fields" } else { &list });
        }
        Ok(())
    }

    fn variants(&mut self, path: &str, item: &Value, inner: &Value) -> Result {
        let variants: Vec<_> = members(self.docs, &inner["variants"]).collect();
        let mut names: Vec<_> = variants.iter().map(|variant| text(&variant["name"])).collect();
        // Users can cast such an enum to a number.
        if variants.iter().all(|variant| variant["inner"]["variant"]["kind"] == "plain") {
            let mut number = -1_i128;
            for (variant, name) in variants.iter().zip(&names) {
                number = text(&variant["inner"]["variant"]["discriminant"]["value"]).parse().unwrap_or(number + 1);
                self.add(&format!("{path}::{name}"), &format!("is number {number}"));
            }
        }
        if is_exhaustive(item) && inner["has_stripped_variants"] != true {
            names.sort_unstable();
            self.add(path, &format!("has only {}", names.join(" | ")));
        }
        self.members(path, &inner["variants"])
    }

    fn trait_members(&mut self, path: &str, inner: &Value) -> Result {
        if inner["is_dyn_compatible"] == true {
            self.add(path, "is dyn compatible");
        }
        let bounds = self.write.bounds(&inner["bounds"])?;
        self.add(path, &format!("extends [{bounds}]"));
        // Behind a hidden trait of its own crate, a trait is not for users to implement, and so it may grow.
        let is_hidden = |id: &Value| {
            self.docs["paths"][id.to_string()]["crate_id"].as_u64().unwrap_or(0) == 0 && item(self.docs, id).is_null()
        };
        if !items(&inner["bounds"]).iter().filter_map(|bound| bound.pointer("/trait_bound/trait/id")).any(is_hidden) {
            let required = members(self.docs, &inner["items"]).filter(|it| it["inner"]["function"]["has_body"] != true);
            let names: BTreeSet<_> = required.map(|member| text(&member["name"])).collect();
            self.add(path, &format!("requires only [{}]", Vec::from_iter(names).join(", ")));
        }
        self.members(path, &inner["items"])
    }

    fn implementation(&mut self, path: &str, block: &Value) -> Result {
        if block["is_negative"] == true || !block["blanket_impl"].is_null() {
            return Ok(());
        }
        let generics = self.write.generics(&block["generics"])?;
        if block["trait"].is_null() {
            return self.members(&format!("{path}{generics}"), &block["items"]);
        }
        let (name, target) = (self.write.path(&block["trait"])?, self.write.of_type(&block["for"])?);
        if !UNSTABLE_TRAITS.contains(&name.as_str()) {
            let mut line = format!("impl{generics} {name}")
                + &if target == path { String::new() } else { format!(" for {target}") };
            for member in members(self.docs, &block["items"]) {
                if let ("assoc_type", inner) = tagged(&member["inner"]) {
                    line += &format!(", {} = {}", text(&member["name"]), self.write.of_type(&inner["type"])?);
                }
            }
            self.add(path, &line);
        }
        Ok(())
    }
}
