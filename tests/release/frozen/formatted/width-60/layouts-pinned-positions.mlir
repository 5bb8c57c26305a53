// RUN: demo-opt %s -mlir-print-debuginfo | FileCheck %s
// CHECK: loc("{{.*}}":3:7)
      demo.op( %a )
