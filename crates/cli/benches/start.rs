//! How long `callboard run` takes to start, load an example, take its first step and end.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 21;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Example | Median | Longest |\n|---|--:|--:|");
    for example in ["hospital-fire", "stadium"] {
        let folder = format!("{}/../../examples/{example}", env!("CARGO_MANIFEST_DIR"));
        let mut times_ms = Vec::new();
        for _ in 0..ROUNDS {
            let began = Instant::now();
            let output =
                Command::new(env!("CARGO_BIN_EXE_callboard")).args(["run", &folder, "--until", "0.05"]).output()?;
            times_ms.push(began.elapsed().as_secs_f64() * 1e3);
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            }
        }
        times_ms.sort_by(f64::total_cmp);
        println!("| {example} | {:.0} ms | {:.0} ms |", times_ms[ROUNDS / 2], times_ms[ROUNDS - 1]);
    }
    Ok(())
}
