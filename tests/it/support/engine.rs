//! Typing into a workbook in a real formula engine, and seeing what it shows.

#[path = "ironcalc.rs"]
mod ironcalc;

use serde_json::{Value, json};

use super::{Folder, Run, project};
pub use ironcalc::IronCalc;

/// The system's Python, which is the one that has the `uno` module.
const PYTHON: &str = "/usr/bin/python3";

#[derive(Debug, Clone, Copy)]
pub enum Engine {
    LibreOffice,
    /// Its steps can only type, or be empty.
    IronCalc,
}

impl Engine {
    /// A view of `range` after each step. `drive_replay.py` says what a step can be.
    pub fn drive(self, folder: &Folder, name: &str, range: &str, steps: &[Value]) -> Vec<View> {
        let views = match self {
            Self::LibreOffice => in_libreoffice(folder, name, range, steps),
            Self::IronCalc => in_ironcalc(folder, name, range, steps),
        };
        assert_eq!(views.len(), steps.len());
        assert!(views.iter().all(|view| view["errors"].as_u64().unwrap_or(0) == 0), "a formula gives an error");
        views.into_iter().map(View).collect()
    }
}

fn in_libreoffice(folder: &Folder, name: &str, range: &str, steps: &[Value]) -> Vec<Value> {
    folder.write("steps.json", Value::from(steps).to_string());
    let mut command = folder.command(PYTHON);
    let run = Run::of(command.arg("-B").arg(project("tests/drive_replay.py")).args([name, range, "steps.json"]));
    run.exits(0).json()["views"].as_array().unwrap().clone()
}

fn in_ironcalc(folder: &Folder, name: &str, range: &str, steps: &[Value]) -> Vec<Value> {
    let mut book = IronCalc::open(&folder.path(name));
    let take = |step: &Value| {
        let changed = step.get("type").is_none().then(|| book.untrue_results().len());
        step["type"].as_object().into_iter().flatten().for_each(|(cell, typed)| book.enter(cell, typed));
        json!({"rows": book.show(range), "changed_by_recalculation": changed})
    };
    steps.iter().map(take).collect()
}

pub struct View(pub Value);

impl View {
    /// A cell of the range, counted from 0, as text.
    pub fn text(&self, row: usize, column: usize) -> String {
        match &self.0["rows"][row][column] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
        }
    }
}
