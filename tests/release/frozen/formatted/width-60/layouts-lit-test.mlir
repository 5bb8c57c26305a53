// RUN: demo-opt %s -split-input-file -verify-diagnostics
// expected-remark @+3 {{three lines down}}


%a = demo.first %x, %y {a_long_attribute_name = "and a long value, too"} : i32 %b = demo.second

// -----

// expected-error @+1 {{broken on purpose, so it is left alone}}
func.func @f( %a : )

// -----
demo.third(%c)
