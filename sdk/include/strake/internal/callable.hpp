// Puts C++ functions behind the C ABI: arguments are decoded on the way in, and exceptions become
// statuses on the way out.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <strake/task.hpp>

namespace strake::detail {

/// The status for the exception being handled, recorded in `context`.
strake_status current_failure(strake_context& context) noexcept;

template <class Body>
strake_status guard(strake_context& context, const Body& body) noexcept {
    try {
        body();
        return STRAKE_OK;
    } catch (...) {
        return current_failure(context);
    }
}

class Callable {
public:
    Callable() = default;
    Callable(const Callable&) = delete;
    Callable& operator=(const Callable&) = delete;
    virtual ~Callable() = default;

    /// Valid as long as this object.
    strake_function function();
    void name_params(const About& about);

protected:
    template <class T>
    T argument(std::span<const strake_value> args, std::size_t position, strake_job* job) const {
        try {
            return Codec<T>::decode(position < args.size() ? View{args[position]} : View{}, job);
        } catch (const Refusal& cause) {
            refuse_argument(position, cause);
        }
    }

private:
    virtual View invoke(strake_context& context, std::span<const strake_value> args) = 0;
    [[noreturn]] void refuse_argument(std::size_t position, const Refusal& cause) const;

    std::vector<std::string> params_;
};

/// `Context` is Job or Task.
template <class Context, class Body, class R, class... Params>
class Typed final : public Callable {
    static_assert(std::is_invocable_r_v<R, const Body&, Context&, Params...>,
                  "the function must take (Job& or Task&, the declared parameters), return the "
                  "declared result, and not be a mutable lambda");

public:
    explicit Typed(Body body) : body_(std::move(body)) {}

private:
    View invoke(strake_context& context, std::span<const strake_value> args) override {
        return invoke(context, args, std::index_sequence_for<Params...>{});
    }

    template <std::size_t... I>
    View invoke(strake_context& context, [[maybe_unused]] std::span<const strake_value> args,
                std::index_sequence<I...> /*positions*/) const {
        constexpr bool in_job = std::is_same_v<Context, Job>;
        using Raw = std::conditional_t<in_job, strake_job, strake_task>;
        Context wrapped{reinterpret_cast<Raw*>(&context)};
        [[maybe_unused]] auto* job = in_job ? reinterpret_cast<strake_job*>(&context) : nullptr;
        // Braces decode from left to right, so the first bad argument is the one reported.
        [[maybe_unused]] std::tuple<Params...> decoded{argument<Params>(args, I, job)...};
        if constexpr (std::is_void_v<R>) {
            body_(wrapped, std::move(std::get<I>(decoded))...);
            return {};
        } else {
            const R result = body_(wrapped, std::move(std::get<I>(decoded))...);
            return Scratch{context}.copy(Codec<R>::encode(result, context));
        }
    }

    Body body_;
};

struct Types {
    std::string result;
    std::vector<std::string> params;
};

template <class R, class... Params>
Types types_of() {
    static_assert(sizeof...(Params) <= max_params);
    if constexpr (std::is_void_v<R>) {
        return {"void", {Codec<Params>::type()...}};
    } else {
        return {Codec<R>::type(), {Codec<Params>::type()...}};
    }
}

template <class Function>
struct Deduce;
template <class R, class... Params>
struct Deduce<std::function<R(Job&, Params...)>> {
    using Declaration = Operation<R(std::remove_cvref_t<Params>...)>;
};
template <class R, class... Params>
struct Deduce<std::function<R(Task&, Params...)>> {
    using Declaration = TaskOperation<R(std::remove_cvref_t<Params>...)>;
};

template <class State>
strake_status refresh_index(strake_job* job, void** state, Id scope_id, const Id* changed,
                            std::size_t count) {
    return guard(job->context, [&] {
        const Entity scope{job, scope_id};
        if (*state == nullptr) *state = new State(scope);
        for (const Id id : std::span{changed, count}) {
            const Entity entity{job, id & ~STRAKE_INDEX_LEFT};
            const bool held = (id & STRAKE_INDEX_LEFT) == 0;
            static_cast<State*>(*state)->update(entity.id(),
                                                held ? std::optional{entity} : std::nullopt);
        }
    });
}

}  // namespace strake::detail
