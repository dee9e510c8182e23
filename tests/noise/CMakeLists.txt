strake_add_test(noise SOURCES noise_test.cpp LIBRARIES strake::noise strake::yaml)
