//! `sheetsnake template`

use std::path::PathBuf;

use anyhow::ensure;

use super::Usage;
use super::args::{Find, RuleFlags, tick, title, workbook_path};
use super::console::Console;
use crate::store::ClaimedFile;
use crate::workbook::templates::TEMPLATES;
use crate::workbook::write;

#[derive(clap::Args)]
pub struct TemplateArgs {
    /// A built-in template, or a file with a board in it
    #[arg(value_name = "NAME|FILE", requires = "output")]
    template: Option<PathBuf>,
    /// The workbook to write
    #[arg(short, long, value_name = "FILE", requires = "template", value_parser = workbook_path())]
    output: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    /// Milliseconds between moves, or 0 to play turn by turn
    #[arg(long, value_name = "MS", requires = "output", value_parser = tick())]
    tick: Option<u16>,
    /// The name of the level
    #[arg(long, value_name = "TEXT", requires = "output", value_parser = title)]
    title: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &TemplateArgs, console: &mut Console) -> anyhow::Result<()> {
    let (Some(template), Some(output)) = (&args.template, &args.output) else {
        ensure!(args.rules == RuleFlags::default(), Usage("flags that change a board need a template and -o".into()));
        return TEMPLATES.iter().try_for_each(|template| {
            let drawing = template.drawing();
            let (size, tick_ms) = (drawing.setup.size, drawing.preferences.tick_ms);
            console.print(format!("{:<8} {size}  {tick_ms} ms  {}", template.name, template.about))
        });
    };
    let stored = args.find.load(template)?;
    let mut drawing = stored.board()?;
    args.rules.apply(&mut drawing)?;
    drawing.preferences.tick_ms = args.tick.unwrap_or(drawing.preferences.tick_ms);
    args.title.iter().for_each(|title| drawing.preferences.title.clone_from(title));
    console.notices.extend([stored.notices, drawing.remarks].concat());
    let mut claimed = ClaimedFile::named(output, args.force)?;
    claimed.write(|file| write::template(&drawing.setup, drawing.seeded, &drawing.preferences, file))?;
    console.print_saved(claimed)
}
