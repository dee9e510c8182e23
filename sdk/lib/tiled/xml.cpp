#include <algorithm>

#include <pugixml.hpp>

#include <strake/internal/tiled/document.hpp>
#include <strake/internal/tiled/limits.hpp>

namespace strake::tiled {
namespace {

/// Copies pugixml's tree, whose strings point into `buffer`.
class XmlCopier {
public:
    XmlCopier(const Document& document, const char* buffer)
        : document_(document), buffer_(buffer) {}

    std::size_t offset_of(pugi::xml_node element) const { return offset_of(element.name()) - 1; }

    Node copy(pugi::xml_node element, std::size_t depth) const {
        Node node{element.name(), Kind::map, offset_of(element)};
        if (depth > max_nesting) {
            document_.fail(node.offset, cat("tags nest deeper than the limit of ", max_nesting));
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            node.children.push_back({attribute.name(), Kind::text, offset_of(attribute.name()),
                                     checked(attribute.value(), node)});
        }
        const bool holds_tiles = node.name == "data" || node.name == "chunk";
        for (const pugi::xml_node child : element.children()) {
            if (child.type() != pugi::node_element) {
                node.text += checked(child.value(), node);
            } else if (holds_tiles && std::string_view{child.name()} == "tile") {
                node.text.append(child.attribute("gid").as_string("0")).push_back(',');
            } else {
                node.children.push_back(copy(child, depth + 1));
            }
        }
        return node;
    }

private:
    std::size_t offset_of(const char* name) const {
        return static_cast<std::size_t>(name - buffer_);
    }

    std::string checked(std::string_view text, const Node& owner) const {
        if (!is_utf8(text)) document_.fail(owner.offset, "a &#...; here stands for no character");
        return std::string{text};
    }

    const Document& document_;
    const char* buffer_;
};

}  // namespace

void Document::parse_xml(std::string& text) {
    const auto marks = std::ranges::count(text, '<') + std::ranges::count(text, '=');
    if (static_cast<std::size_t>(marks) > max_nodes) {
        fail(0, cat("the file is beyond the limit of ", max_nodes, " tags and attributes"));
    }
    pugi::xml_document tree;
    const pugi::xml_parse_result parsed = tree.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        fail(static_cast<std::size_t>(parsed.offset),
             cat("the XML is damaged or cut short (", parsed.description(), ")"));
    }
    const XmlCopier copier{*this, text.data()};
    const pugi::xml_node root = tree.document_element();
    if (const auto second = root.next_sibling(); second.type() == pugi::node_element) {
        fail(copier.offset_of(second), cat("something follows </", root.name(), ">"));
    }
    root_ = copier.copy(root, 0);
}

}  // namespace strake::tiled
