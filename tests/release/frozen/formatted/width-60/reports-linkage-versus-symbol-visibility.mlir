// On llvm.func the private keyword is a linkage; symbol visibility is a separate attribute.
llvm.func private @by_linkage() {
  llvm.return
}
llvm.func @by_visibility()
    attributes {sym_visibility = "private"}
