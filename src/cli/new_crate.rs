//! `pilefuzz new crate`

use std::fs;
use std::path::{Path, absolute};

use include_dir::{Dir, DirEntry, include_dir};

use crate::adapters::property::described;
use crate::base::error::{Doing, Result, refuse};
use crate::base::text::{filled, joined};
use crate::case::{Case, text};
use crate::export::folder::Package;
use crate::game::Policy;
use crate::problem::file::starter;
use crate::problem::{Language, Problem, TYPE_NAMES, catalogue};
use crate::process::files::make_executable;
use crate::search::corpus;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
const OF_THE_COMMAND: [&str; 3] = ["main.rs", "cli", "export"];
const OF_PROBLEM_FILES: [&str; 5] = ["adapters/fuzz", "problem/rule", "process/linux", "toolchain", "trial"];

const FILES: [(&str, &str); 18] = [
    ("Cargo.toml", include_str!("crate_files/manifest.toml")),
    // Cargo drops what the crate does not need, and keeps the versions that pilefuzz is tested with.
    ("Cargo.lock", include_str!("../../Cargo.lock")),
    ("fuzz/Cargo.lock", include_str!("../../Cargo.lock")),
    ("README.md", include_str!("crate_files/readme.md")),
    (".gitignore", "/target\n/fuzz/target\n/fuzz/corpus\n/fuzz/artifacts\n"),
    (".dockerignore", "target\nfuzz/target\n"),
    ("tests/engine.rs", include_str!("crate_files/tests.rs.in")),
    ("fuzz/Cargo.toml", include_str!("crate_files/fuzz-manifest.toml")),
    ("fuzz/fuzz_targets/engine.rs", include_str!("crate_files/target.rs.in")),
    (".clusterfuzzlite/build.sh", include_str!("crate_files/build.sh")),
    (".clusterfuzzlite/Dockerfile", include_str!("crate_files/dockerfile.in")),
    (".clusterfuzzlite/project.yaml", "language: rust\n"),
    (".github/workflows/test.yml", include_str!("crate_files/test.yml")),
    (".github/workflows/fuzz-nightly.yml", include_str!("crate_files/nightly.yml")),
    (".github/workflows/fuzz-prune.yml", include_str!("crate_files/prune.yml")),
    (".github/workflows/fuzz-pull-request.yml", include_str!("crate_files/pull-request.yml")),
    ("vendor/pilefuzz/Cargo.toml", include_str!("crate_files/library-manifest.toml")),
    ("vendor/pilefuzz/LICENSE", include_str!("../../LICENSE")),
];
/// Starlark would take minutes to instrument, and would then be slow.
const FOR_PROBLEM_FILES: [(&str, &str); 2] = [
    (".cargo/config.toml", "[build]\nrustc-wrapper = \"fuzz/rustc\"\n"),
    ("fuzz/rustc", include_str!("crate_files/rustc.sh")),
];
/// Such a crate builds on any system, so it has no script for the compiler. The two must not meet: this would hide its hooks.
const FOR_BUILT_IN_PROBLEMS: [(&str, &str); 1] = [("fuzz/build.rs", include_str!("crate_files/build.rs.in"))];

pub(super) fn write(folder: &Path, problem: Problem) -> Result<()> {
    if folder.symlink_metadata().is_ok() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        refuse!("{} already exists, and was left as it is: choose another name", folder.display());
    }
    let name = crate_name(&absolute(folder).at("find", folder)?.file_name().unwrap_or_default().to_string_lossy());
    for (file, contents) in files(&name, &described::ready(problem)?) {
        let path = folder.join(file);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, &contents))
            .at("write", &path)?;
        if contents.starts_with(b"#!/") {
            make_executable(&path).at("write", &path)?;
        }
    }
    Ok(())
}

