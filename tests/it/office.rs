//! Real spreadsheet applications. These tests need LibreOffice with its Python bridge and openpyxl, and
//! fail without them: `cargo test -- --ignored`.

use crate::support::{Folder, Run};

fn convert(folder: &Folder, format: &str) {
    let profile = format!("-env:UserInstallation=file://{}", folder.path("profile").display());
    Run::of(folder.command("soffice").args([
        &profile,
        "--headless",
        "--convert-to",
        format,
        "--outdir",
        "out",
        "game.xlsx",
    ]))
    .exits(0);
}

#[test]
#[ignore = "needs LibreOffice and openpyxl"]
fn a_recording_survives_being_saved_by_other_programs() {
    let folder = Folder::new();
    folder
        .ok("--template maze --seed 9007199254740993 --speed-up --autopilot --headless --max-frames 300 -o game.xlsx");
    ["xlsx", "xlsm", "ods", "xls", "csv"].into_iter().for_each(|format| convert(&folder, format));
    Run::of(
        folder
            .command("python3")
            .args(["-c", "import openpyxl; openpyxl.load_workbook('game.xlsx').save('out/openpyxl.xlsx')"]),
    )
    .exits(0);

    let mut original = folder.show("game.xlsx");
    for name in ["game.xlsx", "game.xlsm", "game.ods", "game.xls", "openpyxl.xlsx"] {
        folder.ok(&format!("verify out/{name}"));
        assert_eq!(folder.show(&format!("out/{name}")), original, "{name}");
        assert_eq!(folder.show(&format!("out/{name} --frame 150")), folder.show("game.xlsx --frame 150"));
        assert!(
            folder.ok(&format!("resume out/{name} --autopilot --headless --max-frames 1")).out.starts_with("snake-")
        );
    }
    (original["frame"], original["last_frame"]) = (0.into(), 0.into());
    assert_eq!(folder.show("out/game.csv"), original);
}

#[test]
#[ignore = "needs LibreOffice"]
fn each_board_prints_on_one_page_and_each_frame_on_its_own() {
    for size in ["30x20", "5x5", "64x5", "5x64", "64x64"] {
        let folder = Folder::new();
        folder.ok(&format!("--size {size} --wrap --moves RRD -o game.xlsx"));
        convert(&folder, "pdf");
        let pdf = String::from_utf8_lossy(&folder.read("out/game.pdf")).into_owned();
        assert_eq!(pdf.matches("/Type/Page/").count(), 6 + 4, "{size}: six sheets and four frames");
    }
}
