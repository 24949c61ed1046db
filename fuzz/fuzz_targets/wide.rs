#![no_main]

use warpmod_fuzz::wide::{check, check_newton, check_products};
use warpmod_fuzz::{backends, nonzero};

libfuzzer_sys::fuzz_target!(|case: (u8, i8, (u128, u8), (u128, u8))| {
    let (choice, error, n, d) = case;
    // A shift lets a small mutation reach every bit length.
    let [n, d] = [n, d].map(|(bits, shift)| bits >> (shift % 128));
    let (d, word) = (d.max(1), (d as u64, 0));
    let (low, high) = (n as u64, (n >> 64) as u64);
    for on in &backends(error) {
        match choice % 10 {
            0 => check(on, &[n], d),
            1 => check(on, &[n as i128], d as i128),
            2 => check(on, &[n], nonzero::<u64>(word)),
            3 => check(on, &[n as i128], nonzero::<i64>(word)),
            4 => check(on, &[n], nonzero::<u32>(word)),
            5 => check(on, &[n as i128], nonzero::<i32>(word)),
            6 => check_newton(on, &[n], d),
            7 => check_newton(on, &[n as i128], d as i128),
            8 => drop(check_products(on, &[(low, high)], nonzero(word))),
            _ => drop(check_products(on, &[(low as i64, high as i64)], nonzero(word))),
        }
    }
});
