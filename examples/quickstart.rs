//! Divides a large array on the GPU, or on the CPU where there is none, and checks the result.

use std::time::Instant;

use warpmod::{Backend, Cpu, FastModDiv, Result, op};

const LEN: u32 = 1 << 26;
const DIVISOR: u32 = 7;
const ROUNDS: u32 = 20;

/// `wait` returns once the back end has finished its work.
fn divide(on: &impl Backend, wait: impl Fn() -> Result<()>) -> Result<()> {
    let values: Vec<u32> = (0..LEN).map(|i| i.wrapping_mul(0x9e37_79b9)).collect();
    let (input, mut output) = (on.upload(&values)?, on.zeros(values.len())?);
    let d = FastModDiv::new(DIVISOR)?;

    // On a GPU, the first call compiles the kernel.
    on.map(op::Div(d), &input, &mut output)?;
    let quotients = on.download(&output)?;
    assert!(values.iter().zip(&quotients).all(|(n, q)| n / DIVISOR == *q));

    let start = Instant::now();
    for _ in 0..ROUNDS {
        on.map(op::Div(d), &input, &mut output)?;
    }
    wait()?;
    let rate = f64::from(LEN * ROUNDS) / start.elapsed().as_secs_f64() / 1e9;
    println!("{LEN} u32 values divided by {DIVISOR}: all correct, {rate:.1} billion a second");
    Ok(())
}

fn main() -> Result<()> {
    #[cfg(feature = "gpu")]
    match warpmod::Gpu::open(0) {
        Ok(gpu) => {
            println!("On the GPU: {}, {:?} method", gpu.stream().context().name()?, gpu.method());
            return divide(&gpu, || Ok(gpu.stream().synchronize()?));
        }
        Err(why) => println!("On the CPU, because {why}"),
    }
    #[cfg(not(feature = "gpu"))]
    println!("On the CPU, because the gpu feature is off");
    divide(&Cpu::new(), || Ok(()))
}
