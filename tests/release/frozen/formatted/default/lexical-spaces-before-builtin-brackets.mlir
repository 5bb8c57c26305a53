// Builtin keywords, properties and operation flags allow a space before and after their bracket.
%v = "demo.make"() <{a = dense<1> : tensor<i8>, b = array<i8: 1>}> : () -> f32 loc("f":1:2)
%w = arith.negf %v fastmath <fast> : f32
