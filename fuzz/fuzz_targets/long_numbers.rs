#![no_main]

use warpmod::{Cpu, Error, LongModulus, Numbers, Unsigned};
use warpmod_fuzz::long::{check_quotient, reference};
use warpmod_fuzz::{Bits, backends, nonzero, word};

/// The offsets may be anything.
fn check<L: Unsigned, T: Unsigned>(on: &Cpu, q: Bits, offsets: &[u64], limbs: &[u64]) {
    let (q, limbs) = (nonzero::<T>(q), Vec::from_iter(limbs.iter().map(|&x| word::<L>((x, 0)))));
    check_quotient(&limbs, q);
    let number = |pair: &[u64]| limbs.get(pair[0] as usize..pair[1] as usize);
    let expected = Vec::from_iter(offsets.windows(2).map(|pair| Some(reference(number(pair)?, q))));
    let mut found = vec![T::max_value(); expected.len()];
    let numbers = Numbers::with_offsets(on, &limbs, offsets).unwrap();
    let outcome = numbers.remainders(LongModulus::new(q).unwrap(), &mut found);
    assert_eq!(outcome.err(), expected.iter().position(Option::is_none).map(Error::BadOffsetAt));
    assert_eq!(found, Vec::from_iter(expected.iter().map(|r| r.unwrap_or(T::max_value()))));
}

libfuzzer_sys::fuzz_target!(|case: (Bits, [u8; 4], Vec<u64>)| {
    let (q, offsets, limbs) = (case.0, &case.1.map(u64::from), &case.2);
    for on in &backends(0) {
        for check in [check::<u32, u32>, check::<u64, u32>, check::<u32, u64>, check::<u64, u64>] {
            check(on, q, offsets, limbs);
        }
    }
});
