emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global static const @table : !emitc.array<2x3xf32> = dense<0.0>
emitc.global extern @outside : !emitc.array<2 x !emitc.ptr<i8>>
emitc.global @count : i32 = 7 {note}
emitc.global @least : !emitc.opaque<"char"> = #emitc.opaque<"CHAR_MIN">
emitc.class @Model {
  emitc.field @weights : !emitc.array<2xi8> = dense<[1, 2]>
  emitc.field @bias : f32
}
emitc.func @run(%a: i32, %n: index, %s: !emitc.size_t) -> i32 {
  %v = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  %p = address_of %v : !emitc.lvalue<i32>
  %w = dereference %p : !emitc.ptr<i32>
  %0 = load %w : <i32>
  %1 = expression %a, %0 : (i32, i32) -> i32 {
    %2 = add %a, %0 : (i32, i32) -> i32
    yield %2 : i32
  }
  do {
    for %i = %n to %n step %n {
      for %j = %s to %s step %s : !emitc.size_t {
      }
    }
  } while {
    %c = expression %a : (i32) -> i1 {
      %3 = cmp lt, %a, %a : (i32, i32) -> i1
      yield %3 : i1
    }
    yield %c : i1
  }
  switch %a : i32
  case 1 {
    yield
  }
  default {
    verbatim "x"
  }
  return %1 : i32
}
