//! The one place that turns a saved file into text, however an editor spelt it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Doing, Result, SyntaxError};

/// The most that a case or judge file may hold: four times the largest legal judge file, spelt in UTF-16.
pub(crate) const SIZE_LIMIT: usize = 1 << 20;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_limited(File::open(path).at("read", path)?, path)
}

/// Stops reading at the size limit, so that a huge or endless file is refused at once.
pub(crate) fn read_limited(reader: impl Read, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).at("read", name)?;
    if bytes.len() > SIZE_LIMIT {
        let line = 1 + bytes.iter().filter(|&&byte| byte == b'\n').count();
        let cause = "the file passes the size limit of 1 MiB here, and no legal file comes near that";
        return Err(SyntaxError::new(line, cause).in_file(name));
    }
    Ok(bytes)
}

/// Text with `\n` line ends. Bytes of a legacy encoding, which can only be in comments, become U+FFFD.
pub(crate) fn to_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&normalize(bytes)).into_owned()
}

/// Turns UTF-16 and UTF-32 into UTF-8 and all line ends into `\n`, and drops a byte-order mark and a final Ctrl-Z.
pub(crate) fn normalize(bytes: &[u8]) -> Vec<u8> {
    let wide = from_wide(bytes);
    let bytes = wide.as_ref().map_or(bytes, String::as_bytes);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    let mut out = Vec::with_capacity(bytes.len());
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
            b'\r' => out.push(b'\n'),
            _ => out.push(byte),
        }
    }
    out
}

fn from_wide(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        bytes.as_chunks().0.iter().map(|&quad| char::from_u32(unit(quad)).unwrap_or('\u{fffd}')).collect()
    };
    // Without a mark, the zero half of the first character tells: every file that we read starts with ASCII.
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => Some(utf32(u32::from_le_bytes)),
        [0, 0, 0xfe, 0xff, ..] => Some(utf32(u32::from_be_bytes)),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Some(utf16(u16::from_le_bytes)),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Some(utf16(u16::from_be_bytes)),
        _ => None,
    }
}
