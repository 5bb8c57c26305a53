llvm.func @f(!llvm.ptr {llvm.noalias, llvm.align = 8, llvm.byval = i32}, i8 {llvm.signext}) -> (i32 {llvm.noundef})
func.func private @g(memref<f32> {llvm.noalias})

// -----
// bad: a pointer attribute is on a pointer
llvm.func @f(i32 {llvm.noalias})

// -----
// bad: an integer attribute is on an integer
llvm.func @f(f32 {llvm.zeroext})

// -----
// bad: a flag takes no value
llvm.func @f(i32 {llvm.noundef = true})

// -----
// bad: an alignment is an integer
llvm.func @f(!llvm.ptr {llvm.align})

// -----
// bad: byval holds a type
llvm.func @f(!llvm.ptr {llvm.byval})

// -----
// bad: some attributes are only for arguments
llvm.func @f() -> (!llvm.ptr {llvm.readonly})

// -----
module attributes {llvm.data_layout = "e-m:e-p270:32:32-i64:64-n8:16-S128"} {}

// -----
// bad: a data layout is a string
module attributes {llvm.data_layout = 1} {}

// -----
// bad: a data layout has known parts
module attributes {llvm.data_layout = "e-x"} {}

// -----
// bad: a function takes signless integers
llvm.func @f(ui32)

// -----
// bad: a function takes structs of LLVM's types
llvm.func @f(!llvm.struct<(index)>)

// -----
// bad: a function is inlined always or never
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----
// bad: an unoptimized function is not inlined
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.call %p(%x, %x) vararg(!llvm.func<i32 (i32, ...)>) : !llvm.ptr, (i32, i32) -> i32
  llvm.return
}

// -----
// bad: an indirect call is through a pointer
llvm.func @f(%x: i32) {
  llvm.call %x() : i32, () -> ()
  llvm.return
}

// -----
// bad: vararg names a variadic type
llvm.func @f(%p: !llvm.ptr) {
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----
// bad: vararg fits the arguments
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  llvm.call %p(%x) vararg(!llvm.func<void (f32, ...)>) : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----
// bad: each bundle has a tag
llvm.func @f(%c: i1) {
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  llvm.return
}

// -----
// bad: an intrinsic has LLVM's prefix
llvm.func @f() {
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}

// -----
// bad: inline assembly is no forced tail call
llvm.func @f() {
  llvm.inline_asm tail_call_kind = <musttail> "nop", "" : () -> ()
  llvm.return
}

// -----
llvm.func @f() attributes {personality = @f} {
  %0 = llvm.mlir.addressof @f : !llvm.ptr
  llvm.invoke @f() to ^done unwind ^pad : () -> ()
^pad:
  %1 = llvm.landingpad (catch %0 : !llvm.ptr) : i32
  llvm.resume %1 : i32
^done:
  llvm.return
}

// -----
// bad: invoke unwinds to a landing pad
llvm.func @f() {
  llvm.invoke @f() to ^done unwind ^done : () -> ()
^done:
  llvm.return
}

// -----
// bad: invoke passes the arguments of its blocks
llvm.func @f() attributes {personality = @f} {
  llvm.invoke @f() to ^done unwind ^pad : () -> ()
^pad:
  %1 = llvm.landingpad cleanup : i32
  llvm.return
^done(%x: i32):
  llvm.return
}

// -----
// bad: a landing pad needs a personality
llvm.func @f() {
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----
// bad: a landing pad has a clause
llvm.func @f() attributes {personality = @f} {
  %0 = llvm.landingpad : i32
  llvm.return
}

// -----
// bad: a landing pad catches a constant
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  %0 = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----
// bad: the exceptions of a function have one type
llvm.func @f(%x: i64) attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i32
  llvm.resume %x : i64
}

// -----
// bad: the cases of a switch have the type of the flag
llvm.func @f(%x: i32) {
  "llvm.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  llvm.return
}

// -----
llvm.mlir.global common @a(0 : i32) {alignment = 8} : i32
llvm.mlir.global constant @b("ab") : !llvm.array<2 x i8>
llvm.mlir.global @c() : !llvm.ptr {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----
// bad: a global has a type of LLVM
llvm.mlir.global @g() : index

// -----
// bad: a string global is as long as its string
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----
// bad: a common global is zero
llvm.mlir.global common @g(1 : i32) : i32

// -----
// bad: an appending global is an array
llvm.mlir.global appending @g() : i32

// -----
// bad: the alignment of a global is a power of 2
llvm.mlir.global @g() {alignment = 3} : i32

// -----
// bad: not every type of a target is for globals
llvm.mlir.global @g() : !llvm.target<"any">

// -----
// bad: a global has a value or a region
llvm.mlir.global @g(1 : i32) : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

// -----
// bad: the region of a global returns something
llvm.mlir.global @g() : i32 {
  llvm.return
}

// -----
// bad: the region of a global returns its type
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i64
  llvm.return %0 : i64
}

// -----
// bad: the region of a global has no side effects
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = llvm.load %0 : !llvm.ptr -> i32
  llvm.return %1 : i32
}

