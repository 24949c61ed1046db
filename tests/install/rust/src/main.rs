fn main() -> warpmod::Result<()> {
    assert!(include_bytes!(concat!(env!("OUT_DIR"), "/kernel.cubin")).starts_with(b"\x7fELF"));
    assert_eq!(45 / warpmod::FastModDiv::new(7u32)?, 6);
    Ok(())
}
