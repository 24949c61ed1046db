//! What only the GPU back end has: views, contexts, streams, graphs and users' kernels.

use std::sync::OnceLock;

use warpmod::cudarc::driver::sys::{self, CUgraphInstantiate_flags, CUstreamCaptureMode};
use warpmod::cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg};
use warpmod::{Backend, Error, FastModDiv, FastModulus, Gpu, Order, StridedLayout, Word, op};

use crate::common::{noise, wrap};

/// A handle on this thread's own stream. Tests share the compiled kernels.
pub fn gpu() -> Gpu {
    static FIRST: OnceLock<Gpu> = OnceLock::new();
    let context = FIRST.get_or_init(|| Gpu::open(0).unwrap()).stream().context();
    Gpu::new(context.per_thread_stream()).unwrap()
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
fn loaded_calls_can_be_captured_in_a_graph() {
    let gpu = gpu();
    let (halve, mut values) =
        (op::Div(FastModDiv::new(2u16).unwrap()), gpu.upload(&[800u16]).unwrap());
    gpu.load::<u16, _, _>(&halve).unwrap();
    gpu.stream().begin_capture(CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_THREAD_LOCAL).unwrap();
    gpu.map_in_place(halve, &mut values).unwrap();
    let flags = CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH;
    let graph = gpu.stream().end_capture(flags).unwrap().unwrap();
    (0..3).for_each(|_| graph.launch().unwrap());
    assert_eq!(gpu.download(&values).unwrap(), [100]);
}

#[test]
#[ignore = "needs a GPU"]
fn threads_and_streams_share_a_context() {
    // Its own handle on the context, since new streams turn on cudarc's event tracking.
    let context = CudaContext::new(0).unwrap();
    let shared = Gpu::new(context.new_stream().unwrap()).unwrap();
    std::thread::scope(|scope| {
        for d in 2..18i64 {
            let (context, shared) = (&context, &shared);
            scope.spawn(move || {
                let own = Gpu::new(context.new_stream().unwrap()).unwrap();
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
    let worker = Gpu::new(CudaContext::new(0).unwrap().new_stream().unwrap()).unwrap();
    let mut values = owner.upload(&vec![3u64; 1 << 20]).unwrap();
    (0..51).for_each(|_| worker.map_in_place(op::PowBy(m, u64::MAX - 60), &mut values).unwrap());
    assert_eq!(owner.download(&values).unwrap().last().copied(), m.inverse(3));
}

#[test]
#[ignore = "needs a GPU"]
fn a_per_thread_stream_stays_on_its_thread() {
    let gpu = gpu();
    let error = std::thread::spawn(move || gpu.zeros::<u8>(1).unwrap_err()).join().unwrap();
    assert!(error.to_string().contains("per-thread"));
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
