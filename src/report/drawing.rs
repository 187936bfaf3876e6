//! A position as a picture in a terminal.

use crate::game::Layout;

const WIDTH: usize = 72;
const HEIGHT: i32 = 6;

/// Empty if the position is too wide to be worth drawing.
pub(super) fn draw(layout: Layout, position: &[i32]) -> Vec<String> {
    let highest = position.iter().copied().max().unwrap_or(0);
    match layout {
        Layout::Piles => piles(position, highest),
        Layout::Strip if highest as usize <= WIDTH / 2 => {
            let cell = |cell| if position.contains(&cell) { "● " } else { "· " };
            let number = |cell: i32| if cell == 1 { format!("{cell:<8}") } else { format!("{cell:<10}") };
            let ruler = std::iter::once(1).chain((5..=highest).step_by(5)).map(number).collect();
            vec![(1..=highest).map(cell).collect(), ruler]
        }
        Layout::Strip => Vec::new(),
    }
}

fn piles(position: &[i32], highest: i32) -> Vec<String> {
    let width = highest.to_string().len().max(2) + 1;
    if position.len() * width > WIDTH || highest <= 0 {
        return Vec::new();
    }
    let rows = highest.min(HEIGHT);
    let line = |cell: &dyn Fn(i32) -> String| position.iter().map(|&pile| format!("{:>width$}", cell(pile))).collect();
    // A pile that is not empty is never drawn as if it were.
    let level = |row: i32| line(&|pile| if pile * rows > row * highest { "▇▇" } else { "" }.to_owned());
    (0..rows).rev().map(level).chain([line(&|pile| pile.to_string())]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_positions_are_drawn_to_scale() {
        assert_eq!(draw(Layout::Piles, &[2, 0, 1]), [" ▇▇      ", " ▇▇    ▇▇", "  2  0  1"]);
        assert_eq!(draw(Layout::Strip, &[2, 5]), ["· ● · · ● ", "1       5         "]);
        assert!(draw(Layout::Piles, &[1; 100]).is_empty());
    }
}
