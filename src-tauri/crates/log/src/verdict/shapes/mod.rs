//! Tables of the keys and values that each event type may have, and the check against them.

mod notation;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::NEWEST_FORMAT;
use crate::json::Value;

/// What a JSON value must look like.
enum Shape {
    Any,
    Number,
    Text,
    Name,
    Integer { least: i64 },
    Literal(&'static str),
    OneOf(Vec<Shape>),
    List { item: Box<Shape>, length: RangeInclusive<usize> },
    Object { fields: Vec<Field>, is_open: bool },
    Cases { key: &'static str, cases: Vec<Case> },
    Named { name: &'static str, place: usize },
}

struct Field {
    key: &'static str,
    is_required: bool,
    shape: Shape,
}

struct Case {
    tags: Vec<&'static str>,
    shape: Shape,
}

/// The shapes of one format, by event type or by name.
pub(super) struct Table {
    shapes: Vec<Shape>,
    places: BTreeMap<&'static [u8], usize>,
}

/// A value, and what a repair needs to know of its place in the event.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub value: Value<'a>,
    /// The key that it, or its list, stands under.
    pub key: &'a [u8],
    /// The innermost named shape that it is part of, and the value that has that shape.
    pub within: Option<(&'static str, Value<'a>)>,
}

/// How the value at a [`Place`] differs from its shape.
#[derive(Clone, Copy)]
pub(super) enum Violation<'a> {
    Unexpected { key: &'a [u8], value: Value<'a> },
    Missing { key: &'static str },
    Wrong,
}

type Tables = [OnceLock<Table>; NEWEST_FORMAT as usize + 1];

impl Table {
    pub fn for_loading(version: u32) -> &'static Self {
        static TABLES: Tables = [const { OnceLock::new() }; _];
        TABLES[version as usize].get_or_init(|| notation::parse(include_str!("load.txt"), version))
    }

    pub fn strict(version: u32) -> &'static Self {
        static TABLES: Tables = [const { OnceLock::new() }; _];
        TABLES[version as usize]
            .get_or_init(|| notation::parse(include_str!("strict.txt"), version))
    }

    /// Shows `found` each way in which `value` differs from the entry `name`, if there is one.
    pub fn check<'a>(
        &self,
        name: &[u8],
        value: Value<'a>,
        found: &mut dyn FnMut(Place<'a>, Violation<'a>),
    ) {
        if let Some(&place) = self.places.get(name) {
            self.walk(&self.shapes[place], Place { value, key: b"data", within: None }, found);
        }
    }

    pub fn allows(&self, name: &str, value: Value) -> bool {
        let mut is_allowed = true;
        self.check(name.as_bytes(), value, &mut |_, _| is_allowed = false);
        is_allowed
    }

    fn walk<'a>(
        &self,
        shape: &Shape,
        at: Place<'a>,
        found: &mut dyn FnMut(Place<'a>, Violation<'a>),
    ) {
        let value = at.value;
        match shape {
            Shape::Named { name, place } => {
                self.walk(&self.shapes[*place], Place { within: Some((name, value)), ..at }, found);
            }
            Shape::List { item, length } if value.is_array() => {
                let mut count = 0;
                for value in value.items() {
                    self.walk(item, Place { value, ..at }, found);
                    count += 1;
                }
                if !length.contains(&count) {
                    found(at, Violation::Wrong);
                }
            }
            Shape::Object { fields, is_open } if value.is_object() => {
                let mut seen = 0_u32;
                for (key, value) in value.members() {
                    match fields.iter().position(|field| field.key.as_bytes() == key) {
                        Some(place) => {
                            seen |= 1 << place;
                            self.walk(&fields[place].shape, Place { value, key, ..at }, found);
                        }
                        None if *is_open => {}
                        None => found(at, Violation::Unexpected { key, value }),
                    }
                }
                for (place, field) in fields.iter().enumerate() {
                    if field.is_required && seen & 1 << place == 0 {
                        found(at, Violation::Missing { key: field.key });
                    }
                }
            }
            Shape::Cases { key, cases } if value.is_object() => {
                let tag = value.get(key);
                let text = tag.map_or(Some(&b"-"[..]), Value::string);
                let is_chosen = |it: &&str| *it == "*" || Some(it.as_bytes()) == text;
                match (cases.iter().find(|case| case.tags.iter().any(is_chosen)), tag) {
                    (Some(case), _) => self.walk(&case.shape, at, found),
                    (None, Some(value)) => {
                        found(Place { value, key: key.as_bytes(), ..at }, Violation::Wrong);
                    }
                    (None, None) => found(at, Violation::Missing { key }),
                }
            }
            scalar if scalar.accepts(value) => {}
            _ => found(at, Violation::Wrong),
        }
    }
}

impl Shape {
    /// For the shapes that have no parts.
    fn accepts(&self, value: Value) -> bool {
        match self {
            Self::Any => true,
            Self::Number => matches!(value.raw()[0], b'-' | b'0'..=b'9'),
            Self::Text => value.string().is_some(),
            Self::Name => value.string().is_some_and(|it| !it.is_empty()),
            Self::Integer { least } => value.integer().is_some_and(|it| it >= *least),
            Self::Literal(literal) => value.is_same_as_text(literal.as_bytes()),
            Self::OneOf(choices) => choices.iter().any(|choice| choice.accepts(value)),
            _ => false,
        }
    }
}

#[test]
fn the_tables_of_every_format_parse_and_cover_the_oldest_vocabulary() {
    for version in 0..=NEWEST_FORMAT {
        assert!(Table::for_loading(version).places.contains_key(&b"user/message"[..]));
        assert!(Table::strict(version).places.contains_key(&b"user/message"[..]));
    }
    let types = Table::strict(0).places.keys().filter(|name| name.contains(&b'/'));
    assert_eq!(types.filter(|name| crate::rows::vocabulary::is_known(name, 0)).count(), 51);
}
