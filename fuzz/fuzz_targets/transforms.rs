#![no_main]

use warpmod::{Ntt, Wrapping};
use warpmod_fuzz::{backends, transforms};

libfuzzer_sys::fuzz_target!(|case: (u8, u8, [bool; 3], u8, u64)| {
    let (levels, bits, [is_above, is_cyclic, is_natural], kind, seed) = case;
    // Large sizes are slow, so they are rare.
    let levels = u32::from(if levels >= 253 { levels - 242 } else { levels % 10 + 1 });
    let bits = u32::from(bits % 44) + 20;
    let prime = transforms::prime_near(bits, is_above, levels);
    let wrapping = if is_cyclic { Wrapping::Cyclic } else { Wrapping::Negacyclic };
    let kinds = [transforms::EVERY_KIND[usize::from(kind % 4)]];
    let on = backends(0)[usize::from(kind / 4 % 3)];
    match u32::try_from(prime) {
        Ok(narrow) if kind < 192 => {
            let plan = Ntt::build(&on, &[narrow], 1 << levels, wrapping).unwrap();
            transforms::check(&on, &plan, is_natural, &kinds, seed);
        }
        _ => {
            let plan = Ntt::build(&on, &[prime], 1 << levels, wrapping).unwrap();
            transforms::check(&on, &plan, is_natural, &kinds, seed);
        }
    }
});
