//! The flows and densities that a run writes as it goes.

use std::fs::File;
use std::path::Path;

use base::Diagnostic;
use callboard::{Meter, Simulation};
use formats::measurements::{Crossings, Measurement, Occupancy, Sheet};
use report::Failure;

use super::{Arguments, provenance};

type Output<'a> = Option<(&'a Path, Sheet<File>)>;

pub struct Measuring<'a> {
    meter: Meter,
    flows: Output<'a>,
    densities: Output<'a>,
    interval_s: f64,
    /// When the interval under way began.
    began_s: f64,
}

fn create<'a, M: Measurement>(path: Option<&'a Path>, run: &Simulation) -> Result<Output<'a>, Failure> {
    let create = |path| {
        File::create(path).and_then(|file| Sheet::new::<M>(file, provenance(run))).map_err(Failure::file("write", path))
    };
    path.map(|path| Ok((path, create(path)?))).transpose()
}

impl<'a> Measuring<'a> {
    /// `None` if nothing is to be measured.
    pub fn meter(arguments: &Arguments, run: &Simulation) -> Result<Option<Meter>, Failure> {
        if arguments.flows.is_none() && arguments.densities.is_none() {
            return Ok(None);
        }
        let meter = Meter::new(run);
        if arguments.densities.is_some() && meter.areas.is_empty() {
            let error = Diagnostic::error("the plan has no area to measure densities in");
            return Err(error.help("draw a polygon of the class MeasuringArea").into());
        }
        Ok(Some(meter))
    }

    pub fn create(arguments: &'a Arguments, run: &Simulation, meter: Meter) -> Result<Self, Failure> {
        let flows = create::<Crossings>(arguments.flows.as_deref(), run)?;
        let densities = create::<Occupancy>(arguments.densities.as_deref(), run)?;
        Ok(Self { meter, flows, densities, interval_s: arguments.interval, began_s: run.time_s() })
    }

    pub fn record(&mut self, run: &Simulation) -> Result<(), Failure> {
        self.meter.observe(run);
        if run.time_s() - self.began_s > self.interval_s - run.step_s() / 2.0 { self.write(run) } else { Ok(()) }
    }

    fn write(&mut self, run: &Simulation) -> Result<(), Failure> {
        let time_s = run.time_s();
        let interval_s = time_s - std::mem::replace(&mut self.began_s, time_s);
        if let Some((path, sheet)) = &mut self.flows {
            sheet.write(&mut self.meter.lines, time_s, interval_s).map_err(Failure::file("write", path))?;
        }
        if let Some((path, sheet)) = &mut self.densities {
            sheet.write(&mut self.meter.areas, time_s, interval_s).map_err(Failure::file("write", path))?;
        }
        Ok(())
    }

    pub fn finish(mut self, run: &Simulation) -> Result<(), Failure> {
        if run.time_s() > self.began_s {
            self.write(run)?;
        }
        [self.flows, self.densities]
            .into_iter()
            .flatten()
            .try_for_each(|(path, sheet)| sheet.finish().map_err(Failure::file("write", path)))
    }
}
