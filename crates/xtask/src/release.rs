//! `cargo xtask release`: one archive with all that a host needs.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::process::Command;

use crate::tools::{self, copy_into};
use crate::{Result, project};

const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "gezi.bash"), ("zsh", "_gezi"), ("fish", "gezi.fish"), ("powershell", "gezi.ps1")];
const COPIED: [&str; 4] = ["README.md", "README.zh-CN.md", "LICENSE", "crates/gezi/gezi.example.toml"];

pub fn run() -> Result {
    let program = project::release_build()?;
    let (dist, name) = (project::target_dir()?.join("dist"), format!("gezi-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION")));
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    copy_into(&folder, &program)?;
    for file in COPIED {
        copy_into(&folder, &project::root().join(file))?;
    }
    for page in fs::read_dir(project::root().join("docs"))? {
        copy_into(&folder.join("docs"), &page?.path())?;
    }

    // Run in the new folder, so that a developer's own configuration and levels stay out.
    let gezi = |arguments: &[&str]| -> Result<Vec<u8>> {
        let mut command = Command::new(&program);
        let output = command
            .args(arguments)
            .current_dir(&folder)
            .env_remove("GEZI_CONFIG")
            .env_remove("GEZI_LEVELS")
            .output()?;
        let failure = format!("`gezi {}` failed: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr));
        if output.status.success() { Ok(output.stdout) } else { Err(failure.into()) }
    };
    gezi(&["export", "site"])?;
    gezi(&["export", "--single-file", "gezi.html"])?;
    fs::create_dir(folder.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(folder.join("completions").join(file), gezi(&["completions", shell])?)?;
    }

    // GNU tar takes a path with a drive letter for another computer's, and macOS's adds `._` files unless told not to.
    let archive = format!("{name}.tar.gz");
    tools::run(Command::new("tar").args(["-czf", &archive, &name]).current_dir(&dist).env("COPYFILE_DISABLE", "1"))?;
    println!("{}", dist.join(archive).display());
    Ok(())
}
