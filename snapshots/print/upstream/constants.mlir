func.func private @quantized(
    !quant.uniform<i8:f32, 0.5>, !quant.uniform<u8<0:255>:f16, 0.99872:127>, !quant.uniform<si8<-8:7>:f32, 2.0:0>,
    !quant.uniform<ui4:bf16, 1.0e-3:-1>, tensor<2xf32>, tensor<2x!quant.uniform<i8:f32:0, {2.0:1, 3.0}>>,
    tensor<4x4x!quant.uniform<i8:f32:{0:2, 1:2}, {{1.0:1, 2.0}, {3.0, 4.0:-2}}>>,
    !quant.any<i8>, !quant.any<u16<1:9>:f32>, !quant.calibrated<f32<-0.998:1.2321>>)
func.func private @shaped(!amx.tile<16x32xbf16>, !gpu.mma_matrix<16 x 8 x f16, "AOp">)
func.func @numbers() attributes {
    a = #complex.number<:f64 1.0, 0.0>, b = #complex.number<:f32 0.1, -2.5> : complex<f32>,
    c = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0 + 1)>,
    d = #gpu.object<#nvvm.target, "code">, e = #gpu.object<#nvvm.target<chip = "sm_90">, properties = {O = 2}, assembly = "text">,
    f = #xevm.target, g = #xevm.target<O = 3, chip = "pvc">, h = #gpu.object<#rocdl.target, fatbin = "x">,
    i = #llvm.constant_range<i8, 0, 200>, j = #llvm.constant_range<i1, 0, 1>} {
  return
}
module attributes {
    dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little">,
    demo.map = #dlti.map<"a" = #dlti.map<"b" = 1 : i8>>,
    demo.system = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>,
    demo.entry = #dlti.dl_entry<"key", [1, 2]>} {}
module attributes {dlti.dl_spec = #dlti.dl_spec<>} {}
gpu.binary @usual [#gpu.object<#nvvm.target, "">]
gpu.binary @second <#gpu.select_object<1>> [#gpu.object<#nvvm.target, "">, #gpu.object<#rocdl.target, bin = "">]
gpu.binary @sorted [#gpu.object<#rocdl.target, kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", () -> ()>]>, bin = "">]
