//! What each field holds, and how it is tied to the others. Each drawn match asks this, so it is worked out only once.

use super::{Form, Layout};

#[derive(Clone)]
pub(super) struct Ties {
    pub is_amount: bool,
    pub is_plain: bool,
    /// The lists whose length depends on this field.
    pub lists: Vec<usize>,
    /// For a list whose kind gives it a shape: the length that follows from that shape.
    pub chosen_length: Option<usize>,
    /// Whether it is such a length.
    pub is_chosen: bool,
    /// The single amounts before it.
    pub earlier_amounts: Vec<usize>,
    /// Whether a match has other numbers of the game.
    pub has_company: bool,
}

impl Ties {
    pub fn of(layout: &Layout, field: usize) -> Self {
        let chosen_length = |list: usize| {
            let has_a_shape = layout.fields[list].is_amount() && !layout.is_plain(list);
            layout.own_length(list).filter(|_| has_a_shape)
        };
        let is_single_amount =
            |&other: &usize| layout.fields[other].form == Form::Number && layout.fields[other].is_amount();
        Self {
            is_amount: layout.fields[field].is_amount(),
            is_plain: layout.is_plain(field),
            lists: layout.lists_of(field).collect(),
            chosen_length: chosen_length(field),
            is_chosen: layout.lists_of(field).any(|list| chosen_length(list).is_some()),
            earlier_amounts: (0..field).filter(is_single_amount).collect(),
            has_company: layout.fields_that(Form::is_free).nth(1).is_some(),
        }
    }
}
