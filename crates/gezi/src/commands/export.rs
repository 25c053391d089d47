//! `gezi export`: writes the site for hosting without `gezi`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::export::{folder, single_file};
use crate::outcome::Outcome;
use crate::site::{self, Site};

/// Write the games as a static site, or as one HTML file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gezi export public/games --config gezi.toml\n  gezi export --single-file gezi.html"
)]
pub struct Args {
    /// The folder to write, or with --single-file the file. Files that no export wrote are never changed
    #[arg(value_name = "PATH")]
    path: PathBuf,
    /// Write one HTML file that works when it is double-clicked
    #[arg(long)]
    single_file: bool,
    #[command(flatten)]
    site: site::Args,
}

pub fn run(args: &Args) -> Outcome {
    let site = Site::load(&args.site)?;
    let next = if args.single_file {
        single_file::write(&args.path, &site)?;
        "Open it in a browser, or send it to somebody."
    } else {
        folder::write(&args.path, &site.files())?;
        "Copy it to any web server, under any path."
    };
    // The export stands whether or not anybody reads this.
    let _ = writeln!(io::stdout(), "Wrote {}. {next}", args.path.display());
    Ok(())
}
