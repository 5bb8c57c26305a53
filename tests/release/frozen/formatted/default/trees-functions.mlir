func.func private @"two words"(i8 {demo.tag}, (i8) -> i8) -> (f32 {demo.unit = "m"}, f32)
llvm.func internal fastcc @log(%format: !llvm.ptr loc("log.c":3:1), ...) attributes {passthrough = ["cold"]} {
  llvm.return
}
gpu.func @fill(%out: memref<?xf32>) workgroup(%tile : memref<8xf32, 3>) kernel {
  gpu.return
}
hw.module @adder<W: i32>(in %a : i1, out y : i1) {
  hw.output %a : i1
}
vm.import private @trailing_comma(%a: i32,)
