//! Taking turns: policies, lines, doors and bridges, avatars, and that every wait comes to an end.

mod avatars;
mod lines;
mod passages;
mod policies;
mod sweep;

use callboard::Simulation;

use crate::drill::*;

/// Each customer comes on at its `entrance time`, is served, and goes to the far corner.
const SHOP: &str = "use turns
kind Person:
    service: number = 6 s
action be served at <c: Counter>:
    needs you are within 1.5 m of c
    takes your service
goal shop
to shop:
    go to the nearest Counter
    be served at the nearest Counter
    go through the nearest Exit
role Customer:
    to default:
        shop
";

/// A hall of 20 by 14 m, with a counter in the middle of its north wall.
fn hall() -> Vec<serde_json::Value> {
    vec![
        area("Room", "Hall", [0.0, 0.0, 20.0, 14.0]),
        point("Counter", "the counter", [10.0, 13.5]),
        line("Exit", "the exit", [20.0, 11.0, 20.0, 13.0]),
    ]
}

/// Each row gives a name and then `columns`. They come in one after another, 2 s apart.
fn customers(columns: &str, rows: &[&str]) -> String {
    let row = |(index, row): (usize, &&str)| format!("{},10,4,1.3,Customer,{row}\n", 2 * index);
    format!("entrance time,x,y,speed,kind,name{columns}\n{}", rows.iter().enumerate().map(row).collect::<String>())
}

fn shop(plan: &[serde_json::Value], cast: &str, more: &str) -> Drill {
    Drill::new(plan, cast).staged("", &format!("{SHOP}{more}"))
}

/// The names of those who have been served, in order.
fn served(log: &Log) -> Vec<&str> {
    texts(log, &["acted"]).into_iter().filter_map(|text| text.split_once(" is served at")).map(|own| own.0).collect()
}

fn is_so(run: &Simulation, condition: &str) -> bool {
    run.query(condition).unwrap() == callboard::Value::Flag(true)
}
