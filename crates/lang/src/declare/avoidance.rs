//! The places that a model's routes go round, or by.

use program::{Avoidance, Condition, ModelId, Shunning, Term, Type, Value};

use crate::compiler::Compiler;
use crate::outline::{Line, Result, after};
use crate::reader::Scope;

const PREFERRED: f32 = 0.5;

impl Compiler<'_> {
    pub(super) fn avoidance(&mut self, model: ModelId, line: &Line, scope: &Scope) -> Result<()> {
        line.no_children()?;
        let (words, mut shunning, weights) = match line.tokens[0].lower.as_str() {
            "keep" => ("keep out of every", Shunning::Strict, None),
            "prefer" => ("prefer every", Shunning::Weighted(PREFERRED), Some(0.05..=1.0)),
            _ => ("avoid every", Shunning::Usual, Some(1.0..=10_000.0)),
        };
        let mut tokens =
            after(&line.tokens, words).ok_or_else(|| line.malformed(&format!("{words} Room r where smoke in r")))?;
        if let Some((at, rest)) = (0..tokens.len()).find_map(|at| Some((at, after(&tokens[at..], ", weight")?))) {
            let weights = weights.ok_or_else(|| {
                line.error(&tokens[at..], "what is kept out of has no weight").help("write \"avoid every\" instead")
            })?;
            shunning = match self.reader(line, rest).value(scope, &Type::Number)? {
                Term::Const(Value::Number(weight)) if weights.contains(&weight) => Shunning::Weighted(weight),
                _ => {
                    let cause = format!("this must be a fixed number from {} to {}", weights.start(), weights.end());
                    return Err(line.error(rest, cause).help("it is how many metres each metre there counts as"));
                }
            };
            tokens = &tokens[..at];
        }
        let (places, _) = self.reader(line, tokens).selection(scope)?;
        if !self.program.ontology.is_a(places.kind, self.program.ontology.core.place) {
            return Err(line.error(&tokens[..1], "only places can be avoided").help("name a kind of Room or Zone"));
        } else if places.filter.asks_the_way(&self.program.concepts) {
            let error = line.error(tokens, "the way depends on what is avoided, so this cannot depend on the way");
            return Err(error.help("write: the distance from X to Y"));
        }
        let reads = Condition::new(places.filter.clone(), &self.program.concepts).reads;
        self.program.models[model].avoids.push(Avoidance { shunning, places, reads });
        Ok(())
    }
}
