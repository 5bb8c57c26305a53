%v = "t.make"() : () -> vector<2xi8>
old.run fast "a|b" %v : vector<2xi8>
// -----
%v = "t.make"() : () -> vector<2xi8>
old.get from %v
