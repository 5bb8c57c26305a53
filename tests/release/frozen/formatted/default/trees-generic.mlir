%first, %pair:2 = "demo.split"(%in#1)[^next] <{kind = 1}> ({
^entry(%i: index):
  "demo.yield"() : () -> ()
}, {}) {fast} : (tensor<?x4xf32>) -> (i8, vector<[4]xf16>, memref<*xi1, 3>) loc(callsite("a" at "b":1:2))
