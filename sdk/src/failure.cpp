#include <algorithm>

#include <strake/failure.hpp>
#include <strake/internal/callable.hpp>

namespace strake {
namespace {
constexpr std::string_view relayed_fault = STRAKE_RELAYED_FAULT;
}  // namespace

Refusal::Refusal(std::string_view code, const std::string& message)
    : std::runtime_error(message), code_(code) {}

void detail::throw_refusal(std::string_view code, const std::string& message) {
    throw Refusal(code, message);
}

void detail::refuse_range(std::int64_t number, std::int64_t low, std::uint64_t high) {
    refuse("out_of_range", number, " is outside ", low, " to ", high);
}

std::size_t detail::member_of(View value, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, value.as_text());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const std::vector<std::string> known{names.begin(), names.end()};
    refuse("bad_value", "'", value.as_text(), "' is not one of ", join(known, ", "));
}

std::string detail::enum_type(std::span<const std::string_view> names) {
    return cat("enum<", join(std::vector<std::string>{names.begin(), names.end()}, "|"), ">");
}

void detail::refuse_at(std::string_view place, const Refusal& cause) {
    refuse(cause.code(), place, ": ", cause.what());
}

void detail::throw_status(const strake_context& context, strake_status status) {
    if (status == STRAKE_ABORT) throw Abort{};
    const std::string message{view_of(context.error_message)};
    const std::string_view code = view_of(context.error_code);
    if (status == STRAKE_REFUSED) throw Refusal(code, message);
    if (code == relayed_fault) throw Fault(message);
    throw std::logic_error(message);
}

strake_status detail::current_failure(strake_context& context) noexcept {
    const auto fail = [&](strake_status status, std::string_view code, std::string_view message) {
        return context.fail(&context, status, text_of(code), text_of(message));
    };
    try {
        throw;
    } catch (const Abort&) {
        return STRAKE_ABORT;
    } catch (const Refusal& refusal) {
        return fail(STRAKE_REFUSED, refusal.code(), refusal.what());
    } catch (const Fault& fault) {
        return fail(STRAKE_FAULT, relayed_fault, fault.what());
    } catch (const std::exception& error) {
        return fail(STRAKE_FAULT, "fault", error.what());
    } catch (...) {
        return fail(STRAKE_FAULT, "fault", "an exception that is no std::exception");
    }
}

}  // namespace strake
