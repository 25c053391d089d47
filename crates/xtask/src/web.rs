//! `cargo xtask web`: writes the site as plain files.

use gezi_bundle::{File, Site, Workspace};

use crate::{Result, project};

pub fn run(dir: Option<&str>, show_sizes: bool) -> Result {
    let target_dir = project::target_dir()?;
    let site = Site::build(&Workspace::new(project::root(), &target_dir), &project::wasm_toolchain()?)?;
    let dir = dir.map_or_else(|| target_dir.join("site"), Into::into);
    site.write(&dir)?;
    eprintln!("Wrote the site to {}", dir.display());
    if show_sizes {
        print_sizes(&site);
    }
    Ok(())
}

fn print_sizes(site: &Site) {
    let (later, first): (Vec<_>, Vec<_>) = site.files.iter().partition(|file| file.is_fetched_later());
    println!("{:>9} {:>9}", "bytes", "brotli");
    print_group(&first, "first download without the game's own part");
    println!();
    print_group(&later, "fetched later");
}

fn print_group(files: &[&File], name: &str) {
    let (mut all_plain, mut all_packed) = (0, 0);
    for file in files {
        let (plain, packed) = (file.bytes.len(), file.brotli().len());
        println!("{plain:>9} {packed:>9}  {}", file.path);
        all_plain += plain;
        all_packed += packed;
    }
    println!("{all_plain:>9} {all_packed:>9}  total, {name}");
}
