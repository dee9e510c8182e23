// Where tests find things. One file knows, so that the others compile alike in any checkout.
#pragma once

#include <string>

namespace support {

std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);
/// A public test file under STRAKE_TEST_DATA, or "" if it is absent and the test should skip.
std::string shared_data(const std::string& relative);

}  // namespace support
