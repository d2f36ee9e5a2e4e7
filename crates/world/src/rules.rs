//! Qualities that are worked out: those that are always some value, and those that tend to one.

use base::{STEP_S, Thing};
use program::{Hold, Locals, QualityId, Value};

use crate::{Setting, Truth};

/// Each thing's rules are followed once in this many steps, and an actor's also whenever one of its qualities changes.
const RULE_TICKS: u32 = 20;
/// Nearer than this to where it tends, a number is there.
const NEAR_ENOUGH: f32 = 0.001;

impl Truth {
    /// Gives a quality a value from outside its rules. Any that say what it always is give way, until it is given none.
    pub fn impose(&mut self, setting: Setting, thing: Thing, quality: QualityId, value: Value, by: Option<Thing>) {
        let rules = &setting.program.ontology.kinds[self.facts.row(thing).0].rules;
        let is_ruled = rules.iter().any(|own| own.0 == quality && own.1.iter().any(|rule| rule.hold == Hold::Always));
        if is_ruled && !value.is_nothing() {
            self.particulars.imposed.insert((thing, quality));
        } else if is_ruled {
            self.particulars.imposed.remove(&(thing, quality));
            return self.follow_rules(setting, thing, 0.0);
        }
        self.set(setting, thing, quality, value, by);
    }

    pub fn pass_time(&mut self, setting: Setting) {
        let ontology = &setting.program.ontology;
        if ontology.kinds.rows().iter().all(|kind| kind.rules.is_empty()) {
            return;
        }
        for thing in self.facts.things().skip((self.now().0 % RULE_TICKS) as usize).step_by(RULE_TICKS as usize) {
            if ontology.kinds[self.facts.row(thing).0].rules.is_empty() || !self.is_on_stage(thing) {
                continue;
            } else if let Some(body) = self.body_of(thing) {
                let pace_mps = (self.bodies()[body].velocity.length() * 4.0).round() / 4.0;
                self.set(setting, thing, ontology.core.pace, Value::Number(pace_mps), None);
            }
            self.follow_rules(setting, thing, RULE_TICKS as f32 * STEP_S);
        }
    }

    pub fn follow_rules(&mut self, setting: Setting, thing: Thing, elapsed_s: f32) {
        for (quality, rules) in &setting.program.ontology.kinds[self.facts.row(thing).0].rules {
            let (world, mut locals) = (self.view(setting), Locals::default());
            let eval = world.eval(Some(thing));
            let is_due = |rule: &&program::Preset| elapsed_s > 0.0 || rule.hold == Hold::Always;
            let rule = rules
                .iter()
                .filter(is_due)
                .find(|rule| rule.condition.as_ref().is_none_or(|own| eval.holds(own, &mut locals)));
            let Some(rule) = rule.filter(|_| !self.particulars.imposed.contains(&(thing, *quality))) else { continue };
            let (goal, now) = (eval.value(&rule.value, &mut locals), self.quality(setting, thing, *quality));
            let value = match (&rule.hold, goal.number().zip(now.number())) {
                (Hold::Gradually(time), Some((goal, now))) if (now - goal).abs() > NEAR_ENOUGH => {
                    let half_life_s = eval.value(time, &mut locals).number().unwrap_or(f32::MAX).max(STEP_S);
                    Value::Number(goal + (now - goal) * libm::exp2f(-elapsed_s / half_life_s))
                }
                _ => goal,
            };
            self.set(setting, thing, *quality, value, None);
        }
    }
}
