//! Whether an interpreter really runs. A version manager puts a shim on PATH even for one that it will not start.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::PoisonError;

use super::Builder;
use crate::base::error::{Doing, Error, Result};
use crate::process::janitor::Scratch;
use crate::process::tool::{self, ToolOutput};

/// Interpreters, less any version at the end of their names, and the option that makes each print its own and end.
const VERSION_OPTIONS: [(&str, &str); 8] = [
    ("python", "--version"),
    ("pypy", "--version"),
    ("node", "--version"),
    ("ruby", "--version"),
    ("perl", "--version"),
    ("php", "--version"),
    ("java", "-version"),
    ("lua", "-v"),
];

/// The real interpreter behind `name`, whose path it prints when given `question`. A shim is slower to start than a case.
pub(super) fn locate(builder: &Builder, name: &Path, purpose: &str, question: &[&str]) -> Result<PathBuf> {
    let found = tool::find(&name.to_string_lossy(), purpose)?;
    let mut located = builder.interpreters.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(real) = located.get(&found) {
        return Ok(real.clone());
    }
    let said = tool::run(Command::new(&found).args(question), &std::env::temp_dir(), &builder.cancel)?;
    if !said.success {
        let dead = does_not_run(&format!("{} is needed {purpose}, but {}", name.display(), found.display()), &said);
        return Err(Error::NoTool(format!("{dead}\n\nSelect it, or {}", tool::supply(&name.to_string_lossy()))));
    }
    let real = said.text.lines().map(Path::new).rfind(|path| path.is_absolute() && path.is_file());
    let real = real.unwrap_or(&found).to_owned();
    located.insert(found, real.clone());
    Ok(real)
}

/// Refuses a program that is known for an interpreter or a shim, and that does not run. No other is started.
pub(super) fn check(builder: &Builder, program: &Path) -> Result<()> {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let family = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let option = VERSION_OPTIONS.iter().find(|(known, _)| *known == family).map(|(_, option)| *option);
    let is_shim = program.parent().is_some_and(|folder| folder.ends_with("shims"));
    if option.is_none() && !is_shim {
        return Ok(());
    }
    // A shim may choose by the folder that it is started in, and engines are started in an empty one.
    let scratch = Scratch::temporary().doing("make a temporary folder")?;
    let mut command = Command::new(program);
    command.current_dir(scratch.path()).arg(option.unwrap_or("--version"));
    let said = tool::run(&mut command, scratch.path(), &builder.cancel)?;
    // An unknown program may just not know the option. These two are a shell's "cannot run" and "not found".
    let is_dead = if option.is_some() { !said.success } else { matches!(said.code, Some(126 | 127)) };
    if is_dead { Err(does_not_run(&program.to_string_lossy(), &said)) } else { Ok(()) }
}

pub(super) fn does_not_run(what: &str, said: &ToolOutput) -> Error {
    const SHOWN: usize = 10;
    let start: Vec<&str> = said.text.trim().lines().take(SHOWN).collect();
    Error::NoTool(format!("{what} does not run here:\n\n{}", start.join("\n")))
}
