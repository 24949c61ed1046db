//! What every element-wise operation shares: lengths, rows, threads and in-place forms.

use warpmod::{
    Backend, Cpu, Error, FastModDiv, FastModulus, Fp64Ring, Order, PerRow, Scalar, StridedLayout,
    Word, op,
};

use crate::common::{map, noise, try_map, widen, wrap};

fn lengths_around_each_tile(on: &impl Backend) {
    let d = FastModDiv::new(7u32).unwrap();
    for len in [0, 1, 3, 4, 1023, 1024, 2047, 2048, 2049, 4100, 300_001] {
        let values = Vec::from_iter(noise(1).take(len).map(|x| x as u32));
        let expected = Vec::from_iter(values.iter().map(|n| n / 7));
        assert_eq!(map(on, op::Div(d), [&values]), expected);
        let mut buffer = on.upload(&values).unwrap();
        on.map_in_place(op::Div(d), &mut buffer).unwrap();
        assert_eq!(on.download(&buffer).unwrap(), expected);
    }
}

fn unequal_lengths_are_refused(on: &impl Backend) {
    let d = FastModDiv::new(7u32).unwrap();
    let (input, mut output) = (on.upload(&[7u32; 3]).unwrap(), on.upload(&[9u32; 2]).unwrap());
    let outcome = on.map(op::Div(d), &input, &mut output);
    assert_eq!(outcome, Err(Error::Length { expected: 3, found: 2 }));
    assert_eq!(on.download(&output).unwrap(), [9, 9]);
}

fn a_divisor_for_each_row(on: &impl Backend) {
    let plain = [3u64, 1 << 40, 1, u64::MAX, 1000];
    let divisors = on.upload(&plain.map(|d| FastModDiv::new(d).unwrap())).unwrap();
    for row in [0, 1, 7, 1024, 1025, 70_001] {
        let values = Vec::from_iter(noise(2).take(5 * row));
        let expected = Vec::from_iter(values.iter().enumerate().map(|(i, n)| n % plain[i / row]));
        assert_eq!(map(on, op::Rem(PerRow(&divisors)), [&values]), expected);
    }
    let ragged = try_map(on, op::Rem(PerRow(&divisors)), [&[0u64; 6]]).unwrap_err();
    assert!(ragged.to_string().contains("number of rows"));
    let none = on.upload::<FastModDiv<u64>>(&[]).unwrap();
    assert_eq!(try_map(on, op::Rem(PerRow(&none)), [&[0u64; 0]]), Ok(vec![]));
    assert!(try_map(on, op::Rem(PerRow(&none)), [&[1u64]]).is_err());
}

/// Many rows, which end anywhere in a vector, a tile or a thread's task.
fn rows_of_any_length<T: Word>(on: &impl Backend) {
    let words = |seed| noise(seed).map(|x| wrap::<T>(widen(x >> (x % 64))));
    for row in [1, 2, 3, 4, 15, 16, 17, 100, 511, 512, 1023, 1024, 4095, 5000, 8193, 33_000] {
        let len = 270_000 / row * row;
        let plain = Vec::from_iter(words(4).filter(|d| !d.is_zero()).take(len / row));
        let divisors = Vec::from_iter(plain.iter().map(|&d| FastModDiv::new(d).unwrap()));
        let (divisors, n) =
            (on.upload(&divisors).unwrap(), Vec::from_iter(words(1 << 40).take(len)));
        let exact = (0..len).map(|i| n[i] % plain[i / row]);
        assert!(map(on, op::Rem(PerRow(&divisors)), [&n]).into_iter().eq(exact), "rows of {row}");

        let mut quotients = on.zeros(len).unwrap();
        on.map(op::Div(PerRow(&divisors)), Scalar(T::max_value()), &mut quotients).unwrap();
        let exact = (0..len).map(|i| T::max_value() / plain[i / row]);
        assert!(on.download(&quotients).unwrap().into_iter().eq(exact), "rows of {row}");
    }
}

