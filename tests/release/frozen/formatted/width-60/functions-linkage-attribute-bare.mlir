// All eleven linkages are valid as a bare word in the linkage attribute.
func.func private @is_private()
    attributes {llvm.linkage = #llvm.linkage<private>}
func.func private @is_internal()
    attributes {llvm.linkage = #llvm.linkage<internal>}
func.func private @is_available_externally() attributes {
    llvm.linkage = #llvm.linkage<available_externally>
}
func.func private @is_linkonce()
    attributes {llvm.linkage = #llvm.linkage<linkonce>}
func.func private @is_weak()
    attributes {llvm.linkage = #llvm.linkage<weak>}
func.func private @is_common()
    attributes {llvm.linkage = #llvm.linkage<common>}
func.func private @is_appending()
    attributes {llvm.linkage = #llvm.linkage<appending>}
func.func private @is_extern_weak()
    attributes {llvm.linkage = #llvm.linkage<extern_weak>}
func.func private @is_linkonce_odr()
    attributes {llvm.linkage = #llvm.linkage<linkonce_odr>}
func.func private @is_weak_odr()
    attributes {llvm.linkage = #llvm.linkage<weak_odr>}
func.func private @is_external()
    attributes {llvm.linkage = #llvm.linkage<external>}
