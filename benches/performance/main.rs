//! Prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs `latency`, `speed`, `dialogue`, `generator`, `shapes`, `clock`, `scale`, `zoo` and `export`.
//! Name any of those, or `tuned`, `held`, `rare`, `hard`, `beside`, `catalogue`, `real` or `memory`, to run only them. A number sets how
//! many seeds the zoo gets.
//! `PILEFUZZ_BASELINE` names another build of pilefuzz for `speed`, `scale`, `beside` and the mutants to compare.

mod catalogue;
mod dialogues;
mod generators;
mod latency;
mod mutants;
mod rare;
mod verdicts;
#[path = "../../tests/common/zoo.rs"]
mod zoo;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use zoo::Specimen;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WORLD_ENDER: &str = "tests/inputs/world-ender/right.cpp";
const GEORGIA: &str = "tests/inputs/georgia/right.cpp";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1);
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let is_default = words.iter().all(|word| word.parse::<u64>().is_ok());
    // A new cache, so that nothing is remembered of how an engine was shrunk.
    let bench = Bench(TempDir::new().unwrap());
    if is_default || is_named("latency") {
        bench.latency();
    }
    if is_named("rare") {
        bench.rare();
    }
    if is_named("hard") {
        bench.hard();
    }
    for half in ["tuned", "held"].into_iter().filter(|half| is_named(half)) {
        bench.mutants(half, is_named("long"));
    }
    if is_named("beside") {
        bench.zoo_beside(&std::env::var_os("PILEFUZZ_BASELINE").expect("PILEFUZZ_BASELINE names the other build"));
    }
    if is_default || is_named("speed") {
        bench.speed();
        bench.overheads();
        std::env::var_os("PILEFUZZ_BASELINE").iter().for_each(|other| bench.beside(other));
    }
    if is_default || is_named("dialogue") {
        bench.dialogues();
    }
    if is_default || is_named("generator") {
        bench.generator();
    }
    if is_default || is_named("shapes") {
        bench.shapes();
    }
    if is_default || is_named("clock") {
        bench.clock();
    }
    if is_default || is_named("scale") {
        bench.scale();
    }
    if is_named("catalogue") {
        bench.catalogue();
    }
    if is_named("real") {
        bench.real_alone();
    }
    if is_default || is_named("zoo") {
        bench.zoo(seeds);
    }
    if is_default || is_named("export") {
        bench.export();
    }
    if is_named("memory") {
        bench.memory();
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// What one of the hand-written loops prints. It gets ten seconds on top of its building.
fn baseline(words: &str) -> String {
    let output = Command::new("timeout")
        .current_dir(ROOT)
        .args(["12", "benches/baselines/loop.sh"])
        .args(words.split(' '))
        .output();
    let output = output.unwrap();
    let said = String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default().to_owned();
    if output.status.success() || said.contains("failed") { said } else { "stopped".to_owned() }
}

/// Each problem, with a `check` on the shapes that the hand-written loops draw.
fn small_checks() -> [(&'static str, String); 2] {
    [
        ("georgia", format!("check georgia {GEORGIA} --max-piles 8 --max-value 20")),
        ("world-ender", format!("check world-ender {WORLD_ENDER} --max-piles 8 --max-value 8")),
    ]
}

struct Bench(TempDir);

impl Bench {
    fn command(&self, words: &str, corpus: &Path) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_pilefuzz").as_ref(), words, corpus)
    }

    fn command_of(&self, pilefuzz: &OsStr, words: &str, corpus: &Path) -> Command {
        let mut command = Command::new(pilefuzz);
        command.current_dir(ROOT).env("PILEFUZZ_CACHE", self.0.path().join("cache")).env("PILEFUZZ_HEADERS", "off");
        command.args(shlex::split(words).unwrap()).arg("--json");
        // These two save no case, and refuse the option.
        if !words.starts_with("replay") && !words.starts_with("export") {
            command.arg("--corpus").arg(corpus);
        }
        command
    }

    fn run_in(&self, words: &str, corpus: &Path) -> Value {
        let report: Value = serde_json::from_slice(&self.command(words, corpus).output().unwrap().stdout).unwrap();
        assert!(report["error"].is_null(), "{words}: {report}");
        report
    }

    fn run(&self, words: &str) -> Value {
        self.run_in(words, TempDir::new().unwrap().path())
    }

    /// As `run`, for a run that may not be possible.
    fn report(&self, words: &str) -> Value {
        serde_json::from_slice(&self.command(words, TempDir::new().unwrap().path()).output().unwrap().stdout).unwrap()
    }

    /// The matches a second of this build over those of another, in five rounds by turns.
    fn beside(&self, other: &OsStr) {
        println!("| problem | matches/s, over those of the other build |\n| --- | --- |");
        for (problem, check) in small_checks() {
            let rate = |pilefuzz: &OsStr| {
                let corpus = TempDir::new().unwrap();
                let output = self.command_of(pilefuzz, &format!("{check} --time 3s --jobs 1"), corpus.path()).output();
                let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
                number(&report["stats"]["matches"]) / number(&report["stats"]["seconds"])
            };
            // The first run builds.
            rate(other);
            let ratios = (0..5).map(|_| rate(env!("CARGO_BIN_EXE_pilefuzz").as_ref()) / rate(other));
            println!("| `{problem}` | {:.2} |", median(ratios.collect()));
        }
        println!();
    }

    /// The rounds are interleaved, so that a change in the machine's speed falls on both sides of each ratio.
    fn speed(&self) {
        let [(_, georgia), (_, world_ender)] = small_checks();
        let rate = |check: &str, jobs: u32| {
            let stats = &self.run(&format!("{check} --time 3s --jobs {jobs}"))["stats"];
            [number(&stats["matches"]) / number(&stats["seconds"]), number(&stats["piles"]) / number(&stats["matches"])]
        };
        println!("| problem | baseline | its matches/s | pilefuzz, 1 job | ratio | 2 jobs over 1 | piles a match |");
        println!("| --- | --- | --- | --- | --- | --- | --- |");
        for (problem, check, loops) in [
            ("georgia", georgia, vec![("shell loop", format!("georgia {GEORGIA} {GEORGIA} 200"))]),
            (
                "world-ender",
                world_ender,
                vec![
                    ("process loop", format!("process {WORLD_ENDER} 500")),
                    ("bare loop", format!("bare {WORLD_ENDER} 1500000")),
                ],
            ),
        ] {
            self.run(&format!("{check} --cases 1"));
            let round = |_| {
                (
                    loops.iter().map(|it| baseline(&it.1).parse().unwrap()).collect::<Vec<f64>>(),
                    rate(&check, 1),
                    rate(&check, 2),
                )
            };
            let rounds: Vec<_> = (0..3).map(round).collect();
            let middle = |figure: &dyn Fn(usize) -> f64| median((0..rounds.len()).map(figure).collect());
            for (index, (name, _)) in loops.iter().enumerate() {
                let (theirs, ours) = (middle(&|it| rounds[it].0[index]), middle(&|it| rounds[it].1[0]));
                let (scaling, piles) = (middle(&|it| rounds[it].2[0] / rounds[it].1[0]), rounds[0].1[1]);
                println!(
                    "| `{problem}` | {name} | {theirs:.0} | {ours:.0} | {:.2} | {scaling:.2} | {piles:.1} |",
                    ours / theirs
                );
            }
        }
    }

    /// Builds an engine as a contestant does at home.
    fn with_exported_grader(&self, engine: &str) -> PathBuf {
        let out = self.0.path().join("grader");
        self.run(&format!("export world-ender {} --seed 1", out.display()));
        let mut compiler = Command::new("g++");
        compiler.current_dir(ROOT).args(["-O2", "-std=c++14", engine]).arg(out.join("grader.cpp"));
        assert!(compiler.arg("-o").arg(out.join("game")).status().unwrap().success());
        out.join("game")
    }

    /// An engine that does next to nothing leaves the harness's own share of the longest case.
    fn overheads(&self) {
        let replay = "replay world-ender benches/mirror.cpp corpus/world-ender/edge-longest.case --no-sanitize";
        let referee = median((0..9).map(|_| number(&self.run(replay)["stats"]["seconds"])).collect());
        let game = self.with_exported_grader("benches/mirror.cpp");
        let graded = (0..9).map(|_| {
            let (input, began) =
                (File::open(Path::new(ROOT).join("tests/inputs/world-ender/longest.txt")).unwrap(), Instant::now());
            assert_eq!(Command::new(&game).stdin(input).output().unwrap().stdout, b"AC\n");
            began.elapsed().as_secs_f64()
        });
        println!("\n| 4000 calls on 2000 piles | ms |\n| --- | --- |");
        println!(
            "| the referee, with the real program | {:.0} |\n| the exported grader | {:.0} |\n",
            1e3 * referee,
            1e3 * median(graded.collect())
        );
    }

    fn zoo(&self, seeds: u64) {
        let (mut found, mut second, mut tally) = (Vec::new(), Vec::new(), [0; 6]);
        let mut slowest = [0f64; 2];
        println!("| engine | fault | first fault, s | shrinking, s | shrunk | smallest known | the stress loop |");
        println!("| --- | --- | --- | --- | --- | --- | --- |");
        for (specimen, seed) in zoo::all().iter().flat_map(|specimen| (1..=seeds).map(move |seed| (specimen, seed))) {
            let corpus = TempDir::new().unwrap();
            let check = format!(
                "check {} {} --seed {seed} {}",
                specimen.problem,
                specimen.path.display(),
                specimen.options.join(" ")
            );
            let report = self.run_in(&check, corpus.path());
            let (fault, is_right) = (&report["fault"], specimen.kinds.is_empty());
            tally[usize::from(is_right)] += 1;
            tally[2 + usize::from(is_right)] += usize::from(!fault.is_null());
            if is_right || fault.is_null() {
                if is_right != fault.is_null() {
                    println!(
                        "| {} | {} on seed {seed} | | | | | |",
                        specimen.name(),
                        if is_right { "ACCUSED" } else { "MISSED" }
                    );
                }
                continue;
            }
            let (seconds, shrinking) = (number(&report["stats"]["seconds"]), number(&fault["shrink_seconds"]));
            slowest[usize::from(specimen.is_measured())] = slowest[usize::from(specimen.is_measured())].max(shrinking);
            tally[4] += usize::from(specimen.is_small_enough(fault));
            tally[5] += usize::from(fault["minimal"] == true);
            found.extend((fault["kind"] != "time").then_some(seconds));
            if !specimen.is_measured() {
                let began = Instant::now();
                self.run_in(&check, corpus.path());
                second.push(began.elapsed().as_secs_f64());
            }
            if seed == 1 || !specimen.is_small_enough(fault) {
                let ([shrunk, known], kind) = (specimen.sizes(fault), fault["kind"].as_str().unwrap());
                let (name, theirs) = (specimen.name(), if seed == 1 { Self::stress(specimen) } else { String::new() });
                println!("| {name} | {kind} | {seconds:.2} | {shrinking:.1} | {} | {} | {theirs} |", shrunk.0, known.0);
            }
        }
        let [faulty, right, caught, accused, small, proved] = tally;
        println!("\n| over the zoo | |\n| --- | --- |");
        println!("| faulty runs caught | {caught} of {faulty} |\n| right runs accused | {accused} of {right} |");
        println!("| shrunk as small as the smallest known | {small} |\n| proved minimal | {proved} |");
        println!("| median time to the first fault, `time` aside | {:.2} s |", median(found));
        println!("| longest shrinking | {:.1} s; {:.1} s for `time` and `memory` |", slowest[0], slowest[1]);
        let longest = second.iter().copied().fold(0.0, f64::max);
        println!(
            "| a second `check`, `time` and `memory` aside | median {:.2} s, longest {longest:.2} s |\n",
            median(second)
        );
    }

    /// What the usual loop makes of an engine in about two seconds, where there is a loop for it.
    fn stress(specimen: &Specimen) -> String {
        let path = specimen.path.strip_prefix(ROOT).unwrap().display().to_string();
        let said = match &*specimen.problem {
            _ if !path.ends_with(".cpp") || specimen.kinds[0] == "calls" => return String::new(),
            "world-ender" => baseline(&format!("process {path} 1000")),
            "georgia" => baseline(&format!("georgia {GEORGIA} {path} 300")),
            _ => return String::new(),
        };
        if said.parse::<u64>().is_ok() { "misses it".to_owned() } else { said }
    }

    fn export(&self) {
        println!(
            "| export | engines | failed by the standard tests | with added tests | left out | s |\n| --- | --- | --- | --- | --- | --- |"
        );
        for problem in ["world-ender", "georgia", "stone-game"] {
            let wrong = zoo::all().into_iter().filter(|it| it.problem == problem && !it.kinds.is_empty());
            let (left_out, wrong): (Vec<_>, Vec<_>) =
                wrong.partition(|it| it.kinds == ["undefined-behavior"] || it.kinds == ["calls"]);
            let paths: Vec<String> = wrong.iter().map(|it| it.path.display().to_string()).collect();
            let began = Instant::now();
            let report = self.run(&format!(
                "export {problem} {} {} --seed 1",
                self.0.path().join(problem).display(),
                paths.join(" ")
            ));
            let list = |value: &Value| value.as_array().unwrap().clone();
            let is_standard = |name: &Value| {
                list(&report["tests"]).iter().any(|test| test["name"] == *name && test["added"] == false)
            };
            let engines = list(&report["engines"]);
            let standard =
                engines.iter().filter(|it| list(&it["fails"]).iter().any(|fail| is_standard(&fail["test"]))).count();
            let all = engines.iter().filter(|it| it["survives"] == false).count();
            let names: Vec<String> =
                left_out.iter().map(|it| format!("`{}`", it.path.file_stem().unwrap().display())).collect();
            let (engines, names, took) = (wrong.len(), names.join(", "), began.elapsed().as_secs());
            println!("| `{problem}` | {engines} | {standard} | {all} | {names} | {took} |");
        }
    }

    fn memory(&self) {
        let mut command = self.command(&format!("check world-ender {WORLD_ENDER} --time 10m"), self.0.path());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        println!("| minute | resident memory of pilefuzz |\n| --- | --- |");
        for minute in 1..=10 {
            std::thread::sleep(Duration::from_secs(60));
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            println!(
                "| {minute} | {} |",
                status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default().trim()
            );
        }
        assert!(child.wait().unwrap().success());
    }
}
