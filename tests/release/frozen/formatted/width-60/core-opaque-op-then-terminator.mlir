spirv.func @f(
    %a: !spirv.ptr<f32, Input>,
    %b: !spirv.ptr<f32, Output>
) "None" {
  spirv.CopyMemory "Output" %b, "Input" %a
      : f32 spirv.Return
}
