// XML and JSON as one kind of tree, so that Tiled's two formats need one reader.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/failure.hpp>
#include <strake/value.hpp>

namespace strake::tiled {

/// An XML element is a map of its attributes, which are text, and of its elements. A layer's tiles,
/// whether <tile> elements or a JSON array, become comma-separated text.
struct Node {
    /// Empty in a list.
    std::string name{};
    Kind kind = Kind::map;
    std::size_t offset = 0;
    std::string text{};
    std::vector<Node> children{};

    /// The first child of that name, or null.
    const Node* find(std::string_view wanted) const;
    /// A child's text; empty if there is no such child.
    std::string_view operator[](std::string_view wanted) const;
    /// The children named `singular`, and those of the child named `plural`.
    std::vector<const Node*> all(std::string_view plural, std::string_view singular) const;
};

/// A decimal number with nothing but white space round it. A whole number may be written as 2.0.
std::optional<double> to_real(std::string_view text);
std::optional<std::int64_t> to_integer(std::string_view text);

/// Every failure is a refusal with `bad_map` that starts with the place.
class Document {
public:
    /// `text` comes from `decode_text`.
    Document(std::string path, std::string text);

    const std::string& path() const { return path_; }
    bool is_xml() const { return is_xml_; }
    /// Fails unless the file holds a Tiled "map", "tileset" or "template", as `what` says.
    const Node& root(std::string_view what) const;

    /// `file:line:column`
    std::string place(std::size_t offset) const;
    [[noreturn]] void fail(std::size_t offset, std::string_view why) const;

    /// Of a node itself, or of its child `name`, which is required unless there is a fallback.
    double real(const Node& node) const;
    std::int64_t integer(const Node& node, std::int64_t low, std::int64_t high) const;
    bool flag(const Node& node) const;
    double real(const Node& owner, std::string_view name, double fallback) const;
    std::int32_t integer(const Node& owner, std::string_view name,
                         std::optional<std::int32_t> fallback = std::nullopt) const;

private:
    /// In xml.cpp and json.cpp.
    void parse_xml(std::string& text);
    void parse_json(std::string_view text);
    [[noreturn]] void fail_value(const Node& node, std::string_view expected) const;

    std::string path_;
    std::vector<std::uint32_t> line_starts_;
    bool is_xml_ = false;
    Node root_;
};

/// The start of `text` in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace strake::tiled
