spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.SpecConstant @one spec_id(5) = 1 : i32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@one, @one) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @many (@one) : !spirv.array<3 x i32>
  spirv.GlobalVariable @buffer bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable]), Block>, StorageBuffer>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @set initializer(@one) {location = 2 : i32, binding = 3 : i32} : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @table {linkage_attributes = #spirv.linkage_attributes<linkage_name = "lut \"a\".1", linkage_type = <Import>>} : !spirv.ptr<f32, CrossWorkgroup>
  spirv.func @outside(%a: f32) -> f32 "Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "ext.v2", linkage_type = <Import>>}
  spirv.func @constants() "Inline|Const" {
    %0 = spirv.Constant true
    %1 = spirv.Constant -3 : i32
    %2 = spirv.Constant 7 : ui8
    %3 = spirv.Constant -7 : si16
    %4 = spirv.Constant 0.5 : f32
    %5 = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %6 = spirv.Constant dense<true> : vector<3xi1>
    %7 = spirv.Constant dense<1.0> : tensor<2x3xf32> : !spirv.array<2x!spirv.array<3xf32>>
    %8 = spirv.Constant [dense<3.0> : vector<2xf32>] : !spirv.array<1xvector<2xf32>>
    %9 = spirv.Constant dense<1> : !spirv.arm.tensor<2x3xi32>
    %10 = spirv.CompositeExtract %7[1 : i32, 2 : i32] : !spirv.array<2 x !spirv.array<3 x f32>>
    %11 = spirv.CompositeExtract %8[0 : i32] : !spirv.array<1 x vector<2xf32>>
    %12 = spirv.IAddCarry %1, %1 : !spirv.struct<(i32, i32)>
    %13 = spirv.CompositeExtract %12[1 : i32] : !spirv.struct<(i32, i32)>
    %15 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    spirv.Return
  }
  spirv.func @memory(%shared: !spirv.ptr<i32, Workgroup>, %n: i32, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) "None" {
    %c = spirv.Constant 1.0 : f32
    %a = spirv.Variable init(%c) : !spirv.ptr<f32, Function>
    %b = spirv.Variable : !spirv.ptr<f32, Function>
    %0 = spirv.Load "Function" %a : f32
    %1 = spirv.Load "Function" %a ["Volatile|Aligned", 4] {note} : f32
    spirv.Store "Function" %b, %0 ["Volatile"] : f32
    spirv.CopyMemory "Function" %a, "Function" %b : f32
    spirv.CopyMemory "Function" %a, "Function" %b ["Aligned", 4], ["Volatile"] : f32
    %2 = spirv.AtomicIAdd <Workgroup> <None> %shared, %n : !spirv.ptr<i32, Workgroup>
    %3 = spirv.AtomicCompareExchange <Device> <Acquire|UniformMemory> <None> %shared, %n, %n : !spirv.ptr<i32, Workgroup>
    %4 = spirv.AtomicIIncrement <Device> <None> %shared : !spirv.ptr<i32, Workgroup>
    %5 = spirv.Image %sampled : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    spirv.Return
  }
  spirv.ARM.GraphEntryPoint @graph, @id, @set
  spirv.ARM.Graph @graph(%x: !spirv.arm.tensor<?x?xi16>) -> !spirv.arm.tensor<?x?xi16> attributes {entry_point = true} {
    spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<?x?xi16>
  }
}

func.func private @types(
    !spirv.array<4xf32, stride=4>, !spirv.array<4 xvector<2xi8>>, !spirv.matrix<3xvector<3xf32>>,
    !spirv.coopmatrix<8 x 16 x f16, Subgroup, MatrixAcc>, !spirv.arm.tensor<*xf32>, !spirv.struct<()>,
    !spirv.struct<(f32 [0], !spirv.matrix<3 x vector<3xf32>> [16, MatrixStride=16, ColMajor])>,
    !spirv.struct<(f32 [NonWritable], i32), CPacked, Block>,
    !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Uniform>)>)

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64, max_compute_workgroup_size = [128, 128, 64]>>} {}
