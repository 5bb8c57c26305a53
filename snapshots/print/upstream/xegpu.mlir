func.func @blocks(%m: memref<24x32xf32>, %a: ui64, %n: index) {
  %0 = xegpu.create_nd_tdesc %m : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32>
  %1 = xegpu.create_nd_tdesc %m[%n, 0] : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32, #xegpu.block_tdesc_attr<array_length = 2>>
  %2 = xegpu.create_nd_tdesc %a, shape: [%n, 32], strides: [32, 1] : ui64 -> !xegpu.tensor_desc<8x16xf32, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>
  %3 = xegpu.load_nd %0[0, %n] <{l1_hint = #xegpu.cache_hint<cached>}> : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  %4 = xegpu.load_nd %0 : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  xegpu.store_nd %3, %0[%n, %n] : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
  xegpu.prefetch_nd %0 {note} : !xegpu.tensor_desc<8x16xf32>
  return
}
func.func private @types(
    !xegpu.tensor_desc<8xf32, #xegpu.block_tdesc_attr<memory_space = global, array_length = 1, boundary_check = true>>,
    !xegpu.tensor_desc<8xf32, #xegpu.block_tdesc_attr<memory_space = slm, boundary_check = false>>,
    !xegpu.tensor_desc<16x2xf32, #xegpu.layout<lane_layout = [16, 1], lane_data = [1, 1]>, #xegpu.scatter_tdesc_attr<chunk_size = 2>>,
    !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>,
    !xegpu.mem_desc<16x64xf16>, !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [8, 8]>>)
