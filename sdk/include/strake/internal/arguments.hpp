// Turns C++ arguments into the array of values that a signature asks for.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <strake/entity.hpp>

namespace strake::detail {

/// Converts as a call to a function taking `Param` would.
template <class Param, class Given>
View encode_as(const Given& given, Scratch scratch) {
    if constexpr (std::is_same_v<Param, Given>) {
        return Codec<Param>::encode(given, scratch);
    } else {
        const Param converted = given;
        return scratch.copy(Codec<Param>::encode(converted, scratch));
    }
}

template <class... Params>
class Arguments {
public:
    /// Borrows from `given`.
    template <class... Given>
    explicit Arguments(Scratch scratch, const Given&... given) {
        static_assert(sizeof...(Given) <= sizeof...(Params), "too many arguments");
        static_assert(optional_from(sizeof...(Given)), "a required argument is missing");
        fill(scratch, std::index_sequence_for<Given...>{}, given...);
    }

    const strake_value* data() const { return values_.data(); }
    static constexpr std::size_t size() { return sizeof...(Params); }

    /// The first argument if it is an entity, else 0.
    Id subject() const {
        if constexpr (std::is_base_of_v<Entity, Param<0>>) {
            return static_cast<Id>(values_[0].as.integer);
        } else {
            return 0;
        }
    }

private:
    template <std::size_t I>
    using Param = std::tuple_element_t<I, std::tuple<Params..., std::nullptr_t>>;

    static constexpr bool optional_from(std::size_t first) {
        [[maybe_unused]] std::size_t position = 0;
        return ((position++ < first || is_optional<Params>) && ...);
    }

    template <std::size_t... I, class... Given>
    void fill([[maybe_unused]] Scratch scratch, std::index_sequence<I...> /*positions*/,
              const Given&... given) {
        ((values_[I] = encode_as<Param<I>>(given, scratch).raw()), ...);
    }

    std::array<strake_value, sizeof...(Params)> values_{};
};

template <class R>
R decode_result([[maybe_unused]] View result, [[maybe_unused]] strake_job* job) {
    if constexpr (!std::is_void_v<R>) return Codec<R>::decode(result, job);
}

}  // namespace strake::detail
