//! PDDL or HDDL: a domain, a problem and a plan, with `%%` between them.

#![no_main]

use std::sync::Arc;

use planner::{Status, goap, htn};

libfuzzer_sys::fuzz_target!(|text: &str| {
    const BUDGET: u64 = 2000;
    let mut parts = text.split("%%");
    let [domain, problem, plan] =
        [(); 3].map(|()| pddl::Source { name: "fuzz", text: parts.next().unwrap_or_default() });
    let Ok(instance) = pddl::read(domain, problem) else { return };
    drop(instance.verify(plan));
    let (domain, problem) = (instance.domain.clone(), Arc::new(instance.problem.clone()));
    if let Some(network) = &instance.network {
        let library = Arc::new(htn::Library::new(domain));
        let mut search = htn::Search::new(library, problem, network, &instance.goal, htn::Options::default());
        if let Status::Found(plan) = search.run(BUDGET, &mut ()) {
            instance.write_tree(&plan);
        }
    } else {
        let options = goap::Options {
            is_optimal: text.len().is_multiple_of(2),
            is_backward: text.len().is_multiple_of(3),
            most_bytes: 1 << 26,
        };
        let mut search = goap::Search::new(Arc::new(goap::Library::new(domain)), problem, &instance.goal, &[], options);
        if let Status::Found(plan) = search.run(BUDGET, &mut ()) {
            instance.write_plan(&plan);
        }
    }
});
