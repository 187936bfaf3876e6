#![no_main]

pilefuzz_fuzz::problem_target!("world-ender");
