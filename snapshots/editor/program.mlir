// A program whose parts depend on each other in every way that an edit can disturb.
#identity = affine_map<(d0) -> (d0)>
#shifted = affine_map<(d0) -> (d0 + 1)>
!row = memref<16xf32>
#name = "external"
#scope = distinct[0]<"kernel">
module @program attributes {gpu.container_module} {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

  "func.func"() <{function_type = (i32) -> i32, sym_name = #name, sym_visibility = "private"}> ({
  }) : () -> ()

  // Größe: the sum of a row.
  func.func @sum(%row: !row, %count: index) -> f32 {
    %zero = arith.constant 0 : index
    %step = arith.constant 1 : index
    %start = arith.constant 0.0 : f32
    %total = scf.for %i = %zero to %count step %step iter_args(%partial = %start) -> (f32) {
      %place = affine.apply #shifted(%i)
      %element = memref.load %row[%place] : !row loc(#inner)
      %next = arith.addf %partial, %element fastmath<fast> : f32
      scf.yield %next : f32
    }
    return %total : f32 loc(#outer)
  }

  func.func @choose(%left: i32, %right: i32) -> i32 {
    %less = arith.cmpi slt, %left, %right : i32
    cf.cond_br %less, ^smaller, ^done(%right : i32)
  ^smaller:
    %called = call @external(%left) {note = distinct[0]<"kernel">} : (i32) -> i32
    cf.br ^done(%called : i32)
  ^done(%result: i32):
    %table = memref.get_global @table : memref<2xi32>
    return %result : i32
  }

  func.func @launch(%size: index) {
    gpu.launch_func @kernels::@fill blocks in (%size, %size, %size) threads in (%size, %size, %size)
    %made = "shop.make"() : () -> !shop.box<1>
    "shop.take"(%made) : (!shop.box<1>) -> ()
    return
  }

  gpu.module @kernels {
    gpu.func @fill() kernel {
      %thread = gpu.thread_id x
      gpu.return
    }
  }

  module @nested {
    func.func @sum(%row: !row) -> !row {
      // mlirkit: ignore[undefined-name]
      %same = func.call @sum(%row) : (!row) -> !row
      return %same : !row
    }
    llvm.func @jump() -> !llvm.ptr {
      %pair = llvm.mlir.undef : !llvm.struct<"pair", (i32, i32)>
      %address = llvm.blockaddress <function = @target, tag = <id = 1>> : !llvm.ptr
      llvm.return %address : !llvm.ptr
    }
    llvm.func @target() {
      %pair = llvm.mlir.undef : !llvm.struct<"pair", (i32, i32)>
      llvm.br ^tagged
    ^tagged:
      llvm.blocktag <id = 1>
      llvm.return
    }
  }
}
#file = loc("model.py":3:4)
#inner = loc("load"(#file))
#outer = loc(callsite(#inner at #file))

// -----

func.func @main(%input: tensor<4xf32>) -> tensor<4xf32> {
  %doubled = stablehlo.add %input, %input : tensor<4xf32>
  %result = call @activate(%doubled) : (tensor<4xf32>) -> tensor<4xf32>
  return %result : tensor<4xf32>
}
func.func private @activate(%input: tensor<4xf32>) -> tensor<4xf32> {
  %curve = stablehlo.tanh %input : tensor<4xf32>
  %wide = stablehlo.broadcast_in_dim %curve, dims = [0] : (tensor<4xf32>) -> tensor<4xf32>
  return %wide : tensor<4xf32>
}
func.func private @negate(%input: tensor<4xf32>) -> tensor<4xf32> {
  %negative = stablehlo.negate %input : tensor<4xf32>
  return %negative : tensor<4xf32>
}

// -----

shop.aisle @fruit(%basket: i32) {
  %apple = shop.pick %basket : i32
  shop.pay %apple at @till
}
shop.aisle @till(%basket: i32) {
  %bag = shop.pack %basket : i32
  shop.leave %bag
}
