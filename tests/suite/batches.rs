//! What every element-wise operation shares: lengths, rows, threads and in-place forms.

use warpmod::{Backend, Cpu, Error, FastModDiv, Order, PerRow, StridedLayout, op};

use crate::common::{map, noise, try_map};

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

fn the_first_of_many_rejections_is_named(on: &impl Backend) {
    let layout = StridedLayout::<u32, 1>::new(&[10], &[1], Order::LastFastest).unwrap();
    let mut linear = vec![0u32; 600_000];
    linear[200_003..].fill(10);
    let mut linear = on.upload(&linear).unwrap();
    let check = on.enqueue_in_place(op::Offset(&layout, 0), &mut linear).unwrap();
    assert_eq!(check.wait(), Err(Error::IndexOutOfRangeAt(200_003)));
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
    the_first_of_many_rejections_is_named,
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
