// RUN: demo-opt %s -report | FileCheck %s
// CHECK: found at 3:9
   %a = demo.op( %b )
