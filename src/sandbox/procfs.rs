//! What `/proc` says of running processes.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

pub(super) struct Process {
    pub id: i32,
    pub parent: i32,
    pub group: i32,
    /// With that of the children that it has waited for.
    pub cpu: Duration,
    pub resident: u64,
    /// Running, waiting for a core, or waiting for a disk. For the main thread only.
    pub is_busy: bool,
}

impl Process {
    pub fn read(id: i32) -> Option<Self> {
        Self::parse(id, Path::new(&format!("/proc/{id}/stat")))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| Self::read(entry.file_name().to_str()?.parse().ok()?))
    }

    pub fn has_busy_thread(&self) -> bool {
        let mut threads = fs::read_dir(format!("/proc/{}/task", self.id)).into_iter().flatten().flatten();
        self.is_busy
            || threads.any(|thread| Self::parse(self.id, &thread.path().join("stat")).is_some_and(|it| it.is_busy))
    }

    fn parse(id: i32, path: &Path) -> Option<Self> {
        let stat = fs::read(path).ok()?;
        // The name, in brackets, may hold anything. Fields are numbered as in proc(5).
        let after_name = str::from_utf8(&stat[stat.iter().rposition(|&byte| byte == b')')? + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Self {
            id,
            parent: field(4)? as i32,
            group: field(5)? as i32,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident: field(24)? * page_size() as u64,
            is_busy: matches!(fields[0], "R" | "D"),
        })
    }
}
