#![no_main]

use warpmod::Order;
use warpmod_fuzz::layout::{check_shape, joined};
use warpmod_fuzz::{Bits, backends, word};

/// An extent, and for each operand a stride and whether to continue the axis before instead.
type Axis = (Bits, [(i32, bool); 2]);

libfuzzer_sys::fuzz_target!(|case: (bool, u64, [Axis; 4])| {
    let (reversed, pick, axes) = case;
    // The product of four extents must fit the reference's i128.
    let extents = axes.map(|axis| (word::<u64>(axis.0) >> 33) + 1).to_vec();
    let strides = [0, 1].map(|operand| {
        let (strides, joins): (_, Vec<bool>) =
            axes.iter().map(|axis| axis.1[operand]).map(|(s, joins)| (i64::from(s), joins)).unzip();
        joined(&extents, strides, &joins, reversed)
    });
    let order = if reversed { Order::LastFastest } else { Order::FirstFastest };
    for on in &backends(0) {
        for check in [check_shape::<u32, i32>, check_shape::<u32, i64>, check_shape::<u64, i64>] {
            check(on, (extents.clone(), strides.clone()), order, &[pick]);
        }
    }
});
