//! Products of matrices, against sums in 128 bits.

use proptest::collection::vec;
use proptest::prelude::*;
use warpmod::{
    Backend, Cpu, Error, FastModulus, MatmulShape, MatrixWord, PreparedMatrix, Side, Word,
};

use crate::common::{edgy, for_some, noise, nonzero, wrap};

/// The factors repeat `words`, and each matrix has `gap` more words in a row than it needs. Large
/// products are checked at their edges and at some entries between.
pub fn check<E: MatrixWord + Word>(
    on: &impl Backend,
    modulus: u64,
    [rows, inner, columns]: [usize; 3],
    gap: usize,
    words: &[u64],
) {
    let m = FastModulus::new(modulus).unwrap();
    let strides = [inner + gap, columns + gap, columns + gap];
    let leading = if gap == 0 { [0; 3] } else { strides };
    let filled = |len, seed| {
        let word = |x: u64| wrap::<E>(words[x as usize % words.len()].into());
        Vec::from_iter(noise(seed).take(len).map(word))
    };
    let (a, b) = (filled(rows * strides[0], 1 << 40), filled(inner * strides[1], 2 << 40));
    let before = filled(rows * strides[2], 3 << 40);
    let (words_a, words_b) = (on.upload(&a).unwrap(), on.upload(&b).unwrap());
    let shape = MatmulShape { rows, inner, columns, leading };
    let mut c = on.upload(&before).unwrap();
    m.matmul(on, &words_a, &words_b, &mut c, shape).unwrap();

    let (found, wide) = (on.download(&c).unwrap(), |x: E| u128::from(Into::<u64>::into(x)));
    let spacing = rows * inner * columns / 100_000 + 1;
    for (i, dice) in noise(4).take(found.len()).enumerate() {
        let (row, column) = (i / strides[2], i % strides[2]);
        let is_corner = (row == 0 || row == rows - 1) && (column == 0 || column + 1 == columns);
        if column >= columns {
            assert!(found[i] == before[i], "a gap was written");
        } else if is_corner || (dice as usize).is_multiple_of(spacing) {
            let term = |k| wide(a[row * strides[0] + k]) * wide(b[k * strides[1] + column]);
            let exact = (0..inner).fold(0, |sum, k| (sum + term(k)) % u128::from(modulus));
            assert_eq!(wide(found[i]), exact, "at {row}, {column} of {shape} modulo {modulus}");
        }
    }

    let prepare = |side, words, size, leading| {
        PreparedMatrix::build_with_leading(on, m, side, words, size, leading).unwrap()
    };
    let left = prepare(Side::Left, &words_a, [rows, inner], leading[0]);
    let right = prepare(Side::Right, &words_b, [inner, columns], leading[1]);
    let [mut by_left, mut by_right] = [(); 2].map(|()| on.upload(&before).unwrap());
    m.matmul(on, &left, &words_b, &mut by_left, shape).unwrap();
    m.matmul(on, &words_a, &right, &mut by_right, shape).unwrap();
    assert!(on.download(&by_left).unwrap() == found && on.download(&by_right).unwrap() == found);
}

/// The modulus is cut down to suit each type of word, and may be one past its largest.
pub fn check_each_word(on: &impl Backend, m: u64, shape: [usize; 3], gap: usize, words: &[u64]) {
    check::<u16>(on, (m - 1) % (1 << 16) + 1, shape, gap, words);
    check::<u32>(on, (m - 1) % (1 << 32) + 1, shape, gap, words);
    check::<u64>(on, m, shape, gap, words);
}

fn small_and_thin(on: &impl Backend) {
    let length = || prop_oneof![0..4usize, 0..40usize];
    let case = (nonzero::<u64>(), [length(), length(), length()], 0..3usize, vec(edgy(), 1..9));
    for_some(48, case, |(m, shape, gap, words)| check_each_word(on, m, shape, gap, &words));
    for shape in [[1, 40_001, 1], [2, 9000, 3], [1, 70, 515], [515, 70, 1]] {
        check_each_word(on, u64::MAX - 58, shape, 1, &[u64::MAX, u64::MAX - 59, 5]);
    }
}

/// These have enough products for a GPU to split them into bytes.
fn by_bytes(on: &impl Backend) {
    let length = || 257..300usize;
    let case = (nonzero::<u64>(), [length(), length(), length()], 0..3usize, vec(edgy(), 1..99));
    for_some(2, case, |(m, shape, gap, words)| check_each_word(on, m, shape, gap, &words));
    // The largest sums, in one slice and in two.
    check_each_word(on, u64::MAX, [65, 4096, 65], 0, &[u64::MAX - 1]);
    check_each_word(on, 1 << 60, [65, 4161, 67], 1, &Vec::from_iter(noise(9).take(999)));
}

/// Each needs several panels. A CPU would take minutes, so `tests/cpp` has small ones.
#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn huge_products_on_a_gpu() {
    let (gpu, words) = (crate::gpu::gpu(), Vec::from_iter(noise(9).take(9999)));
    for shape in [[4100, 4500, 4200], [70, 300_000, 130], [17, 17, 1_100_000], [1, 20_000_000, 2]] {
        check_each_word(&gpu, u64::MAX - 58, shape, 3, &words);
    }
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "needs a GPU"]
fn a_graph_has_scratch_memory_of_its_own() {
    let (gpu, m, n) = (crate::gpu::gpu(), FastModulus::new(1_000_003u32).unwrap(), 300);
    let twos = gpu.upload(&vec![2u32; n * n]).unwrap();
    let b = PreparedMatrix::build(&gpu, m, Side::Right, &twos, [n, n]).unwrap();
    let kept = (twos, b, gpu.zeros::<u32>(n * n).unwrap());
    let work = |gpu: &_, (a, b, c): &mut (_, _, _)| m.matmul(gpu, &*a, &*b, c, [n; 3]);
    let mut graph = gpu.capture(kept, work).unwrap();
    check::<u64>(&gpu, u64::MAX, [600; 3], 0, &[1, 2, 3]); // This replaces the `Gpu`'s own.
    graph.launch().unwrap();
    assert!(gpu.download(&graph.kept().2).unwrap() == vec![4 * n as u32; n * n]);
}

#[test]
fn refusals_name_their_cause() {
    let (cpu, m, six) = (Cpu::new(), FastModulus::new(100u32).unwrap(), [1u16; 6]);
    let mut c = [7u16; 4];
    assert_eq!(
        m.matmul(&cpu, &six, &six, &mut c, [2, 2, 2]),
        Err(Error::Length { expected: 4, found: 6 })
    );
    let gaps = |leading| MatmulShape { leading, ..[2, 3, 2].into() };
    assert_eq!(
        m.matmul(&cpu, &six, &six, &mut c, gaps([0, 0, 3])),
        Err(Error::Length { expected: 5, found: 4 })
    );
    let right = PreparedMatrix::build(&cpu, m, Side::Right, &six, [3, 2]).unwrap();
    let wide = FastModulus::new(65537u32).unwrap();
    for (outcome, cause) in [
        (m.matmul(&cpu, &six, &six, &mut c, gaps([2, 0, 0])), "leading dimensions [2, 0, 0]"),
        (m.matmul(&cpu, &six, &six, &mut c, [usize::MAX, 2, 2]), "2^48 words"),
        (wide.matmul(&cpu, &six, &six, &mut c, [2, 3, 2]), "modulo 65537"),
        (m.matmul(&cpu, &right, &six, &mut c, [3, 2, 3]), "prepared for another"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(c, [7; 4]);
}

on_every_backend!(small_and_thin, by_bytes);
