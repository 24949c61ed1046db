//! What only the GPU back end has: views, contexts, streams and users' kernels.

use std::sync::{Arc, OnceLock};

use warpmod::cudarc::driver::{CudaContext, CudaStream, LaunchConfig, PushKernelArg, sys};
use warpmod::gpu::Compiler;
use warpmod::{
    Backend, Error, FastModDiv, FastModulus, Gpu, Method, Order, PowTable, StridedLayout, Word, op,
};

use crate::common::{noise, wrap};

/// cudarc's `new_stream` may wait for the whole context, which would break another test's capture.
pub fn another_stream(context: &Arc<CudaContext>) -> Arc<CudaStream> {
    context.default_stream().fork().unwrap()
}

/// A handle on a stream of its own. Tests share the compiled kernels.
pub fn gpu() -> Gpu {
    static FIRST: OnceLock<Gpu> = OnceLock::new();
    let context = FIRST.get_or_init(|| Gpu::open(0).unwrap()).stream().context();
    Gpu::new(another_stream(context)).unwrap()
}

fn views<T: Word>() {
    let (gpu, seven) = (gpu(), wrap::<T>(7));
    let d = FastModDiv::new(seven).unwrap();
    let values = Vec::from_iter(noise(3).take(20_000).map(|x| wrap::<T>(x.into())));
    let input = gpu.upload(&values).unwrap();
    for (from, to, len) in (0..17).flat_map(|i| [(i, 16, 19_001), (16, i, 16_384), (i, i, 33)]) {
        let mut expected = vec![T::max_value(); values.len()];
        let mut output = gpu.upload(&expected).unwrap();
        gpu.map(op::Div(d), &input.slice(from..from + len), &mut output.slice_mut(to..to + len))
            .unwrap();
        (0..len).for_each(|i| expected[to + i] = values[from + i] / seven);
        assert!(gpu.download(&output).unwrap() == expected, "{from} to {to}, {len} long");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn views_at_any_alignment_keep_their_guard_words() {
    views::<u8>();
    views::<i16>();
    views::<u32>();
    views::<i64>();
}

#[test]
#[ignore = "needs a GPU"]
fn more_than_2_to_the_32_elements() {
    let (gpu, len) = (gpu(), (1 << 32) + 10_000);
    let mut buffer = gpu.zeros::<u8>(len + 1).unwrap();
    let marks = [0, (1 << 31) + 1, (1 << 32) + 1, len - 1, len];
    for at in marks {
        gpu.stream().memcpy_htod(&[200u8], &mut buffer.slice_mut(at..at + 1)).unwrap();
    }
    gpu.map_in_place(op::Div(FastModDiv::new(7u8).unwrap()), &mut buffer.slice_mut(..len)).unwrap();
    let found = marks.map(|at| gpu.stream().clone_dtoh(&buffer.slice(at..at + 1)).unwrap()[0]);
    assert_eq!(found, [28, 28, 28, 28, 200]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_buffer_of_another_context_is_refused() {
    let gpu = gpu();
    let (device, mut raw) = (gpu.stream().context().cu_device(), std::ptr::null_mut());
    // By name, since cudarc binds no one form of this call under every CUDA version.
    type Create = unsafe extern "C" fn(*mut sys::CUcontext, u32, sys::CUdevice) -> sys::CUresult;
    // SAFETY: that is its signature, the driver is initialised, and cudarc takes over the context.
    let other = unsafe {
        let create = sys::culib().get::<Create>("cuCtxCreate_v2").unwrap();
        create(&mut raw, 0, device).result().unwrap();
        CudaContext::from_raw_context(0, device, raw).unwrap()
    };
    let other = Gpu::new(other.default_stream()).unwrap();
    let (d, mut foreign) = (FastModDiv::new(7u32).unwrap(), other.upload(&[45u32]).unwrap());
    assert_eq!(gpu.map_in_place(op::Div(d), &mut foreign), Err(Error::ForeignContext));
    other.map_in_place(op::Div(d), &mut foreign).unwrap();
    assert_eq!(other.download(&foreign).unwrap(), [6]);
}

#[test]
#[ignore = "needs a GPU"]
fn threads_and_streams_share_a_context() {
    // Its own handle on the context, since new streams turn on cudarc's event tracking.
    let context = CudaContext::new(0).unwrap();
    let shared = Gpu::new(another_stream(&context)).unwrap();
    std::thread::scope(|scope| {
        for d in 2..18i64 {
            let (context, shared) = (&context, &shared);
            scope.spawn(move || {
                let own = Gpu::new(another_stream(context)).unwrap();
                let mut values = own.upload(&vec![i64::MIN; 100_000]).unwrap();
                for gpu in [&own, shared, &own, shared] {
                    gpu.map_in_place(op::DivCeil(FastModDiv::new(d).unwrap()), &mut values)
                        .unwrap();
                }
                assert!(own.download(&values).unwrap() == vec![i64::MIN / d.pow(4); 100_000]);
            });
        }
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_buffers_own_stream_waits_for_any_other() {
    // A second handle on the context, for which cudarc keeps no events.
    let (owner, m) = (Gpu::open(0).unwrap(), FastModulus::new(u64::MAX - 58).unwrap());
    let worker = Gpu::new(another_stream(&CudaContext::new(0).unwrap())).unwrap();
    let mut values = owner.upload(&vec![3u64; 1 << 20]).unwrap();
    (0..51).for_each(|_| worker.map_in_place(op::PowBy(m, u64::MAX - 60), &mut values).unwrap());
    assert_eq!(owner.download(&values).unwrap().last().copied(), m.inverse(3));
}

#[test]
#[ignore = "needs a GPU"]
fn a_per_thread_stream_and_its_buffers_are_refused() {
    let gpu = gpu();
    let stream = gpu.stream().context().per_thread_stream();
    assert_eq!(gpu.download(&stream.alloc_zeros::<u8>(1).unwrap()), Err(Error::PerThreadStream));
    // The driver can hang when a thread ends while its own stream still has a buffer to free.
    stream.synchronize().unwrap();
    assert_eq!(Gpu::new(stream).err(), Some(Error::PerThreadStream));
}

#[test]
#[ignore = "needs a GPU"]
fn an_upload_is_done_with_pinned_memory_when_it_returns() {
    let (gpu, m) = (gpu(), FastModulus::new(u64::MAX - 58).unwrap());
    // SAFETY: it is filled before it is read.
    let mut pinned = unsafe { gpu.stream().context().alloc_pinned::<u32>(1 << 20) }.unwrap();
    let (pinned, mut busy) = (pinned.as_mut_slice().unwrap(), gpu.zeros::<u64>(1 << 24).unwrap());
    pinned.fill(1);
    (0..9).for_each(|_| gpu.map_in_place(op::PowBy(m, u64::MAX), &mut busy).unwrap());
    let uploaded = gpu.upload(pinned).unwrap();
    pinned.fill(2);
    assert!(gpu.download(&uploaded).unwrap() == vec![1; 1 << 20]);
}

#[test]
#[ignore = "needs a GPU"]
fn what_the_default_stream_made_can_be_dropped_on_a_fresh_thread() {
    fn drop_elsewhere<T: Send + 'static>(value: T) {
        std::thread::spawn(move || drop(value)).join().unwrap();
    }
    for gpu in [Gpu::open(0), Gpu::new(CudaContext::new(0).unwrap().default_stream())] {
        let gpu = gpu.unwrap();
        drop_elsewhere(PowTable::build(&gpu, 65521u32, 1..=100, 1..=10).unwrap());
        drop_elsewhere(gpu.zeros::<u8>(100).unwrap());
        drop_elsewhere(gpu.zeros::<u8>(0).unwrap());
        let (mut first, last) = (gpu.upload(&[45u32]).unwrap(), gpu.upload(&[1u8]).unwrap());
        gpu.map_in_place(op::Div(FastModDiv::new(7u32).unwrap()), &mut first).unwrap();
        assert_eq!(gpu.download(&first).unwrap(), [6]);

        // A failed free would leave its error with the buffers' handle.
        let handle = last.context().clone();
        drop((gpu, first));
        drop_elsewhere(last);
        assert_eq!(handle.check_err(), Ok(()));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn buffers_that_outlive_their_gpus_share_one_handle() {
    let buffers = [1u8, 2, 3].map(|x| Gpu::open(0).unwrap().upload(&[x]).unwrap());
    assert!(buffers.iter().all(|one| Arc::ptr_eq(one.context(), buffers[0].context())));
    assert!(buffers[0].context().is_in_multi_stream_mode());
    assert_eq!(gpu().download(&buffers[2]).unwrap(), [3]);
}

#[test]
#[ignore = "needs NVRTC"]
#[cfg(not(windows))]
fn nvrtc_takes_128_bit_integers() {
    let source = r#"
        #include <warpmod/warpmod.hpp>
        extern "C" __global__ void run(__int128* x, warpmod::fast_mod_div<__int128> d) {
          *x = warpmod::div_round(*x, d, warpmod::ties_to_even);
        }"#;
    let compiler = Compiler::new(90, Method::Fp64);
    compiler.cubin(source).unwrap();
    compiler.option("-device-int128").cubin(source).unwrap();
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_compiles_for_the_callers_own_architecture() {
    let source = "static_assert(__CUDA_ARCH__ == 800 && WARPMOD_USE_FP64 == 0);";
    for own in ["-arch=sm_80", "--gpu-architecture=sm_80"] {
        let compiler = Compiler::new(999, Method::Fp64).option(own).option("-DWARPMOD_USE_FP64=0");
        assert!(compiler.cubin(source).unwrap().starts_with(b"\x7fELF"));
    }
    let Err(Error::WrongNvrtc(text)) = Compiler::new(999, Method::Fp64).cubin("") else {
        panic!("sm_999 was taken");
    };
    assert!(text.contains("too old for sm_999; install"), "{text}");
}

#[test]
#[ignore = "needs a GPU"]
fn values_are_arguments_to_a_users_kernel() {
    let source = r#"
        #include <warpmod/warpmod.hpp>
        using namespace warpmod;
        extern "C" __global__ void run(fast_mod_div<int8_t> small, fast_mod_div<uint64_t> large,
                                       strided_layout<int, 2, int64_t, 2> layout, int64_t* out) {
          out[0] = 100 / small, out[1] = ~0ull % large, out[2] = layout.offsets(5)[1];
        }"#;
    let gpu = gpu();
    let kernel = gpu.compile(source).unwrap().load_function("run").unwrap();
    let (small, large) = (FastModDiv::new(-7i8).unwrap(), FastModDiv::new(1000u64).unwrap());
    let strides = [&[3, 1][..], &[-1 << 40, 5]];
    let layout =
        StridedLayout::<i32, 2, i64, 2>::with_operands(&[2, 3], strides, Order::LastFastest)
            .unwrap();
    let mut out = gpu.zeros::<i64>(3).unwrap();
    let mut launch = gpu.stream().launch_builder(&kernel);
    launch.arg(&small).arg(&large).arg(&layout).arg(&mut out);
    let one = LaunchConfig { grid_dim: (1, 1, 1), block_dim: (1, 1, 1), shared_mem_bytes: 0 };
    // SAFETY: the arguments are the kernel's, and `out` has its three elements.
    unsafe { launch.launch(one) }.unwrap();
    assert_eq!(gpu.download(&out).unwrap(), [-14, 615, 10 - (1 << 40)]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_compile_error_carries_the_log() {
    let error = gpu().compile("__global__ void run() { misspelt(); }").unwrap_err().to_string();
    assert!(error.contains("kernel.cu(1)") && error.contains("misspelt"), "{error}");
    assert!(gpu().compile("\0").unwrap_err().to_string().contains("NUL"));
}

#[test]
fn a_missing_device_or_driver_is_an_error() {
    let error = Gpu::open(1_000_000).unwrap_err();
    assert!(matches!(error, Error::NoDriver | Error::NoDevice(1_000_000)), "{error}");
}
