#include <strake/internal/duktape/values.hpp>
#include <strake/internal/script_host/declared_type.hpp>

namespace strake::script_host {
namespace {

void check_words(const ValueType& type) {
    if (type.form == ValueType::Form::opaque) {
        throw duktape::Mistake(
            "unknown type '", type.word,
            "'; there are bool, int, real, text, bytes, cell, entity, actor, "
            "prototype, any, enum<a|b>, list<T>, map<K,V>, set<K> and {field: T}");
    }
    for (const ValueType& part : type.parts) check_words(part);
}

}  // namespace

ValueType declared_type(std::string_view text) {
    const bool is_set = text.starts_with("set<") && text.ends_with('>');
    ValueType type = parse_type(is_set ? cat("map", text.substr(3, text.size() - 4), ",bool>")
                                       : std::string{text});
    check_words(type);
    return type;
}

}  // namespace strake::script_host
