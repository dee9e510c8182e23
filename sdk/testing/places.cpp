// Where the harness finds the server, and the modules of the build that it is part of. Outside the
// tree this is compiled with each test program, so that no path is fixed at installation.
namespace strake::testing::places {

extern const char* const program;
extern const char* const modules;

const char* const program = STRAKE_TESTING_PROGRAM;
const char* const modules = STRAKE_TESTING_MODULES;

}  // namespace strake::testing::places
