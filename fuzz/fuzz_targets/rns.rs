#![no_main]

use warpmod::{Cpu, Unsigned};
use warpmod_fuzz::prime_fields::{check_factors, check_sqrt, prime_at_or_below};
use warpmod_fuzz::rns::{check, coprime};
use warpmod_fuzz::{Bits, backends, nonzero, word};

fn check_bases<T: Unsigned>(on: &Cpu, lists: [&[Bits]; 2], words: &[u64]) {
    let [q, p] = lists.map(|list| coprime(list.iter().take(80).map(|&bits| nonzero::<T>(bits))));
    check(on, [&q, &p], [4, 2], words);
}

libfuzzer_sys::fuzz_target!(|case: (Vec<Bits>, Vec<Bits>, Vec<u64>)| {
    let (q, p, words) = case;
    if q.is_empty() || p.is_empty() || words.is_empty() {
        return;
    }
    check_factors(word(q[0]));
    check_sqrt(prime_at_or_below(word(p[0])), words[0]);
    for on in &backends(0) {
        check_bases::<u32>(on, [&q, &p], &words);
        check_bases::<u64>(on, [&q, &p], &words);
    }
});
