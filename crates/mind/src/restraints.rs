//! What an actor's standing orders rule out, as its beliefs now are: spots, places and deeds.

use base::{Thing, Vec2};
use nav::{Chart, Footprint};
use program::{Eval, Locals, Manner, Reason, Restraint, Setback, Taboo, Value, Verb, View};

use crate::beliefs::Beliefs;
use crate::planning::Ban;

/// How far someone may have come since the last look.
const STRIDE_M: f32 = 0.6;

impl<'a> Beliefs<'a> {
    #[inline]
    pub fn restraints(&self) -> impl Iterator<Item = &'a Restraint> + use<'a> {
        let program = self.context.program;
        self.profile.restraints().iter().map(|&id| &program.restraints[id])
    }

    fn each_case(&self, restraint: &Restraint, mut visit: impl FnMut(&Eval<Self>, &mut Locals)) {
        let eval = self.eval();
        eval.solve(&restraint.condition, &mut Locals::default(), &mut |locals| {
            visit(&eval, locals);
            false
        });
    }

    /// A thing that it must keep away from is an obstacle of that size.
    pub fn fence_off(&self, restraint: &Restraint, chart: &mut Chart) {
        self.each_case(restraint, |eval, locals| match &restraint.taboo {
            Taboo::Near { thing, reach_m } => {
                let known = eval.value(thing, locals).thing().zip(eval.value(reach_m, locals).number());
                let Some((thing, reach_m)) = known.filter(|own| own.0 != self.me) else { return };
                let Some(centre) = self.whereabouts(thing) else { return };
                let point = Footprint { centre, axis: Vec2::X, half: Vec2::ZERO, rounding_m: 0.0 };
                let own = self.memory.map.footprint(thing).unwrap_or(point);
                let margin_m = if eval.is_a(Value::Thing(thing), self.context.program.ontology.core.actor) {
                    STRIDE_M
                } else {
                    0.0
                };
                chart.obstacles.push(Footprint { rounding_m: own.rounding_m + reach_m.max(0.0) + margin_m, ..own });
                chart.barred.extend(self.context.ground.area(thing).map(|_| thing));
            }
            Taboo::Enter(place) => chart.barred.extend(eval.value(place, locals).thing()),
            Taboo::Deed(..) => {}
        });
    }

    /// Fails, with the order, if one forbids it.
    #[inline]
    pub fn permit(&self, verb: Verb, args: &[Value]) -> Result<(), Reason> {
        for restraint in self.restraints() {
            let (Taboo::Deed(own, terms), mut is_forbidden) = (&restraint.taboo, false) else { continue };
            if *own == verb {
                self.each_case(restraint, |eval, locals| is_forbidden |= args.starts_with(&eval.values(terms, locals)));
            }
            if is_forbidden {
                let about = args.iter().find_map(|arg| arg.thing()).map(|thing| Reason::about("as for {}, ", thing));
                return Err(about.unwrap_or_default().extend(against(restraint)).clone());
            }
        }
        Ok(())
    }

    /// The same for a plan, with the walks to all that is fenced off.
    pub fn bans(&self) -> Vec<Ban> {
        let (mut bans, mut chart) = (Vec::new(), Chart::default());
        for restraint in self.restraints() {
            self.fence_off(restraint, &mut chart);
            if let Taboo::Deed(verb, terms) = &restraint.taboo {
                self.each_case(restraint, |eval, locals| bans.push(Ban::Deed(*verb, eval.values(terms, locals))));
            }
        }
        if chart != Chart::default() {
            self.any(self.context.program.ontology.core.thing, &mut |thing| {
                let walk = || Ban::Deed(Verb::Walk(Manner::To), [Value::Thing(thing)].into_iter().collect());
                bans.extend(self.is_fenced_off(&chart, thing).then(walk));
                false
            });
        }
        bans
    }

    fn is_fenced_off(&self, chart: &Chart, thing: Thing) -> bool {
        let ground = self.context.ground;
        let spot = self.position(thing).filter(|_| thing != self.me && ground.area(thing).is_none());
        chart.barred.contains(&thing)
            || spot.is_some_and(|at| {
                chart.barred.iter().any(|&place| ground.contains(place, at))
                    || chart
                        .obstacles
                        .iter()
                        .any(|own| own.obstructs(self.at, at, 0.0) && own.approach(at.truncate()).1 < 0.0)
            })
    }
}

pub(crate) fn against(restraint: &Restraint) -> Reason {
    Reason::text(format!("that would go against the order \"{}\"", restraint.origin.text)).being(Setback::Forbidden)
}
