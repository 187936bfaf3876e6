//! Reading the text of `input`.

use super::{Count, Field, Form, Layout, Level, Line, MOST_FIELDS, MOST_LEVELS, Repeat};
use crate::base::error::SyntaxError;
use crate::base::text::quoted;
use crate::input::MOST_NUMBERS;
use crate::input::kind::{Kind, Numbers};
use crate::input::limits::{declared, statements};

impl std::str::FromStr for Layout {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::read_lines(text, &[])
    }
}

/// The fields that hold letters or words, by name.
type Kinds<'a> = &'a [(String, &'static dyn Kind)];

impl Layout {
    /// It needs the `limits` too, which say what each field holds. An error names which of the two texts it is in.
    pub fn read(input: &str, limits: &str) -> Result<Self, (&'static str, SyntaxError)> {
        let kinds = declared::kinds(limits).map_err(|error| ("limits", error))?;
        let mut layout = Self::read_lines(input, &kinds).map_err(|error| ("input", error))?;
        let shaped = statements(&layout, limits).and_then(|statements| declared::add_shapes(&mut layout, &statements));
        shaped.map(|()| layout).map_err(|error| ("limits", error))
    }

    fn read_lines(text: &str, kinds: Kinds) -> Result<Self, SyntaxError> {
        let whole = Level { repeat: Repeat::Times(Count::Fixed(1)), lines: Vec::new(), first_field: 0 };
        let mut layout = Self { fields: Vec::new(), levels: vec![whole], graphs: Vec::new(), implied_length: None };
        // The indentation of the lines of the current level, and of the `repeat` above them.
        let (mut current, mut outer, mut last) = (None, None, 1);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap_or(line).trim_end();
            let (words, error) = (line.trim_start(), |cause: &str| SyntaxError::new(number, cause));
            let indent = line.len() - words.len();
            if words.is_empty() {
                continue;
            } else if Some(indent) <= outer && current.is_none() {
                return Err(error("indent the lines that belong to the `repeat` above"));
            } else if Some(indent) <= outer {
                return Err(error("nothing may follow the lines of a `repeat`: indent this line, or move it above"));
            } else if indent != *current.get_or_insert(indent) {
                return Err(error("give this line the same indentation as the line above"));
            }
            last = number;
            match words.strip_prefix("repeat").filter(|rest| !rest.starts_with(is_in_name)) {
                Some(rest) => {
                    layout.add_repeat(rest).map_err(|cause| error(&cause))?;
                    (current, outer) = (None, current);
                }
                None => layout.add_line(words, kinds).map_err(|cause| error(&cause))?,
            }
        }
        layout.check().map_err(|cause| SyntaxError::new(last, cause))?;
        Ok(layout)
    }

    fn add_repeat(&mut self, rest: &str) -> Result<(), String> {
        const FORMS: &str = "expected `repeat t:`, `repeat until EOF:`, `repeat until 0:` or `repeat until 0 0:`";
        let words: Vec<&str> = rest.strip_suffix(':').ok_or(FORMS)?.split_whitespace().collect();
        let repeat = match words[..] {
            ["until", end] if end.eq_ignore_ascii_case("eof") => Repeat::UntilEnd,
            ["until", ref numbers @ ..] if !numbers.is_empty() => {
                Repeat::Until(numbers.iter().map(|word| word.parse().map_err(|_| FORMS)).collect::<Result<_, _>>()?)
            }
            [times] | [times, "times"] => match self.count(times, Form::Counter)? {
                Count::Formula(..) => {
                    return Err("the count of a `repeat` must be a single field or a number".to_owned());
                }
                count => Repeat::Times(count),
            },
            _ => return Err(FORMS.to_owned()),
        };
        if self.levels.len() == MOST_LEVELS {
            return Err(format!("at most {} repeats may be nested", MOST_LEVELS - 1));
        } else if repeat == Repeat::UntilEnd && self.depth() > 0 {
            return Err("only the outermost `repeat` can go on until EOF".to_owned());
        } else if repeat == Repeat::Times(Count::Fixed(0)) {
            return Err("a `repeat` must run at least once".to_owned());
        }
        self.levels.push(Level { repeat, lines: Vec::new(), first_field: self.fields.len() });
        Ok(())
    }

    fn add_line(&mut self, text: &str, kinds: Kinds) -> Result<(), String> {
        const WITH_A_COLON: &str = "a line with a colon must look like `n lines: a b`, or begin with `repeat`. Texts \
            and shapes go in `limits`";
        let mut fields = Vec::new();
        let line = match (text.split_once(':'), &items(text)[..]) {
            (Some((head, names)), _) => {
                let head = head.trim_end().strip_suffix("lines").or(head.trim_end().strip_suffix("line"));
                let head = head.filter(|_| !names.trim().is_empty()).ok_or(WITH_A_COLON)?;
                let rows = self.count(&head.replace(char::is_whitespace, ""), Form::Length)?;
                items(names).iter().try_for_each(|item| self.add_item(item, Some(rows), kinds, &mut fields))?;
                Line::Table(rows, fields)
            }
            (None, [grid]) if grid.contains("][") => {
                let (name, counts) = grid.split_once('[').unwrap_or_default();
                let (rows, width) = counts.split_once("][").unwrap_or_default();
                let rows = self.count(rows, Form::Length)?;
                self.add_item(&format!("{name}[{width}"), Some(rows), kinds, &mut fields)?;
                Line::Table(rows, fields)
            }
            (None, items) => {
                items.iter().try_for_each(|item| self.add_item(item, None, kinds, &mut fields))?;
                Line::Row(fields)
            }
        };
        self.levels.last_mut().expect("there is the whole input").lines.push(line);
        Ok(())
    }

    /// Adds a name, or a name with a count, to the fields of its `line`. In a table, that has so many `rows`.
    fn add_item(&mut self, item: &str, rows: Option<Count>, kinds: Kinds, line: &mut Vec<usize>) -> Result<(), String> {
        let (name, width) = item.strip_suffix(']').and_then(|item| item.split_once('[')).unzip();
        let name = name.unwrap_or(item);
        let kind = kinds.iter().find(|(declared, _)| declared == name).map_or(&Numbers as &dyn Kind, |(_, kind)| *kind);
        let column = width.and_then(|width| self.find(width)).filter(|field| rows.is_some() && line.contains(field));
        let width = match (width, column) {
            (_, Some(column)) => Some(self.make_widths(column)?),
            (Some(width), _) => Some(self.count(width, Form::Length)?),
            _ if kind.is_one_word() => Some(self.add_hidden_length(name, rows)?),
            _ => None,
        };
        let count = match (rows, width) {
            (_, Some(Count::Total(_))) | (None, _) => width,
            (Some(rows), Some(width)) => Some(
                rows.times(width).ok_or("each side of a grid must be a number, or a simple term such as n-1 or 2*n")?,
            ),
            (Some(_), None) => rows,
        };
        let field = self.add_field(name, count.map_or(Form::Number, Form::List))?;
        (self.fields[field].kind, self.fields[field].rows) = (kind, rows.zip(width));
        line.push(field);
        Ok(())
    }

    fn make_widths(&mut self, column: usize) -> Result<Count, String> {
        let field = &mut self.fields[column];
        let rows = field.form.length().filter(|_| field.rows.is_none() && field.kind.is_amount());
        field.form = Form::Widths(rows.ok_or_else(|| format!("`{}` is not one number on each line", field.name))?);
        Ok(Count::Total(column))
    }

    fn add_hidden_length(&mut self, text: &str, rows: Option<Count>) -> Result<Count, String> {
        let length = self.add_field(text, rows.map_or(Form::Length, Form::Widths))?;
        (self.fields[length].name, self.fields[length].is_hidden) = (format!("len({text})"), true);
        Ok(if rows.is_some() { Count::Total(length) } else { Count::Field(length) })
    }

    fn add_field(&mut self, name: &str, form: Form) -> Result<usize, String> {
        if !is_name(name) {
            return Err(format!("expected a name such as n, or a list such as heaps[n], found {}", quoted(name)));
        } else if ["number", "sum", "repeats", "in", "assumed"].contains(&name) {
            return Err(format!("`{name}` is a reserved word: give the field another name"));
        } else if self.find(name).is_some() {
            return Err(format!("two fields are called `{name}`: give each a name of its own"));
        } else if self.fields.len() == MOST_FIELDS {
            return Err(format!("an input may have at most {MOST_FIELDS} fields: use a list, such as a[20]"));
        }
        self.fields.push(Field {
            name: name.to_owned(),
            level: self.depth(),
            form,
            kind: &Numbers,
            rows: None,
            is_hidden: false,
        });
        Ok(self.fields.len() - 1)
    }

    /// The fields in it are earlier numbers, which then are of this form.
    fn count(&mut self, text: &str, form: Form) -> Result<Count, String> {
        let count = Count::read(text, |name| self.find(name)).ok_or_else(|| {
            let formulas = "n-1, 2*n, n*m, n+m or 2^n";
            format!(
                "{} is not a valid count: write an earlier field, a number up to {MOST_NUMBERS}, or a term such as \
                 {formulas}",
                quoted(text)
            )
        })?;
        count.fields().try_for_each(|field| self.use_as(field, form)).map(|()| count)
    }

    pub(in crate::input) fn use_as(&mut self, index: usize, form: Form) -> Result<(), String> {
        let depth = self.depth();
        let field = &mut self.fields[index];
        let name = &field.name;
        match field.form {
            Form::List(_) | Form::Widths(_) => Err(format!("`{name}` is a list, and so cannot be a count")),
            _ if !field.kind.is_amount() => Err(format!("`{name}` is a word, and so cannot be a count")),
            _ if form == Form::Counter && field.level != depth => {
                Err(format!("`{name}` must be read at the same indentation as its `repeat`"))
            }
            used if used != Form::Number && used != form => {
                Err(format!("`{name}` cannot both count a `repeat` and be the length of a list"))
            }
            _ => {
                field.form = form;
                Ok(())
            }
        }
    }

    fn check(&self) -> Result<(), String> {
        if self.levels[self.depth()].lines.is_empty() {
            return Err("name the numbers of a match, as in `n k` or `heaps[n]`".to_owned());
        }
        for (index, level) in self.levels.iter().enumerate() {
            let Repeat::Until(end) = &level.repeat else { continue };
            let first = self.fields[self.fields_from(index)]
                .iter()
                .filter(|field| !field.is_hidden)
                .take(end.len())
                .filter(|field| field.level == index);
            let numbers = first.map(|field| match field.form {
                Form::List(Count::Fixed(count)) => count,
                _ => 1,
            });
            if numbers.sum::<usize>() < end.len() {
                return Err(format!(
                    "the lines of a `repeat until` must begin with as many numbers as follow `until`, which is {}",
                    end.len()
                ));
            }
        }
        Ok(())
    }
}

/// The words of a line. A count in brackets may hold spaces.
fn items(line: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match items.last_mut().filter(|last| last.matches('[').count() > last.matches(']').count()) {
            Some(open) => *open += word,
            None => items.push(word.to_owned()),
        }
    }
    items
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn is_name(word: &str) -> bool {
    word.len() <= 40 && word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.chars().all(is_in_name)
}
