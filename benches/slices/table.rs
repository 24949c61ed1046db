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

    /// Starts a table with a rate and a ratio for each of `ways`.
    pub fn heading(&mut self, title: &str, ways: &[&str]) {
        let rates = ways.iter().chain(&["Best peer"]).map(|way| format!("{way}, G/s"));
        let ratio = |way| if ways.len() == 1 { "Ratio".into() } else { format!("{way} ratio") };
        let cells = Vec::from_iter(rates.chain(ways.iter().map(ratio)));
        let rule = " --- |".repeat(cells.len() + 1);
        self.lines.push(format!("\n| {title} | {} |\n|{rule}", cells.join(" | ")));
    }

    /// Times each of our ways beside each peer, and keeps the fastest peer. A run handles `elements`.
    pub fn row(
        &mut self,
        name: &str,
        elements: usize,
        ours: &mut [Work],
        peers: &mut [(&str, Work)],
    ) {
        let mut rate =
            |side: &str, work: Work| Some(elements as f64 / self.time(name, side, work)? / 1e9);
        let ours = ours.iter_mut().enumerate().map(|(i, work)| rate(&format!("warpmod {i}"), work));
        let Some(ours) = ours.collect::<Option<Vec<f64>>>() else { return };
        let peers = peers.iter_mut().filter_map(|(peer, work)| Some((rate(peer, work)?, *peer)));
        let Some((best, peer)) = peers.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };

        let shown = |rate: f64| format!("{rate:.*}", (3.0 - rate.log10().ceil()).max(0.0) as usize);
        let rates =
            ours.iter().map(|&rate| shown(rate)).chain([format!("{peer}: {}", shown(best))]);
        let cells =
            Vec::from_iter(rates.chain(ours.iter().map(|rate| format!("{:.2}x", rate / best))));
        self.lines.push(format!("| {name} | {} |", cells.join(" | ")));
    }

    pub fn print(&self) {
        self.lines.iter().for_each(|line| println!("{line}"));
    }
}

/// Fails unless the results are equal, and varied enough for that to mean something. Naming a row in
/// WARPMOD_SPOIL shows that it can fail.
#[track_caller]
pub fn agree<T: PartialEq>(row: &str, ours: &[T], theirs: &[T]) {
    let spoilt = usize::from(std::env::var("WARPMOD_SPOIL").is_ok_and(|name| name == row));
    assert!(ours == &theirs[spoilt..], "{row}: our results and the peer's differ");
    assert!(ours.len() == 1 || ours.iter().any(|x| *x != ours[0]), "{row}: all results are equal");
}