fn files(name: &str, problem: &Problem) -> Package {
    let (module, reads_files) = (name.replace('-', "_"), problem.origin.is_described);
    let (engine, make) = match built_in_type(problem) {
        Some(type_name) => {
            let marks = [("PROBLEM", &*problem.name), ("TYPE", type_name)];
            (filled(include_str!("crate_files/engine.rs.in"), &marks), format!("{module}::MyEngine::default"))
        }
        None => {
            (starter::of(problem, Language::Rust).unwrap_or_default(), format!("pilefuzz::solution({module}::solve)"))
        }
    };
    let marks = [
        ("NAME", name),
        ("PROBLEM", &problem.name),
        ("MAKE", &make),
        ("TYPE_IN_TESTS", &declaration(problem, "..")),
        ("TYPE_IN_TARGET", &declaration(problem, "../..")),
        ("FEATURES", if reads_files { ", features = [\"files\"]" } else { "" }),
        ("VERSION", env!("CARGO_PKG_VERSION")),
    ];
    let templates = FILES.iter().chain(if reads_files { &FOR_PROBLEM_FILES[..] } else { &FOR_BUILT_IN_PROBLEMS });
    let mut files: Package = templates.map(|(file, text)| (file.to_string(), filled(text, &marks).into())).collect();
    files.insert("src/lib.rs".to_owned(), engine.into());
    files.insert(format!("corpus/{}/sample.case", problem.name), sample(problem).into());
    if problem.origin.path.is_some() {
        files.insert(format!("{}.star", problem.name), problem.origin.sources[0].clone().into());
    }
    files.extend(library(reads_files).into_iter().map(|(file, text)| (format!("vendor/pilefuzz/{file}"), text)));
    files
}

/// The type of the built-in problem that this one is, or is like.
fn built_in_type(problem: &Problem) -> Option<&'static str> {
    let name = problem.attachments.edges.as_deref()?;
    TYPE_NAMES.iter().find(|(built_in, _)| *built_in == name).map(|(_, type_name)| *type_name)
}

/// The line that defines `MyProblem`, in a file from which `root` leads to the top of the crate.
fn declaration(problem: &Problem, root: &str) -> String {
    match (&problem.origin.path, built_in_type(problem).filter(|_| !problem.origin.is_described)) {
        (_, Some(type_name)) => format!("type MyProblem = pilefuzz::problems::{type_name};"),
        (Some(_), _) => format!("pilefuzz::problem_type!(MyProblem = file \"{root}/{}.star\");", problem.name),
        _ => format!("pilefuzz::problem_type!(MyProblem = {:?});", problem.as_argument()),
    }
}

fn sample(problem: &Problem) -> String {
    let case = match problem.sample.is_empty() {
        true => Case::smallest(problem, problem.widest().op),
        false => Case::of_starts(problem.widest().op, problem.sample.clone(), Policy::default()),
    };
    text::render(problem, &case.into())
}

/// Our own source, so that the crate builds wherever it is cloned.
fn library(reads_files: bool) -> Package {
    let left_out = OF_THE_COMMAND.iter().chain(OF_PROBLEM_FILES.iter().filter(|_| !reads_files));
    let (mut files, mut entries) = (Package::new(), Vec::from_iter(SOURCE.entries()));
    while let Some(entry) = entries.pop() {
        match entry {
            _ if left_out.clone().any(|name| entry.path() == Path::new(name)) => {}
            DirEntry::File(file) => _ = files.insert(format!("src/{}", file.path().display()), file.contents().into()),
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
        }
    }
    let edges = Problem::all().iter().flat_map(corpus::edge_files).map(|file| ("corpus", file));
    let listed = catalogue::FILES.files().filter(|_| reads_files).map(|file| ("problems", file));
    files.extend(
        edges.chain(listed).map(|(folder, it)| (format!("{folder}/{}", it.path().display()), it.contents().into())),
    );
    files
}

/// One that cargo takes, and that is no keyword and no dependency's.
fn crate_name(folder: &str) -> String {
    let words: Vec<&str> = folder.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_plain = words.len() > 1 && words[0].starts_with(|c: char| c.is_ascii_alphabetic());
    joined((!is_plain).then_some("my").into_iter().chain(words), "-").to_lowercase()
}