fn rows_of_every_width(on: &impl Backend) {
    rows_of_any_length::<u8>(on);
    rows_of_any_length::<u32>(on);
    rows_of_any_length::<u64>(on);
}

fn a_rejection_in_a_later_row_is_named(on: &impl Backend) {
    for row in [1, 3, 100] {
        let mut divisors = vec![FastModDiv::new(u32::MAX).unwrap(); 900];
        divisors[700..].fill(FastModDiv::new(1).unwrap());
        let (divisors, mut a) =
            (on.upload(&divisors).unwrap(), on.upload(&vec![2; 900 * row]).unwrap());
        let outcome = on.map_in_place(op::MulDiv(PerRow(&divisors)), (&mut a, Scalar(u32::MAX)));
        assert_eq!(outcome, Err(Error::QuotientOverflowAt(700 * row)));
    }
}

fn the_first_of_many_rejections_is_named(on: &impl Backend) {
    let layout = StridedLayout::<u32, 1>::new(&[10], &[1], Order::LastFastest).unwrap();
    let mut linear = vec![0u32; 600_000];
    linear[200_003..].fill(10);
    let mut linear = on.upload(&linear).unwrap();
    let check = on.enqueue_in_place(op::Offset(&layout, 0), &mut linear).unwrap();
    assert_eq!(check.wait(), Err(Error::IndexOutOfRangeAt(200_003)));
}

/// The threads and blocks of a GPU each see other elements, and must agree on the first.
fn a_first_rejection_anywhere_is_named(on: &impl Backend) {
    let mut quotients = on.zeros(5000).unwrap();
    for first in [0, 3, 4, 127, 1023, 1024, 2047, 2048, 4097, 4999] {
        for step in [1, 1021, 5000] {
            let is_zero = |i: usize| i >= first && (i - first).is_multiple_of(step);
            let d = on.upload(&Vec::from_iter((0..5000).map(|i| u32::from(!is_zero(i))))).unwrap();
            let outcome = on.map(op::NewtonDiv, (&d, &d), &mut quotients);
            assert_eq!(outcome, Err(Error::ZeroDivisorAt(first)));
        }
    }
}

fn a_scalar_in_each_place(on: &impl Backend) {
    let (m, x) = (FastModulus::new(1_000_003u32).unwrap(), u32::MAX - 5);
    for len in [0, 1, 1023, 1025, 4100, 300_001] {
        let values = Vec::from_iter(noise(3).take(len).map(|x| x as u32));
        let (mut a, mut output) = (on.upload(&values).unwrap(), on.zeros(len).unwrap());
        let is = |found: &_, exact: &dyn Fn(u128, u128) -> u128| {
            let exact = values.iter().map(|&a| (exact(a.into(), x.into()) % 1_000_003) as u32);
            assert!(on.download::<u32>(found).unwrap().into_iter().eq(exact));
        };
        on.map(op::MulAdd(m), (Scalar(x), &a, &a), &mut output).unwrap();
        is(&output, &|a, x| x * a + a);
        on.map(op::MulAdd(m), (&a, &a, Scalar(x)), &mut output).unwrap();
        is(&output, &|a, x| a * a + x);
        on.map(op::MulAdd(m), (Scalar(x), Scalar(2), Scalar(3)), &mut output).unwrap();
        is(&output, &|_, x| x * 2 + 3);
        on.map_in_place(op::MulAdd(m), (&mut a, Scalar(x), Scalar(7))).unwrap();
        is(&a, &|a, x| a * x + 7);
    }
}

