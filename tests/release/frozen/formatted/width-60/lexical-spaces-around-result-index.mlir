// Spaces may surround a result count and come before a result index.
%v:2 = "demo.make"() : () -> (i8, i16)
"demo.use"(%v#1) : (i16) -> ()
