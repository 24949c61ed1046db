//! Runs pairs of benchmarks, and keeps their ratios.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

pub struct Table {
    criterion: Criterion,
    lines: Vec<String>,
}

/// Work that runs a given number of times, and returns when it is all done.
pub type Work<'a> = &'a mut dyn FnMut(u64);

/// Work that is done when `step` returns.
pub fn repeat(mut step: impl FnMut()) -> impl FnMut(u64) {
    move |times| (0..times).for_each(|_| step())
}

/// Well-mixed words (SplitMix64).
pub fn noise(len: usize) -> impl Iterator<Item = u64> {
    (1..=len as u64).map(|i| {
        let x = i.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) ^ x >> 31
    })
}

impl Table {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(15)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(30))
            .measurement_time(Duration::from_millis(120));
        Self { criterion: criterion.configure_from_args(), lines: Vec::new() }
    }

    /// The median seconds that one run of `work` takes, unless the filter skips it.
    fn time(&mut self, row: &str, side: &str, work: Work) -> Option<f64> {
        let mut samples = Vec::new();
        work(1); // On a GPU, this compiles the kernel.
        let mut group = self.criterion.benchmark_group(row);
        group.sampling_mode(SamplingMode::Flat).bench_function(side, |bencher| {
            bencher.iter_custom(|times| {
                let start = Instant::now();
                work(times);
                samples.push(start.elapsed().as_secs_f64() / times as f64);
                start.elapsed()
            });
        });
        let mut measured = samples.split_off(samples.len().saturating_sub(15));
        measured.sort_by(f64::total_cmp);
        measured.get(measured.len() / 2).copied()
    }

    /// Times our work beside each peer's, and keeps the fastest peer. A run handles `elements`.
    pub fn row(&mut self, name: &str, elements: usize, ours: Work, peers: &mut [(&str, Work)]) {
        let Some(ours) = self.time(name, "warpmod", ours) else { return };
        let times =
            peers.iter_mut().filter_map(|(peer, work)| Some((self.time(name, peer, work)?, *peer)));
        let Some((best, peer)) = times.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let [rate, peer_rate] = [ours, best].map(|seconds| elements as f64 / seconds / 1e9);
        let digits = |rate: f64| (3.0 - rate.log10().ceil()).max(0.0) as usize;
        let (ours, theirs, ratio) = (digits(rate), digits(peer_rate), rate / peer_rate);
        self.lines.push(format!(
            "| {name} | {rate:.ours$} | {peer}: {peer_rate:.theirs$} | {ratio:.2}x |"
        ));
    }

    pub fn print(&self) {
        println!("\n| From Rust | Ours, G/s | Best peer, G/s | Ratio |\n| --- | --- | --- | --- |");
        self.lines.iter().for_each(|line| println!("{line}"));
    }
}
