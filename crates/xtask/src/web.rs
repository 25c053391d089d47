//! `cargo xtask web`: writes the site as plain files.

use gezi_bundle::{Site, Workspace};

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
    println!("{:>9} {:>9}", "bytes", "brotli");
    let (mut all_plain, mut all_packed) = (0, 0);
    for file in &site.files {
        let (plain, packed) = (file.bytes.len(), file.brotli().len());
        println!("{plain:>9} {packed:>9}  {}", file.path);
        all_plain += plain;
        all_packed += packed;
    }
    println!("{all_plain:>9} {all_packed:>9}  total");
}
