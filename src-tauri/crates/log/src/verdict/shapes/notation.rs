//! Reads the tables `load.txt` and `strict.txt`.
//!
//! | Notation | Meaning |
//! |---|---|
//! | `formats 3 4` | the definitions below apply to these formats, and replace earlier ones |
//! | `tool/call = …`, `Source = …` | the `data` of an event type; a shape that others use |
//! | `any`, `never`, `bool`, `number` | |
//! | `text`, `name` | a string; a string that is not empty |
//! | `count`, `positive` | an integer from 0; from 1 |
//! | `"a" \| 1 \| null` | one of these |
//! | `[x]`, `some [x]`, `one [x]` | a list of any length; of at least one; of exactly one |
//! | `{ a: x, b?: y }` | an object with `a`, perhaps `b` and, unless `...` follows, nothing else |
//! | `by kind ( a b: x  -: y  *: z )` | `x` if `kind` is `a` or `b`, `y` if absent, else `z` |

use std::collections::BTreeMap;
use std::iter::Peekable;

use super::{Case, Field, Shape, Table};

/// Panics on a mistake in `text`, which is part of the program.
pub(super) fn parse(text: &'static str, version: u32) -> Table {
    let mut parser = Parser {
        tokens: tokens(text).into_iter().peekable(),
        table: Table { shapes: Vec::new(), places: BTreeMap::new() },
        tags: Vec::new(),
    };
    let mut applies = false;
    while let Some(name) = parser.tokens.next() {
        if name == "formats" {
            applies = false;
            while let Some(format) = parser.tokens.next_if(|it| it.parse::<u32>().is_ok()) {
                applies |= format.parse() == Ok(version);
            }
            continue;
        }
        parser.expect("=");
        let shape = parser.shape();
        if applies {
            let place = parser.place(name);
            parser.table.shapes[place] = shape;
        }
    }
    parser.table
}

fn tokens(text: &'static str) -> Vec<&'static str> {
    let is_mark = |it: char| "{}[]():|=".contains(it);
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let words = lines.flat_map(|line| line.split([' ', ',']));
    let parts = words.flat_map(|word| word.split_inclusive(is_mark));
    let split = |part: &'static str| part.split_at(part.trim_end_matches(is_mark).len());
    parts.flat_map(|part| <[_; 2]>::from(split(part))).filter(|it| !it.is_empty()).collect()
}

struct Parser {
    tokens: Peekable<std::vec::IntoIter<&'static str>>,
    table: Table,
    /// The keys of the `by` around the current shape, which its object may therefore have.
    tags: Vec<&'static str>,
}

impl Parser {
    fn next(&mut self) -> &'static str {
        self.tokens.next().expect("the table ends inside a definition")
    }

    fn accept(&mut self, token: &str) -> bool {
        self.tokens.next_if(|it| *it == token).is_some()
    }

    fn expect(&mut self, token: &str) {
        assert_eq!(self.next(), token, "a mistake in a table of shapes");
    }

    /// A name may be used before it is defined. Until then it allows anything.
    fn place(&mut self, name: &'static str) -> usize {
        let shapes = &mut self.table.shapes;
        *self.table.places.entry(name.as_bytes()).or_insert_with(|| {
            shapes.push(Shape::Any);
            shapes.len() - 1
        })
    }

    fn shape(&mut self) -> Shape {
        let mut choices = vec![self.single()];
        while self.accept("|") {
            choices.push(self.single());
        }
        if choices.len() == 1 { choices.remove(0) } else { Shape::OneOf(choices) }
    }

    fn single(&mut self) -> Shape {
        match self.next() {
            "any" => Shape::Any,
            "never" => Shape::OneOf(Vec::new()),
            "bool" => Shape::OneOf(vec![Shape::Literal("true"), Shape::Literal("false")]),
            "number" => Shape::Number,
            "text" => Shape::Text,
            "name" => Shape::Name,
            "count" => Shape::Integer { least: 0 },
            "positive" => Shape::Integer { least: 1 },
            "[" => self.list(0..=usize::MAX),
            length @ ("some" | "one") => {
                self.expect("[");
                self.list(1..=if length == "one" { 1 } else { usize::MAX })
            }
            "{" => self.object(),
            "by" => self.cases(),
            name if name.starts_with(char::is_uppercase) => {
                Shape::Named { name, place: self.place(name) }
            }
            literal => {
                assert!(serde_json::from_str::<serde_json::Value>(literal).is_ok(), "{literal}");
                Shape::Literal(literal)
            }
        }
    }

    fn list(&mut self, length: std::ops::RangeInclusive<usize>) -> Shape {
        let item = Box::new(self.shape());
        self.expect("]");
        Shape::List { item, length }
    }

    fn object(&mut self) -> Shape {
        let tags = std::mem::take(&mut self.tags);
        let mut fields = Vec::new();
        let mut is_open = false;
        while !self.accept("}") {
            match self.next() {
                "..." => is_open = true,
                key => {
                    self.expect(":");
                    let is_required = !key.ends_with('?');
                    fields.push(Field {
                        key: key.trim_end_matches('?'),
                        is_required,
                        shape: self.shape(),
                    });
                }
            }
        }
        fields.extend(tags.iter().map(|key| Field { key, is_required: false, shape: Shape::Any }));
        self.tags = tags;
        Shape::Object { fields, is_open }
    }

    fn cases(&mut self) -> Shape {
        let key = self.next();
        self.expect("(");
        self.tags.push(key);
        let mut cases = Vec::new();
        while !self.accept(")") {
            let tags = std::iter::from_fn(|| Some(self.next()).filter(|it| *it != ":")).collect();
            cases.push(Case { tags, shape: self.shape() });
        }
        self.tags.pop();
        Shape::Cases { key, cases }
    }
}
