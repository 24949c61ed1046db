#![no_main]

use warpmod::{Cpu, Dividend, Index52, Word};
use warpmod_fuzz::common::{around_multiples, widen, wrap};
use warpmod_fuzz::{Bits, backends, division, nonzero, word};

fn check<N: Word + Dividend<T>, T: Word>(on: &Cpu, n: Bits, d: Bits) {
    let (d, range) = (nonzero::<T>(d), [N::min_value(), N::max_value()].map(widen));
    division::check(on, &around_multiples([widen(word::<N>(n))], widen(d), range), d, wrap::<N>);
    division::check_scalars(&[widen(word::<T>(n))], d);
}

fn indices(on: &Cpu, n: Bits, d: Bits) {
    let (n, d) = (widen(word::<u64>(n) >> 12), nonzero::<u64>(d));
    let dividends = around_multiples([n], widen(d), [0, Index52::MAX.get().into()]);
    division::check(on, &dividends, d, |n| Index52::new(n as u64).unwrap());
}

fn small_indices(on: &Cpu, n: Bits, d: Bits) {
    division::check_index23(on, [word::<u32>(n) >> 9], nonzero(d));
}

libfuzzer_sys::fuzz_target!(|case: (u8, Bits, Bits)| {
    let (types, n, d) = case;
    let checks = [
        check::<u16, u16>,
        check::<i16, i16>,
        check::<u32, u32>,
        check::<i32, i32>,
        check::<u64, u64>,
        check::<i64, i64>,
        check::<u64, u32>,
        check::<i64, i32>,
        indices,
        small_indices,
    ];
    backends(0).iter().for_each(|on| checks[usize::from(types) % checks.len()](on, n, d));
});
