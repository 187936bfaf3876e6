//! The limits that hold within one match.

use super::{FieldLimits, Limit, Order};
use crate::input::layout::{Field, Layout, View};
use crate::input::{Form, Size, Value};

impl FieldLimits {
    /// The words complete "match 3 ...".
    pub fn check_number(&self, layout: &Layout, field: usize, number: Value) -> Result<(), String> {
        let (limit, name) = (&self.of[field], &layout.fields[field].name);
        match limit.parity {
            _ if !(limit.low..=limit.high).contains(&number) => {
                let whose = if self.subtask == 0 {
                    "the limits allow".to_owned()
                } else {
                    format!("subtask {} allows", self.subtask)
                };
                Err(format!("has {number} for `{name}`, where {whose} {} to {}", limit.low, limit.high))
            }
            Some(parity) if number & 1 != parity => {
                Err(format!("has {number} for `{name}`, which must be {}", ["even", "odd"][parity as usize]))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn check_match(&self, layout: &Layout, view: &View) -> Result<(), String> {
        for (field, limit) in self.of.iter().enumerate() {
            let Field { name, form, .. } = &layout.fields[field];
            if !form.is_of_a_match() {
                continue;
            }
            let numbers = &view[field];
            let is_wrong = |&&number: &&Value| {
                number < limit.low || number > limit.high || limit.parity.is_some_and(|parity| number & 1 != parity)
            };
            if let Some(&number) = numbers.iter().find(is_wrong) {
                return self.check_number(layout, field, number);
            } else if let Some(most) = limit.match_sum.filter(|&most| Size::of(numbers).sum > most) {
                return Err(format!("has `{name}` that sum to more than {most}"));
            } else if let Some(most) = limit.most_members.filter(|&most| numbers.len() as i128 > most) {
                return Err(format!("has more than {most} members in `{name}`"));
            }
            let field = &layout.fields[field];
            match field.widths() {
                None if matches!(form, Form::Length) => {}
                None => limit.check_members(field, numbers)?,
                Some(_) => field
                    .pieces(|it| view.get(it))
                    .into_iter()
                    .try_for_each(|row| limit.check_members(field, &numbers[row]))?,
            }
        }
        for graph in &layout.graphs {
            graph.check(|field| view.get(field)).map_err(|flaw| format!("has a graph in which {flaw}"))?;
        }
        for &Order { lesser, greater, gap } in &self.orders {
            let (lows, highs) = (&view[lesser], &view[greater]);
            // A single number stands beside each member of a list.
            let mut pairs = lows.iter().cycle().zip(highs.iter().cycle()).take(lows.len().max(highs.len()));
            if let Some((low, high)) = pairs.find(|&(low, high)| *low > high.saturating_sub(gap)) {
                let (lesser, greater) = (&layout.fields[lesser].name, &layout.fields[greater].name);
                let order = match gap {
                    0 => format!("<= {greater}"),
                    1 => format!("< {greater}"),
                    _ => format!("<= {greater}{:+}", -gap),
                };
                return Err(format!("breaks {lesser} {order}, with {low} and {high}"));
            }
        }
        Ok(())
    }
}

impl Limit {
    /// Those of a list or a grid, or of one row that has its own length.
    #[inline]
    fn check_members(&self, field: &Field, members: &[Value]) -> Result<(), String> {
        let (name, spelt) = (&field.name, |member: Value| field.in_brief(&[member]));
        if self.is_sorted && !members.is_sorted() {
            Err(format!("lists `{name}` out of order"))
        } else if let Some(twice) = self.is_distinct.then(|| repeated(members)).flatten() {
            Err(format!("has {} twice in `{name}`", spelt(twice)))
        } else if let Some(&member) = self.members.iter().find(|member| !members.contains(member)) {
            Err(format!("has no {} in `{name}`", spelt(member)))
        } else {
            field.kind.check(members).map_err(|wanted| format!("has a `{name}` that is not {wanted}"))
        }
    }
}

pub(in crate::input) fn repeated(numbers: &[Value]) -> Option<Value> {
    /// So few are compared sooner than they are sorted.
    const FEW: usize = 24;
    if numbers.len() <= FEW {
        return (1..numbers.len()).find(|&at| numbers[..at].contains(&numbers[at])).map(|at| numbers[at]);
    } else if numbers.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}
