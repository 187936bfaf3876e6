#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pilefuzz::fuzz::parsers::case_format(bytes));
