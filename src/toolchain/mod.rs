//! Turns an engine as its author wrote it into something that can be run.

mod build_line;
pub(crate) mod by_hand;
pub(crate) mod cache;
pub(crate) mod code;
mod command;
mod compile;
mod cpp;
mod diagnostics;
mod go;
mod interpreter;
mod java;
mod javascript;
pub(crate) mod lacking;
mod legacy;
mod pascal;
mod python;
mod rust;
pub(crate) mod sanitizers;
mod source;
pub(crate) mod spec;
mod unknown;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use self::spec::Spec;
use crate::base::error::Result;
use crate::base::text::units::MIB;
use crate::problem::{Allowance, Language, OnlineJudge};
use crate::process::janitor::Scratch;
use build_line::BuildLine;
use cache::{Build, Cache};
use source::SourceFile;

pub(crate) use cpp::{Checks, Fill, Variant, chooses_sanitizers, headers};
pub(crate) use python::PyPy;

/// What stands between an engine and the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Runtime {
    #[default]
    Native,
    /// Machine code that someone else built, perhaps with a sanitizer or a garbage collector.
    Executable,
    /// Go: machine code that is known to have a garbage collector.
    Collected,
    Jvm,
    /// Python, or whatever a script or a command line may start.
    Interpreter,
}

impl Runtime {
    /// What it gets where no judge says.
    fn allowance(self) -> Allowance {
        if matches!(self, Self::Native | Self::Executable) { Allowance::NONE } else { Allowance::GENEROUS }
    }

    /// The resident memory of an empty program, which may well be less on the judge's machine.
    fn footprint(self) -> u64 {
        match self {
            Self::Native => 4 * MIB,
            Self::Executable | Self::Collected => 32 * MIB,
            Self::Jvm | Self::Interpreter => 64 * MIB,
        }
    }
}

/// The names and texts of files that another judge, with none of our flags, would take for the same program. There are
/// none if that cannot be done. A file whose name does not matter is called `engine.*`.
pub(crate) type Submission = Vec<(String, Vec<u8>)>;

/// An engine that is ready to run. With neither a library nor a command, it is the built-in one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// For the variants that a fork server loads.
    pub library: Option<PathBuf>,
    pub command: Vec<OsString>,
    /// Whether it has a fast copy that is a command: an interpreter or a JVM that plays one case after another.
    pub has_warm_start: bool,
    /// Whether the command is the engine's three functions, linked with the grader in `cpp/shim/grader.cpp`.
    pub has_grader: bool,
    /// Whether it is C or C++ source, which can also be built with sanitizers and in other ways.
    pub has_variants: bool,
    /// Whether those include the libraries: a fast copy, and the builds for coverage.
    pub is_loadable: bool,
    pub environment: Vec<(OsString, OsString)>,
    /// The file in its working folder that the judge reads, if the engine writes it, in place of standard output.
    pub output_file: Option<&'static str>,
    pub runtime: Runtime,
    pub allowance: Allowance,
    /// Resident memory that it is not charged for.
    pub footprint: u64,
    /// The names, without their endings, of the files beside its source that it may not import.
    pub hidden_modules: Vec<String>,
    /// For CPython, where the judge also has PyPy.
    pub pypy: Option<PyPy>,
    pub variant: Variant,
    /// A `main` that returns nothing leaves any number as its exit status.
    pub has_void_main: bool,
    /// Changes whenever the engine or its build does. A command line has none.
    pub id: Option<String>,
    /// The source file, as the compiler knows it.
    pub source: Option<PathBuf>,
    pub submission: Submission,
    /// The compiler and the standard, for people.
    pub built_with: Option<String>,
    /// How it was compiled, unless it is C or C++, which is built in many ways.
    pub build_line: Option<BuildLine>,
    /// What had to be done to make it compile.
    pub notes: Vec<String>,
    /// The compiler's warnings that mean undefined behaviour.
    pub warnings: Vec<String>,
    /// How the judge's way of building it may surprise its author. A fault's report says these.
    pub surprises: Vec<String>,
    /// Whether its code may form the address of a container's element, as `&a[n]` does.
    pub forms_addresses: bool,
    /// The folders that hold its files. They are removed with its last copy.
    pub folders: Vec<Arc<Scratch>>,
}

impl Program {
    fn of<T>(build: &Build<T>, tool: &str) -> Self {
        let (id, built_with) = (Some(build.id.clone()), Some(tool.to_owned()));
        Self { id, built_with, folders: vec![Arc::clone(&build.folder)], ..Self::default() }
    }

    /// Adds what the judge gives a program in this language.
    fn on_judge(mut self, judge: &OnlineJudge, language: Option<Language>) -> Self {
        const OUTPUT_FILE: &str = "judged-output.txt";
        let variables = judge.environment.iter().copied().chain(judge.output_variable.map(|name| (name, OUTPUT_FILE)));
        self.environment.extend(variables.map(|(name, value)| (name.into(), value.into())));
        self.output_file = judge.output_variable.map(|_| OUTPUT_FILE);
        self.allowance = language.and_then(|language| judge.allowance(language)).unwrap_or(self.runtime.allowance());
        self.footprint = if self.allowance.more_memory > 0 { 0 } else { self.runtime.footprint() };
        self
    }

    /// Whether the compiler thinks that a variable may be read before it is set.
    pub fn may_read_unset(&self) -> bool {
        self.warnings.iter().any(|warning| warning.contains("uninitialized]"))
    }
}

/// All that a build needs to know of a problem.
#[derive(Clone)]
pub(crate) struct Target {
    /// For messages.
    pub name: String,
    pub judge: OnlineJudge,
    pub are_answers_ascii: bool,
    /// Whether a C++ engine is three functions, and not a whole program.
    pub is_functions: bool,
    /// The source of the problem's standalone grader, for the variant that has one.
    pub grader: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Builder {
    pub target: Target,
    pub cache: Cache,
    pub standard: Option<String>,
    pub flags: Vec<String>,
    /// Whether a source file is built without the files that lie beside it, as in a class's folder.
    pub hides_neighbours: bool,
    pub cancel: Arc<AtomicBool>,
    /// The real interpreter behind each one that was found on PATH.
    pub interpreters: Arc<Mutex<HashMap<PathBuf, PathBuf>>>,
}

impl Builder {
    pub fn new(target: Target) -> Result<Self> {
        let (standard, flags, cancel, interpreters) = Default::default();
        Ok(Self { target, cache: Cache::open()?, standard, flags, hides_neighbours: false, cancel, interpreters })
    }

    /// Python and Java have a fast copy, and only C and C++ the other variants. Any other engine is built in its one way.
    pub fn build(&self, spec: &Spec, variant: Variant) -> Result<Program> {
        let program = match spec {
            Spec::Builtin => Program::default(),
            Spec::Command(words) => command::build(self, words)?,
            Spec::Source(given, language) => self.build_source(&SourceFile::read(self, given)?, *language, variant)?,
        };
        Ok(program.on_judge(&self.target.judge, spec.language()))
    }

    fn build_source(&self, source: &SourceFile, language: Language, variant: Variant) -> Result<Program> {
        if language != Language::Python {
            source.check_encoding(self)?;
        }
        match language {
            Language::C | Language::Cpp => cpp::build(self, source, language, variant),
            Language::Python => python::build(self, source, variant),
            Language::Java => java::build(self, source, variant),
            Language::Rust => rust::build(self, source),
            Language::Pascal => pascal::build(self, source),
            Language::Go => go::build(self, source),
            Language::JavaScript => javascript::build(self, source),
        }
    }
}
