#include <strake/internal/callable.hpp>

namespace strake::detail {

strake_function Callable::function() {
    const auto call = [](void* self, strake_context* context, const strake_value* args,
                         std::size_t count, strake_value* result) {
        return guard(*context, [&] {
            *result = static_cast<Callable*>(self)->invoke(*context, {args, count}).raw();
        });
    };
    return {call, this};
}

void Callable::name_params(const About& about) {
    params_.assign(about.params.begin(), about.params.end());
}

void Callable::refuse_argument(std::size_t position, const Refusal& cause) const {
    const bool named = position < params_.size() && !params_[position].empty();
    const std::string name = named ? cat("'", params_[position], "'") : cat(position + 1);
    const bool of_form = cause.code() == "wrong_type" || cause.code() == "out_of_range";
    refuse(of_form ? "bad_argument" : cause.code(), "argument ", name, ": ", cause.what());
}

}  // namespace strake::detail
