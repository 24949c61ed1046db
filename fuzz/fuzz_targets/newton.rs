#![no_main]

use warpmod_fuzz::{Bits, backends, newton, nonzero, word};

libfuzzer_sys::fuzz_target!(|case: (i8, Bits, Bits)| {
    let (error, n, d) = case;
    for on in &backends(error) {
        newton::check::<u32>(on, &[(word(n), nonzero(d))]);
        newton::check::<i32>(on, &[(word(n), nonzero(d))]);
        newton::check::<u64>(on, &[(word(n), nonzero(d))]);
        newton::check::<i64>(on, &[(word(n), nonzero(d))]);
    }
});
