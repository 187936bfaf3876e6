//! The zoo's engines, and what their headers say of them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub struct Specimen {
    pub problem: String,
    pub path: PathBuf,
    /// Empty for a right engine.
    pub kinds: Vec<String>,
    pub options: Vec<String>,
    smallest: Vec<Vec<i64>>,
}

pub fn all() -> Vec<Specimen> {
    let listing = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let zoo = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/zoo");
    let mut paths: Vec<PathBuf> = listing(&zoo).flat_map(|folder| listing(&folder)).collect();
    paths.sort();
    paths.into_iter().map(Specimen::read).collect()
}

impl Specimen {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let field =
            |name: &str| text.lines().find_map(|line| line.trim_start_matches(['/', '#', ' ']).strip_prefix(name));
        let kinds = field("fault: ").unwrap().split(", ").filter(|kind| *kind != "none");
        Self {
            problem: path.parent().unwrap().file_name().unwrap().to_str().unwrap().to_owned(),
            kinds: kinds.map(str::to_owned).collect(),
            options: field("options: ").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
            smallest: field("smallest: ")
                .into_iter()
                .flat_map(|starts| starts.split(" / "))
                .flat_map(matches)
                .collect(),
            path,
        }
    }

    pub fn name(&self) -> String {
        format!("{}/{}", self.problem, self.path.file_name().unwrap().display())
    }

    pub fn is_measured(&self) -> bool {
        self.kinds.iter().any(|kind| kind == "time" || kind == "memory")
    }

    /// The size of a report's case, and that of the smallest known, each in the contract's order.
    pub fn sizes(&self, fault: &Value) -> [(i64, i64); 2] {
        let starts = fault["case"]["matches"].as_array().unwrap().iter();
        let found: Vec<Vec<i64>> = starts.map(|each| serde_json::from_value(each["start"].clone()).unwrap()).collect();
        [&found, &self.smallest].map(|starts| {
            let (count, sum) = (starts.iter().flatten().count() as i64, starts.iter().flatten().sum());
            if self.is_on_a_strip() { (count, sum) } else { (sum, count) }
        })
    }

    /// As small as the smallest known up to 10 shards or 3 pieces, and within 10% beyond.
    pub fn is_small_enough(&self, fault: &Value) -> bool {
        let [found, known] = self.sizes(fault);
        if known.0 <= if self.is_on_a_strip() { 3 } else { 10 } { found <= known } else { 10 * found.0 <= 11 * known.0 }
    }

    fn is_on_a_strip(&self) -> bool {
        self.problem.starts_with("georgia")
    }
}

/// One match of a header, as often as it is repeated.
fn matches(text: &str) -> Vec<Vec<i64>> {
    let (start, times) = text.split_once(" *").unwrap_or((text, "1"));
    let number = |word: &str| word.parse::<i64>().unwrap();
    let run = |word: &str| match (word.split_once('x'), word.split_once("..")) {
        (Some((value, copies)), _) => vec![number(value); number(copies) as usize],
        (_, Some((first, last))) => (number(first)..=number(last)).collect(),
        _ => vec![number(word)],
    };
    vec![start.split_whitespace().flat_map(run).collect(); number(times) as usize]
}
