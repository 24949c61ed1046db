#![no_main]

use warpmod_fuzz::{Bits, backends, matrices, nonzero};

libfuzzer_sys::fuzz_target!(|case: (Bits, [u8; 3], bool, Vec<u64>)| {
    let (m, shape, has_gaps, words) = case;
    let shape = shape.map(|length| usize::from(length) % 170);
    for on in backends(0).iter().take(2).filter(|_| !words.is_empty()) {
        matrices::check_each_word(on, nonzero(m), shape, has_gaps.into(), &words);
    }
});
