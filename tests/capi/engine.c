// Calls a compiled function in each of the three ways.

#include "common.h"

static const char *SOURCE =
    "func.func private @host(i32) -> i32\n"
    "func.func @hidden() attributes {llvm.linkage = #llvm.linkage<internal>} { return }\n"
    "func.func @ratio(%a: i32, %b: i32) -> i32 attributes {llvm.emit_c_interface} {\n"
    "  %tripled = call @host(%a) : (i32) -> i32\n"
    "  %ratio = arith.divsi %tripled, %b : i32\n"
    "  return %ratio : i32\n"
    "}\n";

static int32_t triple(int32_t number) { return 3 * number; }

int main(void) {
  MlirContext context = context_with_all_dialects();
  MlirModule module = mlirModuleCreateParse(context, text(SOURCE));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 2, 0, NULL, false, false);
  assert(!mlirExecutionEngineIsNull(engine));
  mlirModuleDestroy(module);

  assert(!mlirExecutionEngineLookup(engine, text("ratio")));
  mlirExecutionEngineRegisterSymbol(engine, text("host"), (void *)triple);
  assert(!mlirExecutionEngineLookup(engine, text("hidden")));
  assert(!mlirExecutionEngineLookupPacked(engine, text("missing")));

  int32_t (*direct)(int32_t, int32_t) = mlirExecutionEngineLookup(engine, text("ratio"));
  printf("%d\n", direct(-14, 2));

  int32_t a = 10, b = 6, result = 0;
  void *pointers[] = {&a, &b, &result};
  void (*packed)(void **) = mlirExecutionEngineLookupPacked(engine, text("ratio"));
  packed(pointers);
  printf("%d\n", result);

  b = 3;
  assert(mlirLogicalResultIsSuccess(mlirExecutionEngineInvokePacked(engine, text("ratio"), pointers)));
  printf("%d\n", result);
  b = 0;
  assert(mlirLogicalResultIsFailure(mlirExecutionEngineInvokePacked(engine, text("ratio"), pointers)));

  mlirExecutionEngineDestroy(engine);
  mlirContextDestroy(context);
}
