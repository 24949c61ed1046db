/// The rustdoc of an operation's example: `setup`, then `op` on `inputs`, and its `results`.
macro_rules! example {
    ($setup:literal, $op:expr, $inputs:literal => $($result:ident = $expected:literal),+) => {
        concat!(
            "```\n# use warpmod::*;\n", $setup, "\n",
            $("let mut ", stringify!($result), " = [Default::default(); 2];\n",)+
            "Cpu::new().map(op::", $op, ", ", $inputs, ", ", $crate::batch::example!($($result),+), ")?;\n",
            $("assert_eq!(", stringify!($result), ", ", $expected, ");\n",)+
            "# Ok::<(), Error>(())\n```"
        )
    };
    ($one:ident) => {
        concat!("&mut ", stringify!($one))
    };
    ($first:ident, $second:ident) => {
        concat!("(&mut ", stringify!($first), ", &mut ", stringify!($second), ")")
    };
}
pub(crate) use example;