// -----
// bad: an address is in the space of its global
llvm.mlir.global @g() {addr_space = 3 : i32} : i32
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
llvm.mlir.alias external @a : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----
// bad: an alias is not common
llvm.mlir.alias common @a : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----
// bad: an alias returns a pointer
llvm.mlir.alias external @a : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

// -----
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
llvm.func @r(%p: !llvm.ptr) -> !llvm.ptr {
  llvm.return %p : !llvm.ptr
}

// -----
// bad: a resolver is defined
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
llvm.func @r() -> !llvm.ptr

// -----
// bad: a resolver returns a pointer
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
llvm.func @r() {
  llvm.return
}

// -----
// bad: a local equivalent is not weak
llvm.func extern_weak @w()
llvm.func @f() {
  %0 = llvm.dso_local_equivalent @w : !llvm.ptr
  llvm.return
}

// -----
// bad: a block address is in a function
llvm.mlir.global @g() : i32
llvm.func @f() {
  %0 = llvm.blockaddress <function = @g, tag = <id = 0>> : !llvm.ptr
  llvm.return
}

// -----
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @f() {
  llvm.return
}

// -----
// bad: each constructor has a priority
llvm.mlir.global_ctors ctors = [], priorities = [0 : i32], data = []

// -----
// bad: a destructor has a body
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @f()

// -----
// bad: the data of a constructor is a symbol
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [1]
llvm.func @f() {
  llvm.return
}

// -----
// bad: a comdat holds selectors
llvm.comdat @c {
  llvm.func @f()
}

// -----
// bad: module flags are flags
llvm.module_flags [1]

// -----
// bad: linker options stand in a module
llvm.func @f() {
  llvm.linker_options ["-lm"]
  llvm.return
}

// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1 : index) : i32
  %1 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %2 = llvm.mlir.constant(dense<1.0> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
  %3 = llvm.mlir.constant([1 : i32, 1.0 : f32]) : !llvm.struct<(i32, f32)>
  %4 = llvm.mlir.constant([[1 : i32], #llvm.zero]) : !llvm.array<2 x struct<(i32)>>
  llvm.return
}

// -----
// bad: an integer constant has an integer type
llvm.func @f() {
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----
// bad: a float constant has its own type
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0 : f64) : f32
  llvm.return
}

// -----
// bad: a constant is of a known kind
llvm.func @f() {
  %0 = llvm.mlir.constant(unit) : i32
  llvm.return
}

// -----
// bad: a struct constant has an item for each member
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  llvm.return
}

// -----
// bad: the items of a struct constant have its types
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i64]) : !llvm.struct<(i32)>
  llvm.return
}

// -----
// bad: an array constant is of structs
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x i32>
  llvm.return
}

// -----
// bad: elements need a vector or an array
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<1xi32>) : i32
  llvm.return
}

// -----
// bad: elements are as many as the type holds
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<4xi32>
  llvm.return
}

// -----
// bad: integer elements need an integer type
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}

// -----
// bad: a scalable constant is a splat
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<[2]xi32>
  llvm.return
}

// -----
// bad: not every type of a target has a zero
llvm.func @f() {
  %0 = llvm.mlir.zero : !llvm.target<"any">
  llvm.return
}

// -----
// bad: not every type of a target can be allocated
llvm.func @f(%n: i32) {
  %0 = llvm.alloca %n x !llvm.target<"any"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.getelementptr %p[%i, 1, %i] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i32, array<4 x f32>)>
  llvm.return
}

// -----
// bad: a member is selected by a constant
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----
// bad: a selected member exists
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----
// bad: a scalar has no parts
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> f32
  llvm.return
}

// -----
// bad: a load does not release
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> f32
  llvm.return
}

// -----
// bad: an atomic store has an alignment
llvm.func @f(%p: !llvm.ptr) {
  llvm.store %p, %p atomic monotonic : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----
// bad: an atomic value has whole bytes
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> i1
  llvm.return
}

// -----
// bad: only an atomic access has a scope
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {syncscope = "agent"} : !llvm.ptr -> f32
  llvm.return
}

// -----
// bad: only a pointer is dereferenceable
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> f32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %x: i32, %v: vector<2xf16>) {
  %0 = llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<2xf16>
  %1 = llvm.cmpxchg %p, %x, %x acq_rel monotonic : !llvm.ptr, i32
  llvm.fence acquire
  llvm.return
}

