// Line breaks mean nothing: operations may share a line, and a location on a later line still attaches.
"demo.one"() : () -> ()
"demo.two"() : () -> ()

loc("belongs to two")
