//! A test that takes all of the GPU's memory, and so has a program of its own.
#![cfg(feature = "gpu")]

use warpmod::{Backend, Cpu, Error, Gpu, PowTable};

#[test]
#[ignore = "needs a GPU with 40 GB"]
fn a_billion_pairs_and_then_too_many() {
    let (gpu, n) = (Gpu::open(0).unwrap(), u64::MAX - 58);
    let table = PowTable::build(&gpu, n, 2..=(1 << 29) + 1, 5..=6).unwrap();
    let pairs = Vec::from_iter((2..1 << 29).step_by(50_001).map(|z| (z, 5 + z % 2)));
    let values =
        gpu.upload(&Vec::from_iter(pairs.iter().map(|&(z, r)| table.value(z, r)))).unwrap();
    let mut handles = gpu.zeros(pairs.len()).unwrap();

    let mut held = Vec::new();
    let free = || gpu.stream().synchronize().and(gpu.stream().context().mem_get_info()).unwrap().0;
    let mut before;
    let refusal = loop {
        before = free();
        match PowTable::build(&gpu, n, 0..1 << 31, 1..2) {
            Ok(another) => held.push(another),
            Err(error) => break error,
        }
    };
    let after = gpu.stream().context().mem_get_info().unwrap().0;
    assert!(after + (64 << 20) >= before, "{before} bytes were free, and now {after}");
    assert!(matches!(refusal, Error::OutOfMemory { bytes } if bytes > 24 << 31), "{refusal}");

    // The handle is still usable.
    table.find(&values, &mut handles).unwrap();
    let host = table.copy_to(&Cpu::new()).unwrap();
    for (handle, pair) in gpu.download(&handles).unwrap().into_iter().zip(pairs) {
        assert!(host.pairs_at(handle).any(|found| found == pair));
    }
}
