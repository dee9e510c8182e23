#include <iterator>

#include <nlohmann/json.hpp>

#include <strake/internal/tiled/document.hpp>
#include <strake/internal/tiled/limits.hpp>

namespace strake::tiled {
namespace {

/// Shows how far the parser has read, which nlohmann tells only of errors.
struct WatchedText {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char& operator*() const { return *at; }
    WatchedText& operator++() {
        ++at;
        ++*read;
        return *this;
    }
    bool operator==(const WatchedText&) const = default;

    const char* at;
    std::size_t* read;
};

/// Receives the parser's events.
class JsonBuilder {
public:
    explicit JsonBuilder(const Document& document) : document_(document) {}

    Node build(std::string_view text) {
        nlohmann::json::sax_parse(WatchedText{text.data(), &read_},
                                  WatchedText{text.data() + text.size(), &read_}, this);
        return std::move(open_.front().children.front());
    }

    bool null() { return add(Kind::nil, ""); }
    bool boolean(bool flag) { return add(Kind::boolean, flag ? "true" : "false"); }
    bool number_integer(std::int64_t number) { return add(Kind::integer, cat(number)); }
    bool number_unsigned(std::uint64_t number) { return add(Kind::integer, cat(number)); }
    bool number_float(double /*number*/, const std::string& text) { return add(Kind::real, text); }
    bool string(std::string& text) { return add(Kind::text, std::move(text)); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Kind::map); }
    bool start_array(std::size_t /*size*/) { return open(Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        constexpr std::size_t quotes = 2;
        key_offset_ = read_ - name.size() - quotes;
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const std::exception& error) const {
        std::string_view why = error.what();
        const std::size_t dash = why.find(" - ");
        if (dash != std::string_view::npos) why.remove_prefix(dash + 3);
        constexpr std::size_t longest = 100;
        why = why.substr(0, std::min(why.find("; last read"), longest));
        document_.fail(std::min(position, read_) - 1,
                       cat("the JSON is damaged or cut short (", why, ")"));
    }

private:
    Node next(Kind kind) {
        if (++nodes_ > max_nodes) {
            document_.fail(read_ - 1,
                           cat("the file is beyond the limit of ", max_nodes, " values"));
        }
        if (open_.back().kind == Kind::list) return {"", kind, read_ - 1};
        return {std::exchange(key_, {}), kind, key_offset_};
    }

    bool in_tiles() const {
        if (open_.back().kind != Kind::list || open_.back().name != "data") return false;
        return std::ranges::none_of(open_, [](const Node& up) { return up.name == "properties"; });
    }

    bool add(Kind kind, std::string text) {
        if (in_tiles_) {
            open_.back().text.append(text).push_back(',');
        } else {
            open_.back().children.push_back(next(kind));
            open_.back().children.back().text = std::move(text);
        }
        return true;
    }

    bool open(Kind kind) {
        if (in_tiles_) document_.fail(read_ - 1, "a layer's data must be one flat list of tiles");
        if (open_.size() > max_nesting) {
            document_.fail(read_ - 1, cat("values nest deeper than the limit of ", max_nesting));
        }
        open_.push_back(next(kind));
        in_tiles_ = in_tiles();
        return true;
    }

    bool close() {
        Node done = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(done));
        in_tiles_ = false;
        return true;
    }

    const Document& document_;
    /// The unfinished containers, inside a list that receives the root.
    std::vector<Node> open_{Node{.kind = Kind::list}};
    bool in_tiles_ = false;
    std::string key_;
    std::size_t key_offset_ = 0;
    std::size_t read_ = 0;
    std::size_t nodes_ = 0;
};

}  // namespace

void Document::parse_json(std::string_view text) {
    root_ = JsonBuilder{*this}.build(text);
}

}  // namespace strake::tiled
