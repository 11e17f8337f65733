//! The rows of one patch file, reduced to the few values we need. The rest may be secret.

use std::ops::RangeInclusive;

use saphyr::{MarkedYaml, ScalarStyle, ScanError, YamlData, YamlLoader};
use saphyr_parser::Parser;

/// The value of a key in a patch file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Text(String),
    /// JavaScript, which DSH runs at start-up.
    Script(String),
    Other,
}

/// One row of a patch file.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub id: Option<String>,
    pub package: Option<String>,
    pub disabled: Option<bool>,
    /// `None` if the row leaves the configuration as it is.
    pub config: Option<Config>,
    /// From 1. They include the `insert:` line if the row is its only one.
    pub lines: RangeInclusive<usize>,
}

/// The keys of a row's `config` that we read.
#[derive(Clone, Debug)]
pub(super) struct Config {
    pub root: Option<Value>,
    pub cleanup_period_days: Option<Value>,
}

pub(super) fn rows(text: &str) -> Result<Vec<Row>, ScanError> {
    let mut loader = YamlLoader::<MarkedYaml>::default();
    // Resolving scalars would discard the values that are tagged `!!js`.
    loader.early_parse(false);
    Parser::new_from_str(text).load(&mut loader, true)?;
    if let Some(error) = loader.error() {
        return Err(error.clone());
    }
    let mut rows = Vec::new();
    for document in loader.into_documents() {
        items(&document).iter().for_each(|node| collect(node, node, &mut rows));
    }
    Ok(rows)
}

/// Adds `node` and the rows nested in it. To be rid of `node`, one removes `extent`.
fn collect(node: &MarkedYaml, extent: &MarkedYaml, rows: &mut Vec<Row>) {
    let text = |key| match field(node, key).and_then(value) {
        Some(Value::Text(text)) => Some(text),
        _ => None,
    };
    let config = field(node, "config");
    rows.push(Row {
        id: text("id"),
        package: text("name"),
        disabled: text("disabled").map(|flag| flag.eq_ignore_ascii_case("true")),
        config: config.map(|config| {
            let scripted = matches!(value(config), Some(Value::Script(_)));
            let get = |key| if scripted { Some(Value::Other) } else { value(field(config, key)?) };
            Config { root: get("root"), cleanup_period_days: get("cleanupPeriodDays") }
        }),
        lines: extent.span.start.line()..=last_line(extent),
    });
    let inserted = field(node, "insert").map_or(&[][..], items);
    for row in inserted {
        collect(row, if inserted.len() == 1 { extent } else { row }, rows);
    }
    // The configuration of a group is a list of rows.
    for row in config.map_or(&[][..], items) {
        collect(row, row, rows);
    }
}

fn items<'a, 'input>(node: &'a MarkedYaml<'input>) -> &'a [MarkedYaml<'input>] {
    node.data.as_sequence().map_or(&[], Vec::as_slice)
}

fn field<'a, 'input>(node: &'a MarkedYaml<'input>, name: &str) -> Option<&'a MarkedYaml<'input>> {
    let named =
        |key: &MarkedYaml| matches!(&key.data, YamlData::Representation(k, ..) if k == name);
    node.data.as_mapping()?.iter().find_map(|(key, value)| named(key).then_some(value))
}

/// `None` for YAML's null.
fn value(node: &MarkedYaml) -> Option<Value> {
    match &node.data {
        YamlData::Representation(code, _, Some(tag)) if tag.suffix == "js" => {
            Some(Value::Script(code.to_string()))
        }
        YamlData::Representation(text, ScalarStyle::Plain, _)
            if matches!(&**text, "" | "~" | "null") =>
        {
            None
        }
        YamlData::Representation(text, ..) => Some(Value::Text(text.to_string())),
        _ => Some(Value::Other),
    }
}

/// A block's own span runs on to the next row, past blank lines and comments.
fn last_line(node: &MarkedYaml) -> usize {
    let last = node.data.as_mapping().and_then(|fields| fields.values().next_back());
    last.or(items(node).last()).map_or(node.span.end.line(), last_line)
}
