// Counts the parts of a module, and follows each value back to what defines it.

#include "common.h"

static const char *SOURCE = "func.func @pick(%flag: i1, %x: i32) -> i32 {\n"
                            "  %parts:2 = \"demo.split\"(%x) {fast} : (i32) -> (i32, f32)\n"
                            "  cf.cond_br %flag, ^done(%x : i32), ^done(%parts#0 : i32)\n"
                            "^done(%result: i32):\n"
                            "  return %result : i32\n"
                            "}\n";

typedef struct {
  long operations, attributes, regions, blocks, arguments, results, operands;
} Counts;

static void show(MlirStringRef piece, void *stream) { fwrite(piece.data, 1, piece.length, stream); }

static void count_operation(MlirOperation operation, Counts *counts);

static void count_block(MlirBlock block, Counts *counts) {
  counts->blocks++;
  for (intptr_t at = 0; at < mlirBlockGetNumArguments(block); at++, counts->arguments++) {
    MlirValue argument = mlirBlockGetArgument(block, at);
    assert(mlirValueIsABlockArgument(argument) && !mlirValueIsAOpResult(argument));
    assert(mlirBlockEqual(mlirBlockArgumentGetOwner(argument), block));
    assert(mlirBlockArgumentGetArgNumber(argument) == at);
  }
  MlirOperation child = mlirBlockGetFirstOperation(block);
  for (; !mlirOperationIsNull(child); child = mlirOperationGetNextInBlock(child))
    count_operation(child, counts);
}

static void count_operation(MlirOperation operation, Counts *counts) {
  counts->operations++;
  counts->attributes += mlirOperationGetNumAttributes(operation);
  counts->operands += mlirOperationGetNumOperands(operation);
  for (intptr_t at = 0; at < mlirOperationGetNumResults(operation); at++, counts->results++) {
    MlirValue result = mlirOperationGetResult(operation, at);
    assert(mlirValueIsAOpResult(result) && !mlirValueIsABlockArgument(result));
    assert(mlirOperationEqual(mlirOpResultGetOwner(result), operation));
    assert(mlirOpResultGetResultNumber(result) == at);
  }
  for (intptr_t at = 0; at < mlirOperationGetNumRegions(operation); at++, counts->regions++) {
    MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(operation, at));
    for (; !mlirBlockIsNull(block); block = mlirBlockGetNextInRegion(block))
      count_block(block, counts);
  }
}

#ifndef UPSTREAM_HEADERS
// Upstream leaves these undefined, and mlirkit's header says what they give.
static void use_wrongly(MlirValue argument, MlirValue result, MlirType type) {
  assert(mlirBlockIsNull(mlirBlockArgumentGetOwner(result)));
  assert(mlirOperationIsNull(mlirOpResultGetOwner(argument)));
  assert(mlirBlockArgumentGetArgNumber(result) == -1 && mlirOpResultGetResultNumber(argument) == -1);
  mlirBlockArgumentSetType(result, type);
  assert(!mlirTypeEqual(mlirValueGetType(result), type));
  assert(mlirValueIsNull(mlirOperationGetOperand(mlirOpResultGetOwner(result), -1)));
  assert(mlirOperationGetNumRegions((MlirOperation){NULL}) == 0);
  mlirValuePrint((MlirValue){NULL}, show, stdout);
}
#endif

int main(void) {
  MlirContext context = context_with_all_dialects();
  assert(mlirModuleIsNull(mlirModuleCreateParse(context, text(SOURCE))));
  assert(mlirModuleIsNull(mlirModuleCreateParse(context, text("func.func private @f(!my.type)"))));
  assert(mlirTypeIsNull(mlirTypeParseGet(context, text("!my.type"))));
  mlirContextSetAllowUnregisteredDialects(context, true);
  assert(mlirModuleIsNull(mlirModuleCreateParse(context, text("func.func @broken("))));
  assert(mlirTypeIsNull(mlirTypeParseGet(context, text("tensor<"))));

  MlirModule module = mlirModuleCreateParse(context, text(SOURCE));
  Counts counts = {0};
  count_operation(mlirModuleGetOperation(module), &counts);
  printf("%ld operations, %ld attributes, %ld regions, %ld blocks\n", counts.operations,
         counts.attributes, counts.regions, counts.blocks);
  printf("%ld arguments, %ld results, %ld operands\n", counts.arguments, counts.results, counts.operands);
  mlirOperationPrint(mlirModuleGetOperation(module), show, stdout);

  MlirOperation function = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0));
  MlirOperation split = mlirBlockGetFirstOperation(entry);
  MlirValue argument = mlirOperationGetOperand(split, 0), result = mlirOperationGetResult(split, 1);
  assert(mlirValueEqual(argument, mlirBlockGetArgument(entry, 1)));
  assert(mlirTypeEqual(mlirValueGetType(argument), mlirTypeParseGet(context, text("i32"))));
  mlirValuePrint(result, show, stdout);
  puts("");

  MlirType wide = mlirTypeParseGet(context, text("vector<4 x i64>"));
  mlirBlockArgumentSetType(argument, wide);
  mlirValuePrint(argument, show, stdout);
  puts("");
#ifndef UPSTREAM_HEADERS
  use_wrongly(argument, result, wide);
#endif

  // Types and identifiers belong to the context.
  MlirType type = mlirValueGetType(result);
  MlirIdentifier name = mlirOperationGetName(split);
  mlirModuleDestroy(module);
  mlirTypePrint(type, show, stdout);
  puts("");
  assert(mlirStringRefEqual(mlirIdentifierStr(name), text("demo.split")));
  mlirContextDestroy(context);
}
