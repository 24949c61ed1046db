#![no_main]

use warpmod::{Cpu, Fold, Unsigned};
use warpmod_fuzz::{Bits, modular, word};

fn check<T: Unsigned>(k: u8, c: Bits, operands: [Bits; 3], scalar: u16) -> Option<Fold<T>> {
    let fold = Fold::with_constants((k % 66).into(), word::<T>(c)).ok()?;
    let case = (vec![operands.map(word)], scalar.into());
    modular::check_ring(&Cpu::new(), fold, &case, <[T]>::to_vec);
    Some(fold)
}

// Folding has one method.
libfuzzer_sys::fuzz_target!(|case: (u8, Bits, [Bits; 3], u16, i128)| {
    let (k, c, operands, scalar, x) = case;
    if let Some(fold) = check::<u32>(k, c, operands, scalar) {
        assert_eq!(i64::from(fold.reduce(x as i64)), (x as i64).rem_euclid(fold.modulus().into()));
        assert_eq!(u64::from(fold.reduce(x as u64)), x as u64 % u64::from(fold.modulus()));
    }
    if let Some(fold) = check::<u64>(k, c, operands, scalar) {
        assert_eq!(i128::from(fold.reduce(x)), x.rem_euclid(fold.modulus().into()));
        assert_eq!(u128::from(fold.reduce(x as u128)), x as u128 % u128::from(fold.modulus()));
    }
});
