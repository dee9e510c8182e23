#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <strake/internal/tiled/document.hpp>
#include <strake/text_file.hpp>

namespace strake::tiled {
namespace {

template <class T>
std::optional<T> whole_text_as(std::string_view text) {
    T number{};
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace

const Node* Node::find(std::string_view wanted) const {
    for (const Node& child : children) {
        if (child.name == wanted && child.kind != Kind::nil) return &child;
    }
    return nullptr;
}

std::string_view Node::operator[](std::string_view wanted) const {
    const Node* child = find(wanted);
    return child != nullptr ? std::string_view{child->text} : "";
}

std::vector<const Node*> Node::all(std::string_view plural, std::string_view singular) const {
    std::vector<const Node*> found;
    for (const Node& child : children) {
        if (child.name == singular) found.push_back(&child);
        if (child.name != plural) continue;
        for (const Node& member : child.children) found.push_back(&member);
    }
    return found;
}

std::optional<double> to_real(std::string_view text) {
    const auto number = whole_text_as<double>(trimmed(text));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
    if (const auto exact = whole_text_as<std::int64_t>(trimmed(text))) return exact;
    constexpr double largest_exact = 9e15;
    const auto number = to_real(text);
    if (!number || std::abs(*number) > largest_exact || std::trunc(*number) != *number) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*number);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    return cat("'", printable(text.substr(0, longest)), text.size() > longest ? "...'" : "'");
}

Document::Document(std::string path, std::string text) : path_(std::move(path)), line_starts_{0} {
    for (auto end = text.find('\n'); end < text.size() - 1; end = text.find('\n', end + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
    const std::string_view content = trimmed(text);
    if (content.empty()) fail(0, "the file is empty");
    is_xml_ = content.starts_with('<');
    if (is_xml_) {
        parse_xml(text);
    } else if (content.starts_with('{')) {
        parse_json(text);
    } else {
        fail(0, "this is neither XML nor JSON, so it is no file of Tiled's");
    }
}

const Node& Document::root(std::string_view what) const {
    const std::string_view found = is_xml_ ? std::string_view{root_.name} : root_["type"];
    // Early versions of Tiled wrote no type into JSON.
    if (found != what && !found.empty()) {
        fail(root_.offset, cat("expected a Tiled ", what, ", but this is a ", excerpt(found)));
    }
    return root_;
}

std::string Document::place(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return cat(path_, ":", next - line_starts_.begin(), ":", offset - *(next - 1) + 1);
}

void Document::fail(std::size_t offset, std::string_view why) const {
    refuse("bad_map", place(offset), ": ", printable(why));
}

void Document::fail_value(const Node& node, std::string_view expected) const {
    fail(node.offset, cat(excerpt(node.name), " is ", excerpt(node.text), "; expected ", expected));
}

double Document::real(const Node& node) const {
    const auto number = to_real(node.text);
    if (!number) fail_value(node, "a number");
    return *number;
}

std::int64_t Document::integer(const Node& node, std::int64_t low, std::int64_t high) const {
    const auto number = to_integer(node.text);
    if (!number) fail_value(node, "a whole number");
    if (*number < low || *number > high) fail_value(node, cat(low, " to ", high));
    return *number;
}

bool Document::flag(const Node& node) const {
    const std::string word = lower_case(trimmed(node.text));
    if (word == "true" || word == "1") return true;
    if (word != "false" && word != "0") fail_value(node, "true or false");
    return false;
}

double Document::real(const Node& owner, std::string_view name, double fallback) const {
    const Node* node = owner.find(name);
    return node != nullptr ? real(*node) : fallback;
}

std::int32_t Document::integer(const Node& owner, std::string_view name,
                               std::optional<std::int32_t> fallback) const {
    using Limits = std::numeric_limits<std::int32_t>;
    if (const Node* node = owner.find(name)) {
        return static_cast<std::int32_t>(integer(*node, Limits::min(), Limits::max()));
    }
    if (!fallback) fail(owner.offset, cat("'", name, "' is missing here"));
    return *fallback;
}

}  // namespace strake::tiled
