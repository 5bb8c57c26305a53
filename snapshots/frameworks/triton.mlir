// What Triton parses in C++. It reads the first chunk and both of its prints alike.
#shared = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>
!tile = !ttg.memdesc<32x32xf32, #shared, #ttg.shared_memory, mutable>
module attributes {"ttg.num-warps" = 4 : i32} {
  tt.func private @first(%p: !tt.ptr<f32, "global"> {tt.divisibility = 16 : i32}) -> f32 {
    %x = tt.load %p : !tt.ptr<f32>
    tt.return %x : f32
  }
  tt.func @copy(%p: !tt.ptr<f32>, %mask: tensor<1xi1>, %tile: !tile) {
    %x = tt.call @first(%p) : (!tt.ptr<f32>) -> f32
    %other = tt.splat %x : f32 -> tensor<1xf32>
    %all = tt.splat %p : !tt.ptr<f32> -> tensor<1x!tt.ptr<f32>>
    %loaded = tt.load %all, %mask, %other : tensor<1x!tt.ptr<f32>>
    tt.store %all, %loaded, %mask : tensor<1x!tt.ptr<f32>>
    %one = tt.unsplat %loaded : tensor<1xf32>
    ttg.barrier local|global_read
    %half = ttg.memdesc_subslice %tile[0, 16]
        : !tile -> !ttg.memdesc<32x16xf32, #shared, #ttg.shared_memory, mutable, 32x32>
    tt.return
  }
}

// -----

// The spellings of earlier releases.
tt.func @blocks(%p: !tt.ptr<f16, 1>, %n: i64, %i: i32) {
  %block = tt.make_tensor_ptr %p, [%n], [%n], [%i] {order = array<i32: 0>} : <tensor<8xf16>>
  %next = tt.advance %block, [%i] : <tensor<8xf16>>
  %x = tt.load %next cacheModifier = ca evictionPolicy = evict_last : !tt.ptr<tensor<8xf16>>
  tt.store %block, %x : !tt.ptr<tensor<8xf16>>
  tt.return
}

// -----

// The tokens and barriers of the tensor cores.
!d = !ttg.memdesc<128x128xf32, #ttng.tensor_memory_encoding<blockM = 128, blockN = 128, colStride = 1>, #ttng.tensor_memory>
tt.func @product(%a: !d, %go: i1) {
  %first = ttng.tc_gen5_mma %a, %a, %a[], %go, %go : !d, !d, !d
  %second = ttng.tc_gen5_mma %a, %a, %a[%first], %go, %go, %a[%go] : !d, !d, !d, !d
  ttng.tc_gen5_mma %a, %a, %a, %go, %go : !d, !d, !d
  tt.return
}
