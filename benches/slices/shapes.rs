//! Element-wise operations at awkward shapes, where one could fall off a cliff. Each row stands beside
//! a copy of as many bytes, its divisors or moduli included, and is checked against plain arithmetic.

use std::cell::RefCell;
use std::ops::Range;

use num_modular::{ModularPow, ModularUnaryOps};
use warpmod::{
    Backend, Cpu, Element, Error, FastModDiv, FastModulus, Order, PerRow, Plain, Scalar,
    StridedLayout, Unsigned, Word, op,
};

use crate::table::{Table, Work, agree, noise};

/// Inputs repeat after this many elements. It is prime, so that no row or tile keeps in step.
const PERIOD: usize = 65_537;
const CHECKED: usize = 1000;

/// What the rows need of a back end, beyond its operations.
pub trait Place: Backend {
    const NAME: &str;
    /// The names of `ways`.
    const WAYS: &[&str];
    /// The usual number of elements.
    const LEN: usize;

    fn ways(&self) -> Vec<Self>;
    fn wait(&self);
    fn repeated<T: Plain>(&self, period: &[T], len: usize) -> Self::Owned<T>;
    fn part<T: Plain>(&self, buffer: &Self::Owned<T>, range: Range<usize>) -> Vec<T>;
    fn copy(&self, from: &Self::Owned<u8>, to: &mut Self::Owned<u8>);
    /// Divides `n`, from its second element on, into all of `q`.
    fn divide_shifted<T: Word>(&self, d: FastModDiv<T>, n: &Self::Owned<T>, q: &mut Self::Owned<T>);
}

impl Place for Cpu {
    const NAME: &str = "cpu";
    const WAYS: &[&str] = &["One thread"];
    const LEN: usize = 1 << 20;

    fn ways(&self) -> Vec<Self> {
        vec![self.single_threaded()]
    }

    fn wait(&self) {}

    fn repeated<T: Plain>(&self, period: &[T], len: usize) -> Vec<T> {
        period.iter().copied().cycle().take(len).collect()
    }

    fn part<T: Plain>(&self, buffer: &Vec<T>, range: Range<usize>) -> Vec<T> {
        buffer[range].to_vec()
    }

    fn copy(&self, from: &Vec<u8>, to: &mut Vec<u8>) {
        std::hint::black_box(to).copy_from_slice(from);
    }

    fn divide_shifted<T: Word>(&self, d: FastModDiv<T>, n: &Vec<T>, q: &mut Vec<T>) {
        self.map(op::Div(d), &n[1..], q).unwrap();
    }
}

#[cfg(feature = "gpu")]
impl Place for warpmod::Gpu {
    const NAME: &str = "gpu";
    const WAYS: &[&str] = &["FP64", "Integer"];
    const LEN: usize = 1 << 26;

    fn ways(&self) -> Vec<Self> {
        [warpmod::Method::Fp64, warpmod::Method::Integer]
            .map(|m| self.clone().with_method(m))
            .into()
    }

    fn wait(&self) {
        self.stream().synchronize().unwrap();
    }

    fn repeated<T: Plain>(&self, period: &[T], len: usize) -> Self::Owned<T> {
        // SAFETY: the copies below write every element.
        let mut all = unsafe { self.stream().alloc(len) }.unwrap();
        let mut done = period.len().min(len);
        self.stream().memcpy_htod(&period[..done], &mut all).unwrap();
        while done < len {
            let more = done.min(len - done);
            let (filled, mut rest) = all.split_at_mut(done);
            self.stream().memcpy_dtod(&filled.slice(..more), &mut rest).unwrap();
            done += more;
        }
        self.wait();
        all
    }

    fn part<T: Plain>(&self, buffer: &Self::Owned<T>, range: Range<usize>) -> Vec<T> {
        self.stream().clone_dtoh(&buffer.slice(range)).unwrap()
    }

    fn copy(&self, from: &Self::Owned<u8>, to: &mut Self::Owned<u8>) {
        self.stream().memcpy_dtod(from, to).unwrap();
    }

