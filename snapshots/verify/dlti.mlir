module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, "dlti.endianness" = "big", #dlti.dl_entry<"other.key", 1>>} {}

// -----
// bad: a layout is a dl_spec
module attributes {dlti.dl_spec = 1} {}

// -----
// bad: the dialect knows its attributes
module attributes {dlti.layout = 1} {}

// -----
// bad: a key stands once
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}

// -----
// bad: a key is not empty
module attributes {dlti.dl_spec = #dlti.dl_spec<"" = 1>} {}

// -----
// bad: index has a width
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----
// bad: an integer has alignments
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 32>} {}

// -----
// bad: a pointer has a size and alignments
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<2xi64>>} {}

// -----
// bad: the preferred alignment is the larger
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----
// bad: a vector has no entry
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<4xf32> = 1>} {}

// -----
// bad: the endianness is big or little
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----
// bad: the dialect knows its keys
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endian" = "big">} {}

// -----
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096>>} {}

// -----
// bad: a system holds devices
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = 1>} {}

// -----
// bad: a device has strings as keys
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<i32 = 1>>} {}
