// The name inside a SPIR-V linkage attribute must be printed with its quotes and escapes.
spirv.module Logical OpenCL requires
    #spirv.vce<v1.0, [Kernel, Linkage], []> {
  spirv.GlobalVariable @table {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "lut \"a\".1", linkage_type = <Import>>
  } : !spirv.ptr<f32, CrossWorkgroup>
  spirv.func @ext(%a: f32) -> f32 "Pure" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "ext.v2", linkage_type = <Import>>
  }
}
