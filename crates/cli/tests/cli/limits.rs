//! What is past a limit of the manual is refused, under a cap on memory and processor time.

use std::fs::File;
use std::io::Write;

use crate::{Answer, Desk};

fn capped(desk: &Desk, arguments: &[&str]) -> Answer {
    let mut command = desk.command_after("ulimit -v 1000000 2>/dev/null; ulimit -t 30", arguments);
    command.env("MALLOC_ARENA_MAX", "1").output().unwrap().into()
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    for (file, size, limit) in [("plan.geojson", 50 << 30, "over 1024 MB"), ("more.play", 17 << 20, "over 16 MB")] {
        let desk = Desk::with_drill();
        File::create(desk.path("drill").join(file)).unwrap().set_len(size).unwrap();
        capped(&desk, &["check", "drill"]).is_refused(&[file, limit]);
    }
    let endless = Desk::new().command(&["fmt", "-"]).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
    Answer::from(endless).is_refused(&["over 16 MB"]);
}

#[test]
fn what_is_nested_too_deeply_or_asks_for_too_much_is_refused() {
    let stairs: String = (1..2000).map(|depth| " ".repeat(depth) + "repeat:\n").collect();
    let room = r#"{"type": "Feature", "properties": {"copies": 1e9, "spacing": [2, 0]}, "geometry":
        {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}}"#;
    for (file, text) in [
        ("more.play", format!("to climb:\n{stairs}")),
        ("more.play", format!("to climb:\n    wait until {}\n", nested("(", "true", ")", 100_000))),
        ("more.play", format!("to climb:\n    wait until {}\n", nested("(", "true", ")", 90))),
        ("scenario.toml", format!("name = {}", nested("[", "", "]", 100_000))),
        ("plan.geojson", format!("{{\"features\": [{{\"properties\": {}}}]}}", nested("[", "", "]", 100_000))),
        ("plan.geojson", format!("{{\"type\": \"FeatureCollection\", \"features\": [{room}]}}")),
        ("cast.csv", "count\n1000000000\n".to_owned()),
        ("cast.csv", format!("count\n{}", "900000\n".repeat(1000))),
    ] {
        let desk = Desk::with_drill();
        desk.write(&format!("drill/{file}"), &text);
        capped(&desk, &["check", "drill"]).is_refused(&[file]);
    }
    let desk = Desk::with_drill();
    desk.write("deep.txt", &nested("(", "wait", ")", 4000));
    capped(&desk, &["compile", "drill", "deep.txt", "--to", "formal"]).is_refused(&["deep.txt"]);
    desk.write("deep.pddl", &nested("(", "define", ")", 100_000));
    capped(&desk, &["plan", "deep.pddl", "deep.pddl"]).is_refused(&["deep.pddl"]);
}

#[test]
fn a_plan_or_a_level_that_is_too_detailed_is_refused() {
    let wall = |points: usize| {
        let line = "[0, 0], [1, 1], ".repeat(points / 2);
        format!(
            r#"{{"properties": {{"class": "Wall"}}, "geometry": {{"type": "LineString", "coordinates": [{line}[2, 2]]}}}}"#
        )
    };
    for (count, points, limit) in
        [(100_001, 2, "100000 features"), (1, 100_000, "100000 points"), (11, 99_000, "1000000 points")]
    {
        let desk = Desk::with_drill();
        desk.write("drill/plan.geojson", &format!("{{\"features\": [{}]}}", vec![wall(points); count].join(",\n")));
        capped(&desk, &["check", "drill"]).is_refused(&["plan.geojson", limit]);
    }
    for (count, limit) in [(500, "hundreds deep"), (5_000_001, "over 5000000 triangles")] {
        let desk = Desk::new();
        desk.write("level.obj", &format!("v 0 0 0\nv 0 0 99\nv 99 0 0\n{}", "f 1 2 3\n".repeat(count)));
        desk.write("queries.txt", "1 0 1 2 0 2\n");
        capped(&desk, &["path", "level.obj", "--queries", "queries.txt"]).is_refused(&["level.obj", limit]);
    }
}

/// With one sheet, which has these cells and then so many megabytes of spaces.
fn write_workbook(desk: &Desk, cells: &[(&str, u32)], spaces_mb: usize) {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |sort, target| {
        format!(r#"<Relationships><Relationship Id="rId1" Type="{OFFICE}/{sort}" Target="{target}"/></Relationships>"#)
    };
    let cell = |(column, row): &(&str, u32)| {
        format!(r#"<row r="{row}"><c r="{column}{row}" t="inlineStr"><is><t>name</t></is></c></row>"#)
    };
    let book = format!(
        r#"<workbook xmlns:r="{OFFICE}"><sheets><sheet name="Staff" sheetId="1" r:id="rId1"/></sheets></workbook>"#
    );
    let sheet = format!("<worksheet><sheetData>{}</sheetData></worksheet>", cells.iter().map(cell).collect::<String>());
    let mut archive = zip::ZipWriter::new(File::create(desk.path("staff.xlsx")).unwrap());
    for (name, text) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", book),
        ("xl/worksheets/sheet1.xml", sheet),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let spaces = vec![b' '; 1 << 20];
    (0..spaces_mb).for_each(|_| archive.write_all(&spaces).unwrap());
    archive.finish().unwrap();
}

#[test]
fn a_small_workbook_cannot_ask_for_much_memory() {
    let (desk, new) = (Desk::with_office(), ["new", "drill", "--plan", "office.geojson", "--cast", "staff.xlsx"]);
    write_workbook(&desk, &[("A", 1), ("CA", 1_048_576)], 0);
    capped(&desk, &new).is_refused(&["staff.xlsx", "the cell CA1048576"]);
    write_workbook(&desk, &[("A", 1), ("A", 2)], 257);
    capped(&desk, &new).is_refused(&["staff.xlsx", "over 256 MB"]);
    write_workbook(&desk, &[("A", 1), ("A", 2)], 1);
    assert_eq!(capped(&desk, &new).status, 0);
}