// -----
// bad: an atomic float operation needs floats
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32
  llvm.return
}

// -----
// bad: an atomic integer operation needs an integer
llvm.func @f(%p: !llvm.ptr, %x: f32) {
  %0 = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32
  llvm.return
}

// -----
// bad: an atomic update is ordered
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.atomicrmw xchg %p, %x unordered : !llvm.ptr, i32
  llvm.return
}

// -----
// bad: a failed exchange does not release
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.cmpxchg %p, %x, %x acq_rel release : !llvm.ptr, i32
  llvm.return
}

// -----
// bad: a fence acquires or releases
llvm.func @f() {
  llvm.fence monotonic
  llvm.return
}

// -----
// bad: a gather has a pointer for each element
llvm.func @f(%p: vector<2x!llvm.ptr>, %k: vector<2xi1>) {
  %0 = llvm.intr.masked.gather %p, %k {alignment = 1 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%x: i64) {
  %0 = llvm.bitcast %x : i64 to vector<2xf32>
  llvm.return
}

// -----
// bad: a bitcast makes no pointer
llvm.func @f(%x: i64) {
  %0 = llvm.bitcast %x : i64 to !llvm.ptr
  llvm.return
}

// -----
// bad: a bitcast makes no vector of a pointer
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----
// bad: a bitcast keeps the address space
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----
// bad: a scalable shuffle is a splat
llvm.func @f(%v: vector<[2]xf32>) {
  %0 = llvm.shufflevector %v, %v [0, 1] : vector<[2]xf32>
  llvm.return
}

// -----
llvm.func @f(%x: f32) {
  %0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  llvm.return
}

// -----
// bad: sincos gives a pair
llvm.func @f(%x: f32) {
  %0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32)>
  llvm.return
}

// -----
// bad: an operation takes LLVM's types
func.func @f(%i: index) {
  %0 = llvm.freeze %i : index
  return
}

// -----
// bad: a vector of LLVM has one dimension
func.func @f(%v: vector<2x2xf32>) {
  %0 = llvm.fadd %v, %v : vector<2x2xf32>
  return
}

// -----
// bad: a loaded type has a size
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.void
  llvm.return
}

// -----
// bad: an extension widens
llvm.func @f(%x: i32) {
  %0 = llvm.sext %x : i32 to i32
  llvm.return
}

// -----
// bad: an extension keeps the shape
llvm.func @f(%x: vector<2xi8>) {
  %0 = llvm.zext %x : vector<2xi8> to vector<4xi32>
  llvm.return
}

// -----
// bad: a vector has at most 2^17 bits
llvm.func @f(%v: vector<[16384]xf32>) {
  %0 = llvm.intr.vector.extract %v[0] : vector<4xf32> from vector<[16384]xf32>
  llvm.return
}

// -----
// bad: interleaving doubles the length
llvm.func @f(%v: vector<2xf32>) {
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  llvm.return
}

// -----
// bad: a branch has a weight for each successor
llvm.func @f(%c: i1) {
  llvm.cond_br %c weights([1]), ^end, ^end
^end:
  llvm.return
}

// -----
// bad: inbounds implies no signed wrap
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f() {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.br ^next
^next:
  llvm.blocktag <id = 1>
  llvm.return
}

// -----
// bad: a block address names a tag
llvm.func @f() {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----
// bad: a tag stands once
llvm.func @f() {
  llvm.blocktag <id = 1>
  llvm.br ^next
^next:
  llvm.blocktag <id = 1>
  llvm.return
}

// -----
// bad: a call fits its indirect function
llvm.mlir.ifunc external @i : !llvm.func<void (i32)>, !llvm.ptr @r
llvm.func @r(%p: !llvm.ptr) -> !llvm.ptr {
  llvm.call @i() : () -> ()
  llvm.return %p : !llvm.ptr
}

// -----
func.func @f(%a: i32) {
  llvm.return %a : i32
}

// -----

// bad: interleaving gives a vector
llvm.func @f(%v: vector<2xf32>) {
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xf32>, vector<2xf32>) -> f32
  llvm.return
}

// -----

// bad: the size of a subvector is counted in bits, which a pointer lacks
llvm.func @f(%v: vector<2x!llvm.ptr>) {
  %0 = llvm.intr.vector.extract %v[0] : vector<1x!llvm.ptr> from vector<2x!llvm.ptr>
  llvm.return
}

// -----

// bad: a rounding mode is a valid one
llvm.func @f(%x: f64) {
  %0 = llvm.intr.experimental.constrained.fptrunc %x invalid strict : f64 to f32
  llvm.return
}
