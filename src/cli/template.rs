//! `sheetsnake template`

use std::path::PathBuf;

use super::args::{Find, workbook_path};
use super::console::Console;
use crate::store::{ClaimedFile, Notice};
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
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &TemplateArgs, console: &mut Console) -> anyhow::Result<()> {
    let (Some(template), Some(output)) = (&args.template, &args.output) else {
        return TEMPLATES.iter().try_for_each(|template| {
            let drawing = template.drawing();
            let (size, tick_ms) = (drawing.setup.size, drawing.preferences.tick_ms);
            console.print(format!("{:<8} {size}  {tick_ms} ms  {}", template.name, template.about))
        });
    };
    let (drawing, file) = args.find.template(template)?;
    console.notices.extend(file.into_iter().flat_map(|file| file.notices));
    console.notices.extend(drawing.remarks.into_iter().map(Notice::from));
    let mut claimed = ClaimedFile::named(output, args.force)?;
    claimed.write(|file| write::template(&drawing.setup, drawing.seeded, &drawing.preferences, file))?;
    console.notices.append(&mut claimed.notices);
    console.print_path(&claimed.target.path)
}