    fn divide_shifted<T: Word>(
        &self,
        d: FastModDiv<T>,
        n: &Self::Owned<T>,
        q: &mut Self::Owned<T>,
    ) {
        self.map(op::Div(d), &n.slice(1..), q).unwrap();
    }
}

/// One period of noise.
fn words<T: Word>() -> Vec<T> {
    let shift = 64 - T::max_value().count_ones();
    noise(PERIOD).map(|x| T::from(x >> shift).unwrap()).collect()
}

fn bits<T>() -> usize {
    8 * size_of::<T>()
}

struct Shapes<'a, B> {
    table: &'a mut Table,
    on: &'a B,
}

impl<B: Place> Shapes<'_, B> {
    /// `step` writes `len` results, of which number i is `exact(i)`. It reads `read` bytes.
    fn row<R: Element + PartialEq>(
        &mut self,
        name: &str,
        (len, read): (usize, usize),
        step: &dyn Fn(&B, &mut B::Owned<R>),
        exact: &dyn Fn(usize) -> R,
    ) {
        let (on, name) = (self.on, format!("{}, shapes, {name}", B::NAME));
        let (last, output) =
            (len.saturating_sub(CHECKED)..len, &RefCell::new(on.zeros(0).unwrap()));
        let mut ours = Vec::from_iter(on.ways().into_iter().map(|way| {
            let mut first = output.borrow_mut();
            *first = on.zeros(len).unwrap();
            step(&way, &mut first);
            agree(&name, &on.part(&first, last.clone()), &Vec::from_iter(last.clone().map(exact)));
            move |times: u64| {
                (0..times).for_each(|_| step(&way, &mut output.borrow_mut()));
                way.wait();
            }
        }));
        let [from, mut to] = [(); 2].map(|()| on.zeros((read + len * size_of::<R>()) / 2).unwrap());
        let mut copy = |times| {
            (0..times).for_each(|_| on.copy(&from, &mut to));
            on.wait();
        };
        let mut ours = Vec::from_iter(ours.iter_mut().map(|work| work as Work));
        self.table.row(&name, len, &mut ours, &mut [("a copy", &mut copy)]);
    }

    fn lengths<T: Word>(&mut self, name: &str, len: usize) {
        let (seven, values) = (T::from(7).unwrap(), words::<T>());
        let (d, n) = (FastModDiv::new(seven).unwrap(), self.on.repeated(&values, len + 1));
        self.row(
            &format!("u{} `/`, {name}", bits::<T>()),
            (len, len * size_of::<T>()),
            &|on, q| on.divide_shifted(d, &n, q),
            &|i| values[(i + 1) % PERIOD] / seven,
        );
    }

    fn divisors_by_row<T: Word>(&mut self, row: usize) {
        let (rows, values) = ((B::LEN * 3 / 16).div_ceil(row), words::<T>());
        let plain = Vec::from_iter(values.iter().rev().map(|&x| x >> 5 | T::one()));
        let period = Vec::from_iter(plain.iter().map(|&d| FastModDiv::new(d).unwrap()));
        let (divisors, n) =
            (self.on.repeated(&period, rows), self.on.repeated(&values, rows * row));
        self.row(
            &format!("u{} `%`, rows of {row}", bits::<T>()),
            (rows * row, rows * (row * size_of::<T>() + size_of::<FastModDiv<T>>())),
            &|on, r| on.map(op::Rem(PerRow(&divisors)), &n, r).unwrap(),
            &|i| values[i % PERIOD] % plain[i / row % PERIOD],
        );
    }

    fn rejections(&mut self) {
        let (len, values) = (B::LEN, Vec::from_iter(words::<u32>().iter().map(|x| x | 16)));
        let (n, zeros) = (self.on.repeated(&values, len), self.on.zeros(len).unwrap());
        let first = |i| values[i % PERIOD];
        self.row(
            "u32 `/`, no set-up, all divisors 0",
            (len, 8 * len),
            &|on, q| {
                assert_eq!(on.map(op::NewtonDiv, (&n, &zeros), q), Err(Error::ZeroDivisorAt(0)))
            },
            &first,
        );
        let one = op::MulDiv(FastModDiv::new(1u32).unwrap());
        self.row(
            "u32 `a * b / d`, all too large",
            (len, 4 * len),
            &|on, q| {
                on.map(one, (&n, Scalar(u32::MAX)), q).map(|()| panic!("they fit")).unwrap_or(())
            },
            &first,
        );
        let layout = StridedLayout::<u32, 2>::new(&[3, 5], &[1, 3], Order::LastFastest).unwrap();
        self.row(
            "offsets, all out of range",
            (len, 4 * len),
            &|on, y| {
                assert_eq!(on.map(op::Offset(&layout, 0), &n, y), Err(Error::IndexOutOfRangeAt(0)))
            },
            &first,
        );
    }

    fn scalars(&mut self) {
        let (len, values, p) = (B::LEN, words::<u32>(), u32::MAX - 4);
        let (m, x) = (FastModulus::new(p).unwrap(), self.on.repeated(&values, len));
        self.row(
            "u32 `mul_add`, two scalars",
            (len, 4 * len),
            &|on, y| on.map(op::MulAdd(m), (Scalar(12_345), &x, Scalar(7)), y).unwrap(),
            &|i| ((12_345 * u64::from(values[i % PERIOD]) + 7) % u64::from(p)) as u32,
        );
        let (len, x) = (len / 16, self.on.repeated(&values, len / 16));
        self.row(
            "u32 `pow`, one base",
            (len, 4 * len),
            &|on, y| on.map(op::Pow(m), (Scalar(3), &x), y).unwrap(),
            &|i| 3u32.powm(values[i % PERIOD], &p),
        );
    }

    /// Every 97th element is 0. With a `row`, each row has its own copy of the modulus.
    fn inverses<T: Unsigned>(&mut self, name: &str, plain: T, len: usize, row: Option<usize>) {
        let mut values = words::<T>();
        values.iter_mut().step_by(97).for_each(|x| *x = T::zero());
        let (m, rows) = (FastModulus::new(plain).unwrap(), row.map_or(1, |row| len / row));
        let len = row.map_or(len, |row| rows * row);
        let (x, moduli) = (self.on.repeated(&values, len), self.on.repeated(&[m], rows));
        let inverse = |x: u64| x.invm(&plain.into()).map_or(T::zero(), |y| T::from(y).unwrap());
        self.row(
            &format!("u{} `inverse`, {name}", bits::<T>()),
            (len, len * size_of::<T>() + rows * size_of_val(&m)),
            &|on, y| match row {
                None => on.map(op::Inverse(m), &x, y).unwrap(),
                Some(_) => on.map(op::Inverse(PerRow(&moduli)), &x, y).unwrap(),
            },
            &|i| inverse(values[i % PERIOD].into()),
        );
    }

    fn inverses_modulo<T: Unsigned>(&mut self, prime: T) {
        let top_bit = T::one() << (bits::<T>() - 1);
        self.inverses("a prime", prime, B::LEN, None);
        self.inverses("a power of two", top_bit, B::LEN, None);
        self.inverses("half with none", T::max_value(), B::LEN / 16, None);
        self.inverses("rows of 3", prime, B::LEN / 16, Some(3));
        self.inverses("rows of 100", prime, B::LEN / 4, Some(100));
        self.inverses("rows of 5000", prime, B::LEN, Some(5000));
    }
}

pub fn rows<B: Place>(table: &mut Table, on: &B) {
    table.heading(&format!("Shapes, {}", B::NAME), B::WAYS);
    let mut shapes = Shapes { table, on };
    shapes.inverses_modulo(u32::MAX - 4);
    shapes.inverses_modulo(u64::MAX - 58);
    shapes.scalars();
    shapes.rejections();
    for row in [1, 2, 3, 16, 100, 5000, B::LEN] {
        shapes.divisors_by_row::<u32>(row);
    }
    for row in [3, 5000] {
        shapes.divisors_by_row::<u8>(row);
        shapes.divisors_by_row::<u64>(row);
    }
    shapes.lengths::<u32>("7 elements", 7);
    shapes.lengths::<u8>("the input out of step", 4 * B::LEN - 1);
    shapes.lengths::<u32>("the input out of step", B::LEN - 1);
    shapes.lengths::<u32>("the same, 40 times as long", 40 * B::LEN - 1);
}
