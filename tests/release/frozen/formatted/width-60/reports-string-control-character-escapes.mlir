// Control characters have only two-digit hex escapes, apart from newline and tab.
"demo.op"() {
    text = "bell\07 return\0D line\n tab\t quote\" slash\\ end\00"
} : () -> ()
