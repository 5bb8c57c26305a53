// RUN: split-file %s %t
//--- input.mlir
demo.op(%a)
//--- check.py
print( "not MLIR" )
