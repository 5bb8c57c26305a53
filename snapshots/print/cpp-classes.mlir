// Parameters whose class no TableGen record describes.
"demo.op"() {
  group = #llvm.access_group<id = distinct[0]<>>,
  axes = #shard<axisarray[[0], [1, 2]]>
} : () -> ()
