#include "loans.hpp"

#include <functional>
#include <iterator>

#include <strake/internal/duktape/values.hpp>

namespace strake::scripting {
namespace {

constexpr std::size_t bytes_between_sweeps = std::size_t{1} << 17U;
/// About what a buffer and its place in the table take besides.
constexpr std::size_t loan_overhead = 160;

std::string_view bytes_at(duk_context* context, duk_idx_t index) {
    std::size_t size = 0;
    const auto* data = static_cast<const char*>(duk_get_buffer_data(context, index, &size));
    return {data, size};
}

std::size_t hash_of_bytes(std::string_view bytes) {
    return std::hash<std::string_view>{}(bytes);
}

}  // namespace

Loans::Loans(duk_context* context) : context_(context) {
    duk_push_heap_stash(context);
    duk_push_bare_object(context);
    table_ = duk_get_heapptr(context, -1);
    duk_put_prop_literal(context, -2, "loans");
    duk_pop(context);
}

void Loans::lend(std::size_t depth, const KnownProperty& property) {
    const std::string_view bytes = bytes_at(context_, -1);
    if (bytes.empty()) return;
    if (calls_.size() <= depth) calls_.resize(depth + 1);
    Call& call = calls_[depth];
    if (call.lent > call.kept + bytes_between_sweeps) sweep(call);
    const Loan loan{bytes, hash_of_bytes(bytes), &property};
    push_slot(loan);
    duk_dup(context_, -3);
    duk_put_prop(context_, -3);
    duk_pop(context_);
    call.loans.emplace(bytes.data(), loan);
    call.lent += bytes.size() + loan_overhead;
}

void Loans::take_back(std::size_t depth, duk_idx_t index) {
    if (calls_.size() <= depth) return;
    // It may be a view of a part.
    const char* start = bytes_at(context_, index).data();
    auto& loans = calls_[depth].loans;
    const auto after = loans.upper_bound(start);
    if (after == loans.begin()) return;
    Loan& loan = std::prev(after)->second;
    if (std::less{}(start, loan.bytes.end())) loan.hash = hash_of_bytes(loan.bytes);
}

void Loans::check(Call& call, const Loan& loan) {
    if (hash_of_bytes(loan.bytes) != loan.hash) call.edited = loan.property;
}

void Loans::sweep(Call& call) {
    // The table's and the stack's.
    constexpr duk_int_t own_references = 2;
    call.lent = 0;
    call.kept = 0;
    for (auto each = call.loans.begin(); each != call.loans.end();) {
        const Loan loan = each->second;
        push_slot(loan);
        duk_get_prop(context_, -2);
        duk_inspect_value(context_, -1);
        duk_get_prop_literal(context_, -1, "refc");
        const bool is_in_use = duk_get_int(context_, -1) > own_references;
        duk_pop_n(context_, 4);
        if (is_in_use) {
            call.kept += loan.bytes.size() + loan_overhead;
            ++each;
        } else {
            check(call, loan);
            each = call.loans.erase(each);
            release(loan);
        }
    }
}

void Loans::settle(std::size_t depth) {
    Call& call = calls_[depth];
    for (const auto& [address, loan] : call.loans) check(call, loan);
    const KnownProperty* edited = call.edited;
    forget_from(depth);
    if (edited == nullptr) return;
    throw duktape::Mistake("bytes from '", edited->name.text(), "' were edited, but they are a ",
                           "copy; assign them back, or edit a `new Uint8Array(bytes)` instead");
}

void Loans::forget_from(std::size_t depth) {
    for (; calls_.size() > depth; calls_.pop_back()) {
        for (const auto& [address, loan] : calls_.back().loans) release(loan);
    }
}

void Loans::push_slot(const Loan& loan) {
    constexpr duk_idx_t stack_needed = 8;
    duk_require_stack(context_, stack_needed);
    duk_push_heapptr(context_, table_);
    duk_push_sprintf(context_, "%p", static_cast<const void*>(loan.bytes.data()));
}

void Loans::release(const Loan& loan) {
    push_slot(loan);
    duk_del_prop(context_, -2);
    duk_pop(context_);
}

}  // namespace strake::scripting
