//! Snapshots that a stranger has changed, with checksums to match. Each sort of field that comes up in the examples is
//! given wrong values, and the snapshot must be refused or else run on.
//!
//! One in `FORGERIES_ONE_IN` is tried.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use base::Stream;
use callboard::{Options, Scenario, Simulation};
use rmpv::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::inputs::{Meddler, Meddling};

const MAGIC: &[u8] = b"callboard snapshot\n";

fn packed(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).unwrap();
    bytes
}

/// The header, the key and the state.
fn opened(snapshot: &[u8]) -> Value {
    let mut rest = snapshot.strip_prefix(MAGIC).unwrap();
    Value::Array([(); 3].map(|()| rmpv::decode::read_value(&mut rest).unwrap()).into())
}

fn sealed(whole: &Value) -> Vec<u8> {
    let (mut header, state) = (whole[0].clone(), [packed(&whole[1]), packed(&whole[2])].concat());
    let Value::Map(members) = &mut header else { unreachable!() };
    members.iter_mut().filter(|own| own.0.as_str() == Some("checksum")).for_each(|own| own.1 = xxh3_64(&state).into());
    [MAGIC, &packed(&header), &state].concat()
}

fn parts(value: &Value) -> Vec<(&str, &Value)> {
    match value {
        // A short one is more likely a tuple than a list.
        Value::Array(items) if items.len() <= 6 => ["0", "1", "2", "3", "4", "5"].into_iter().zip(items).collect(),
        Value::Array(items) => items.iter().map(|own| ("0", own)).collect(),
        Value::Map(members) => {
            members.iter().flat_map(|(key, own)| [("key", key), (key.as_str().unwrap_or("value"), own)]).collect()
        }
        _ => Vec::new(),
    }
}

fn at<'a>(value: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(value, |value, &index| match value {
        Value::Array(items) => &mut items[index],
        Value::Map(members) => {
            let (key, own) = &mut members[index / 2];
            if index % 2 == 0 { key } else { own }
        }
        _ => unreachable!(),
    })
}

/// Where each field is, by its sort: its last names, and the type of its value.
fn survey(value: &Value, names: &mut Vec<String>, path: &mut Vec<usize>, all: &mut BTreeMap<String, Vec<Vec<usize>>>) {
    let is_empty = value.as_array().is_some_and(Vec::is_empty) || value.as_map().is_some_and(Vec::is_empty);
    let last = names.iter().rposition(|own| own.len() > 1).unwrap_or_default();
    let before = names[..last].iter().rfind(|own| own.len() > 1).map_or("", String::as_str);
    if !is_empty && path.len() > 1 {
        let sort = format!("{before}.{} {:?}", names[last..].join("."), std::mem::discriminant(value));
        all.entry(sort).or_default().push(path.clone());
    }
    for (index, (name, part)) in parts(value).into_iter().enumerate().filter(|own| !own.1.1.is_str()) {
        names.push(name.to_owned());
        path.push(index);
        survey(part, names, path, all);
        _ = (names.pop(), path.pop());
    }
}

fn wrong(value: &Value, random: &mut Stream) -> Vec<Value> {
    let mut all = match value {
        Value::Integer(own) => {
            let (own, other) = (own.as_i64().unwrap_or_default(), random.index(200) as i64);
            [0, own.saturating_add(1), own - 1, other, -1 - other, 1_000_000, u32::MAX.into()].map(Value::from).into()
        }
        Value::F32(own) => [0.0, -own - 1.0, 1e30, f32::INFINITY, f32::NAN].map(Value::F32).into(),
        Value::Boolean(own) => vec![Value::Boolean(!own)],
        Value::Nil => vec![0.into(), 1_000_000.into(), (-1).into()],
        Value::Array(items) => {
            let (shorter, reversed) = (items[1..].to_vec(), items.iter().rev().cloned().collect());
            [Vec::new(), shorter, [&items[..], &items[..1]].concat(), reversed].map(Value::Array).into()
        }
        Value::Map(members) => vec![Value::Map(Vec::new()), Value::Map(members[1..].to_vec())],
        _ => Vec::new(),
    };
    all.push(Value::Nil);
    all.retain(|own| own != value);
    all
}

/// Whether it opens.
fn try_out(scenario: &Scenario, snapshot: &[u8]) -> bool {
    let Ok(mut run) = Simulation::restore(scenario, snapshot, Options::default()) else { return false };
    run.actors().for_each(|own| drop((own.why(), own.beliefs(), own.route(), own.performing().count())));
    run.things().for_each(|own| _ = (own.position(), own.qualities().count()));
    _ = (run.scenes().count(), run.situations().count(), run.objectives().count(), run.requests_under_way().count());
    for _ in 0..30 {
        run.step();
        run.events().for_each(|own| drop(own.text()));
    }
    true
}

#[test]
fn a_forged_snapshot_is_refused_or_runs() {
    let number = |name| std::env::var(name).ok().map(|own| own.parse::<u64>().unwrap());
    let (first, one_in) = (number("RANDOM_SEED").unwrap_or_default(), number("FORGERIES_ONE_IN").unwrap_or(12));
    let (mut seen, mut counts, mut panics) = (BTreeSet::new(), [0; 2], Vec::new());
    for seed in (first..).take(examples::ALL.len()) {
        let (name, files) = examples::ALL[seed as usize % examples::ALL.len()];
        let (mut meddler, mut random) = (Meddler::new(name, files, seed), Stream::new(seed, "forger", ""));
        let mut run = Simulation::new(&meddler.scenario(), Options::default().seed(seed)).unwrap();
        for moment in 0..if one_in == 1 { 24 } else { 6 } {
            while run.time_s() < 0.1 + 0.3 * f64::from(moment * moment) {
                for meddling in meddler.meddle(&run) {
                    match meddling {
                        Meddling::Send(input) => drop(run.send(input)),
                        Meddling::Reload(scenario) => drop(run.reload(&scenario)),
                    }
                }
                run.step();
            }
            let (mut whole, mut fields) = (opened(&run.snapshot()), BTreeMap::new());
            assert!(try_out(run.scenario(), &sealed(&whole)), "the seal is wrong");
            survey(&whole, &mut Vec::new(), &mut Vec::new(), &mut fields);
            for (sort, mut paths) in fields.into_iter().filter(|own| seen.insert(own.0.clone())) {
                let path = paths.swap_remove(random.index(paths.len()));
                for value in wrong(at(&mut whole, &path), &mut random) {
                    if random.index(one_in as usize) > 0 {
                        continue;
                    }
                    let told = format!("{name} {sort} = {:.60}", value.to_string());
                    eprintln!("Trying {told}");
                    let right = std::mem::replace(at(&mut whole, &path), value);
                    match catch_unwind(AssertUnwindSafe(|| try_out(run.scenario(), &sealed(&whole)))) {
                        Ok(is_open) => counts[usize::from(is_open)] += 1,
                        Err(_) => panics.push(told),
                    }
                    *at(&mut whole, &path) = right;
                }
            }
        }
    }
    println!("{} are refused, and {} run", counts[0], counts[1]);
    assert!(panics.is_empty() && counts.iter().all(|&own| own > 20), "{counts:?}, and these panic: {panics:#?}");
}
