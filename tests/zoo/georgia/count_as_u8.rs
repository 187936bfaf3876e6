// Parses the piece count with the same u8 type as the match count, and panics past 255.
// fault: crash
// smallest: 1..256
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let matches: u8 = words.next().unwrap().parse().unwrap();
    for _ in 0..matches {
        let count: u8 = words.next().unwrap().parse().unwrap();
        let mut cells: Vec<u32> = (0..count)
            .map(|_| words.next().unwrap().parse().unwrap())
            .collect();
        cells.push(0);
        cells.sort_unstable();
        let nim = cells
            .rchunks_exact(2)
            .fold(0, |nim, pair| nim ^ (pair[1] - pair[0] - 1));
        println!("{} will win", if nim == 0 { "Bob" } else { "Georgia" });
    }
}
