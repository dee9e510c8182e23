#include "source.hpp"

#include <strake/failure.hpp>
#include <strake/text_file.hpp>

namespace strake::yaml {

void reject(std::string_view place, std::string_view why) {
    refuse("bad_yaml", place, ": ", why);
}

std::string normalize(std::string_view bytes, std::string_view source_name) {
    if (bytes.size() > max_bytes) {
        reject(cat(source_name, ":1:1"),
               cat("the file has ", bytes.size(), " bytes, and the limit is ", max_bytes));
    }
    return decode_text(bytes, source_name, "bad_yaml");
}

}  // namespace strake::yaml
