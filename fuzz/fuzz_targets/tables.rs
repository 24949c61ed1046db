#![no_main]

use warpmod::Cpu;
use warpmod_fuzz::{Bits, nonzero, tables, word};

libfuzzer_sys::fuzz_target!(|case: (Bits, [(Bits, u8); 2])| {
    let (n, ranges) = case;
    let [bases, exponents] = ranges
        .map(|(first, len)| word(first)..word::<u64>(first).saturating_add((len % 24).into()));
    tables::check(&Cpu::new(), nonzero::<u32>(n), bases.clone(), exponents.clone());
    tables::check(&Cpu::new(), nonzero::<u64>(n), bases, exponents);
});
