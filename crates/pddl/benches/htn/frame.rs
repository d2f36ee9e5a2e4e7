//! A problem of the size that an actor plans within a frame, in the style in which actors' domains are made.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use callboard_pddl::Source;
use planner::Status;
use planner::htn::{Library, Options, Search};

use super::Result;

const TASKS: usize = 60;
const ACTIONS: usize = 30;
const STEPS: usize = 40;
const OBJECTS: usize = 20;

/// Each task is one action and then the rest. One in two has a first method that does not apply, one action in three
/// binds a variable, and one in five sets a quality.
fn domain() -> String {
    let mut text = "(define (domain d) (:predicates (rare ?a) (able ?a) (near ?a ?b) (at ?a ?b)".to_owned();
    text.extend((0..ACTIONS).map(|own| format!(" (done{own} ?a)")).chain([")".to_owned()]));
    for own in 0..ACTIONS {
        let effect = match own % 5 {
            0 => "(and (forall (?c) (when (at ?a ?c) (not (at ?a ?c)))) (at ?a ?b))".to_owned(),
            _ => format!("(done{own} ?b)"),
        };
        let precondition = if own % 4 == 0 { "(or (rare ?a) (exists (?c) (at ?a ?c)))" } else { "(able ?a)" };
        text += &format!("(:action a{own} :parameters (?a ?b) :precondition {precondition} :effect {effect})");
    }
    for own in 0..TASKS {
        let (head, is_last) = (format!(":task (t{own} ?a ?b)"), own + 1 == STEPS || own + 1 == TASKS);
        let (more, condition, next) = if own % 3 == 0 { ("?c", "(near ?b ?c)", "?c") } else { ("", "()", "?b") };
        let rest = if is_last { String::new() } else { format!("(t{} ?a {next})", own + 1) };
        text += &format!("(:task t{own} :parameters (?a ?b))");
        if own % 2 == 0 || own >= STEPS {
            text +=
                &format!("(:method x{own} :parameters (?a ?b) {head} :precondition (rare ?b) :subtasks (a1 ?a ?b))");
        }
        let subtasks = format!(":ordered-subtasks (and (a{} ?a {next}) {rest})", own % ACTIONS);
        text += &format!("(:method m{own} :parameters (?a ?b {more}) {head} :precondition {condition} {subtasks})");
    }
    text + ")"
}

fn problem() -> String {
    let objects: String = (0..OBJECTS).map(|own| format!("o{own} ")).collect();
    let atoms = |own| format!("(able o{own}) (near o{own} o{0}) (at o{own} o{0})", (own + 1) % OBJECTS);
    let init: String = (0..OBJECTS).map(atoms).collect();
    format!("(define (problem p) (:domain d) (:objects {objects}) (:htn :subtasks (t0 o0 o1)) (:init {init}))")
}

pub fn measure() -> Result<()> {
    let (domain, problem) = (domain(), problem());
    let sources = [Source { name: "domain", text: &domain }, Source { name: "problem", text: &problem }];
    let instance = callboard_pddl::read(sources[0], sources[1]).map_err(|error| error.to_string())?;
    let (began, library) = (Instant::now(), Arc::new(Library::new(instance.domain.clone())));
    let (compiling_ms, problem) = (began.elapsed().as_secs_f64() * 1e3, Arc::new(instance.problem.clone()));
    let (network, options) =
        (instance.network.as_ref().ok_or("it has no tasks")?, Options { keeps_preference: true, ..Options::default() });
    let plan =
        || Search::new(library.clone(), problem.clone(), network, &instance.goal, options).run(u64::MAX, &mut ());
    let Status::Found(tree) = plan() else { return Err("it has no plan".into()) };
    let time_us = |_| {
        let began = Instant::now();
        black_box(plan());
        began.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<f64> = (0..50_000).map(time_us).collect();
    times.sort_by(f64::total_cmp);
    let (methods, nodes, median) = (instance.domain.methods.len(), tree.0.len(), times[times.len() / 2]);
    println!(
        "In a frame: {methods} methods compiled in {compiling_ms:.1} ms, and a plan of {nodes} nodes in {median:.1} µs\n"
    );
    Ok(())
}
