#![no_main]

use warpmod::{Cpu, Unsigned};
use warpmod_fuzz::{Bits, backends, modular, nonzero, word};

fn check<T: Unsigned>(on: &Cpu, m: Bits, operands: [Bits; 3], scalar: u64) {
    let case = (vec![operands.map(word::<T>)], scalar);
    modular::check_rings(on, nonzero(m), &case);
    modular::check_plain_words(on, nonzero(m), &case.0);
}

libfuzzer_sys::fuzz_target!(|case: (u8, i8, Bits, [Bits; 3], Bits)| {
    let (choice, error, m, operands, scalar) = case;
    let check = if choice % 2 == 0 { check::<u32> } else { check::<u64> };
    check(&backends(error)[usize::from(choice) % 3], m, operands, word(scalar));
});
