func private  @f(memref<4x4xf32, offset: ?, strides: [?, 1]>)
%0 = "d.o"() : () -> (!foo <"bar">)
"d.o"() {a = #foo  <"bar"> : i8} : () -> ()
my.view : memref<4xf32,offset:0,strides:[ 1 ],3>
