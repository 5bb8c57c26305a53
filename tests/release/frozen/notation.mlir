every.library @all {
  every.c_func @printf(!llvm.ptr, ...) -> i32 range(1, 2)
  every.func private @callee(i8 {every.hint}) -> (f32 {every.hint})
  every.mention [@callee, @printf]
  every.global ("text")
  every.func @main(%i: index, %byte: i8, %bit: i1, %t: tensor<1xf32>, %m: memref<1xf32>, %v: vector<1xf32>,
      %c: complex<f32>, %f: (i8) -> i16, %box: !every.box<token>, %s: !llvm.struct<(i8, i64)>, %p: !llvm.ptr) -> f32 {
    %made:2 = "every.generic_only"() {door = #every.door<access = "read|write", width = 2.5>, zero = #every.zero : i8}
        : () -> (!every.shelf<i8, f32>, !every.cup<"extra large">)
    every.classes %t, %t, %m, %m, %v, %c, %f
        : tensor<1xf32>, tensor<1xf32>, memref<1xf32>, memref<1xf32>, vector<1xf32>, complex<f32>, (i8) -> i16
    every.kinds [unit] b, 3, 1.5, 4, true, 5 : i8, 2.5 : f16, "text", i8, {key}, dense<1> : tensor<2xi8>,
        affine_map<(i) -> (i)>, affine_set<(i) : (i >= 0)>, word, @name, @a::@b, @c, small, <milk, sugar>,
        <large, 300>, [1, 2], [3, 4] x read {every.note = "kept"}
    %segments:2 = every.segments one %i [%i, %i] [(%i), (%i, %i)] : (!every.token) (i8)
    every.properties <{level = 2 : i32}> attributes {extra}
    every.amended %i, 7
    every.clauses hot with #every.extras<milk> name "small" size large
    %slow = every.choices slow unnamed index
    %fast = every.choices speed 9 as "label" of i8
    every.lists [%i : index, %byte : i8]("a" = %i "b" = %slow)
    every.head %i
    %copy = every.copy %byte : i8
    %constant = every.constant i8 = 5
    every.permute (i, j) -> (j, i) with {a = 1 : i32}
    every.access [%i + 1] (max(%i, 0))
    every.apply affine_map<(i)[n] -> (i + n)>(%i)[%slow]
    %shared = every.shared [%i, 1] (2) [[4], %i] write, locality<3>, data -> i8
    %cast = every.cast %byte : (i8) -> i16
    %strict = every.strict_cast %byte : (i8) -> i16
    every.cases case 1 { every.head %i } case 2 { every.head %slow }
    %scope = every.scope (%inner: i8) { every.yield %inner : i8 } -> i8
    %masked = every.mask { every.copy %byte : i8 } : i8
    every.loop %counter to 10 { every.head %counter }
    every.loop %counter to %i step (2) { every.yield }
    %types:14 = every.types %v, %t, %m, %box, %f, %s[%i] [1] [0, 1]
        : vector<1xf32>, tensor<1xf32>, memref<1xf32>, !every.box<token>, !llvm.struct<(i8, i64)>, (i8) -> i16
    %number = every.number 4
    %scaled = every.scale %number, %i
    %selected = every.select %bit, %byte : i8
    every.c_call @printf(%p) : (!llvm.ptr)
    every.c_call %p(%byte) : (i8) via !llvm.ptr
    every.landing (catch %p : !llvm.ptr)
    %read = every.read %m : memref<1xf32>, vector<1xf32>
    every.add {orders = ["parallel"]} ins(%m, %m : memref<1xf32>, memref<1xf32>) outs(%m : memref<1xf32>)
    every.map { arith.negf } ins(%m : memref<1xf32>) outs(%m : memref<1xf32>)
    %called = every.call @callee(%byte) : (i8) -> f32
    %negated = arith.negf %called : f32
    "other.undeclared"() : () -> ()
    every.switch %byte : i8, [default: ^next, 1: ^last(%negated : f32)]
  ^next:
    every.llvm_switch %byte : i8, 1 to ^again, 2 to ^next
  ^again:
    every.jump ^next
  ^last(%result: f32):
    every.return %result : f32
  }
}