fn scalars_of_every_size(on: &impl Backend) {
    let (mut bytes, mut shorts) = (on.zeros(8208).unwrap(), on.zeros(33).unwrap());
    on.map(op::Div(FastModDiv::new(7u8).unwrap()), Scalar(200u8), &mut bytes).unwrap();
    on.map(op::Div(FastModDiv::new(7i16).unwrap()), Scalar(-2000i16), &mut shorts).unwrap();
    assert_eq!(on.download(&bytes).unwrap(), [28; 8208]);
    assert_eq!(on.download(&shorts).unwrap(), [-285; 33]);

    let (d, mut q) = (on.upload(&[7i128, 0, -1 << 70]).unwrap(), on.zeros(3).unwrap());
    let outcome = on.map(op::NewtonDiv, (Scalar(i128::MIN), &d), &mut q);
    assert_eq!(outcome, Err(Error::ZeroDivisorAt(1)));
    assert_eq!(on.download(&q).unwrap(), [i128::MIN / 7, i128::MIN, 1 << 57]);
    assert_eq!(on.map_in_place(op::NewtonDiv, (&mut q, Scalar(0))), Err(Error::ZeroDivisorAt(0)));

    let (ring, mut values) = (Fp64Ring::new(101u64).unwrap(), on.zeros(2).unwrap());
    on.map(op::Value(ring), Scalar(ring.reduce(-1i64)), &mut values).unwrap();
    assert_eq!(on.download(&values).unwrap(), [100, 100]);

    let (m, exponents) = (FastModulus::new(1000u64).unwrap(), on.upload(&[10, 64]).unwrap());
    on.map(op::Pow(m), (Scalar(2), &exponents), &mut values).unwrap();
    assert_eq!(on.download(&values).unwrap(), [24, 616]);
    let outcome = on.map(op::Pow(m), (Scalar(2), &exponents), &mut on.zeros(3).unwrap());
    assert_eq!(outcome, Err(Error::Length { expected: 2, found: 3 }));
}

fn too_much_memory_is_an_error(on: &impl Backend) {
    for len in [1 << 58, usize::MAX / 4 + 1] {
        let bytes = len as u128 * 8;
        assert_eq!(on.zeros::<u64>(len).err(), Some(Error::OutOfMemory { bytes }));
    }
    assert_eq!(map(on, op::Div(FastModDiv::new(7u8).unwrap()), [&[45u8]]), [6]);
}

on_every_backend!(
    lengths_around_each_tile,
    unequal_lengths_are_refused,
    a_divisor_for_each_row,
    rows_of_every_width,
    a_rejection_in_a_later_row_is_named,
    the_first_of_many_rejections_is_named,
    a_first_rejection_anywhere_is_named,
    a_scalar_in_each_place,
    scalars_of_every_size,
    too_much_memory_is_an_error,
);

#[test]
fn slices_at_any_alignment_touch_nothing_else() {
    let d = FastModDiv::new(3u8).unwrap();
    for start in 0..70 {
        let mut values = [200u8; 300];
        Cpu::new().map_in_place(op::Div(d), &mut values[start..start + 129]).unwrap();
        let expected = |i| if (start..start + 129).contains(&i) { 66 } else { 200 };
        assert_eq!(values, std::array::from_fn(expected));
    }
}

/// It runs itself again, in a process whose threads want more stack than there is.
#[test]
fn a_large_slice_is_divided_where_no_thread_can_start() {
    const NAME: &str = "batches::a_large_slice_is_divided_where_no_thread_can_start";
    if std::env::var_os("WARPMOD_TEST_CHILD").is_none() {
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", NAME, "--test-threads=1"])
            .envs([("WARPMOD_TEST_CHILD", "1"), ("RUST_MIN_STACK", "1000000000000000")])
            .output()
            .unwrap();
        return assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"), "{child:?}");
    }
    assert!(std::thread::Builder::new().spawn(|| ()).is_err());
    let mut values = vec![45u32; 1 << 20];
    Cpu::new().map_in_place(op::Div(FastModDiv::new(7u32).unwrap()), &mut values).unwrap();
    assert!(values == vec![6; 1 << 20]);
}
