//! The values in `kind` declarations: defaults, and the rules that work a quality out during a run.

use program::{Hold, KindId, Preset, Type};

use super::kinds::{self, Binding, QualityLine};
use crate::compiler::Compiler;
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;

impl Compiler<'_> {
    pub fn define_defaults(&mut self, lines: &[Line]) {
        for line in kinds::lines(lines) {
            let Some(kind) = line.tokens.get(1).and_then(|name| self.program.ontology.kind_named(&name.text)) else {
                continue;
            };
            for line in &line.children {
                let preset = self.preset(kind, line);
                if let Some(Some(preset)) = self.report(preset) {
                    self.expect_truth(line, |visit| {
                        preset.value.visit(visit);
                        preset.condition.iter().for_each(|own| own.visit(visit));
                    });
                    self.program.ontology.kinds[kind].defaults.push(preset);
                }
            }
        }
        self.program.ontology.gather_rules();
    }

    fn preset(&self, kind: KindId, line: &Line) -> Result<Option<Preset>> {
        let ontology = &self.program.ontology;
        let Ok(QualityLine { name: words, default: Some((binding, default)), .. }) = QualityLine::read(line) else {
            return Ok(None);
        };
        let own = &ontology.kinds[kind];
        let Some(quality) = ontology.quality_named(&name(words)).filter(|&quality| own.slot(quality).is_some()) else {
            let known = own.qualities.iter().map(|&quality| ontology.qualities[quality].name.as_str());
            let error = line.error(words, format!("{} has no quality called \"{}\"", own.name, name(words)));
            return Err(error.help(base::spelling::advice(&name(words), known)));
        };
        let (scope, value_type) = (Scope::of(Some(kind)), &ontology.qualities[quality].value_type);
        let (tokens, condition) = split_off(default, "if");
        let (tokens, hold) = match binding {
            Binding::AtFirst => (tokens, Hold::AtFirst),
            Binding::Always => (tokens, Hold::Always),
            Binding::Gradually if *value_type != Type::Number => {
                return Err(line.error(words, "only a number can change gradually").help("write \"is always\""));
            }
            Binding::Gradually => {
                let parts = split(tokens, ",").and_then(|(tokens, rest)| Some((tokens, after(rest, "halfway in")?)));
                let (tokens, time) = parts.ok_or_else(|| line.malformed("fear tends to 0%, halfway in 2 min"))?;
                (tokens, Hold::Gradually(self.reader(line, time).duration(&scope)?))
            }
        };
        let reader = self.reader(line, tokens);
        let value = reader.value(&scope, value_type)?;
        if hold != Hold::AtFirst && value.is_drawn() {
            let error = line.error(tokens, "a rule cannot draw at random");
            return Err(error.help("draw it as the default of another quality, and name that here"));
        }
        reader.refuse_out_of_range(quality, &value)?;
        let condition = condition.map(|tokens| self.reader(line, tokens).condition(&scope)).transpose()?;
        Ok(Some(Preset { quality, value, condition: condition.map(|(query, _)| query), hold }))
    }
}
