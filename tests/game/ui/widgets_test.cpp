#include <filesystem>

#include <gtest/gtest.h>

#include <strake/files.hpp>

#include "game/ui/english.hpp"
#include "screen.hpp"
#include "support/paths.hpp"

namespace ui_test {
namespace {

/// Two fields, two buttons and a long list, with a panel that may lie over them.
class Form : public Screen, public ::testing::Test {
public:
    Form() { Form::frame(); }

    bool send(const InputEvent& event) override { return widgets.handle(event); }
    void frame() override {
        art.canvas().begin_frame();
        widgets.frame(time, [this] {
            Rect rest = widgets.panel({0, 0, 300, 400});
            if (widgets.field("name", cut_top(rest, 30), name, {.max_bytes = 12}).submitted)
                ++submissions;
            widgets.field("secret", cut_top(rest, 30), secret, {.secret = true});
            if (widgets.button("go", cut_top(rest, 30), "Go", {.tooltip = "Sets off"})) ++clicks;
            if (widgets.button("off", cut_top(rest, 30), "Off", {.enabled = false})) ++clicks;
            widgets.list(
                "list", cut_top(rest, 100), 50, 20,
                [&](std::size_t index, const Rect& row) { widgets.row(cat("row.", index), row); });
            if (covered) widgets.panel({0, 0, 300, 400});
        });
        art.canvas().end_frame();
    }

    Millis time{0};
    std::string name;
    std::string secret;
    int clicks = 0;
    int submissions = 0;
    bool covered = false;
};

TEST_F(Form, AClickNeedsBothEndsOnAnEnabledButton) {
    click("go");
    EXPECT_EQ(clicks, 1);
    click("off");
    click("go", Button::right);
    send({.kind = InputEvent::Kind::mouse_down, .at = middle_of("go")});
    send({.kind = InputEvent::Kind::mouse_up, .at = middle_of("row.1")});
    frame();
    EXPECT_EQ(clicks, 1);
}

TEST_F(Form, APanelKeepsThePointerFromWhatIsUnderIt) {
    covered = true;
    frame();
    click("go");
    EXPECT_EQ(clicks, 0);
    EXPECT_TRUE(send({.kind = InputEvent::Kind::wheel, .at = middle_of("list"), .wheel = -5}));
    frame();
    EXPECT_TRUE(has("row.0"));
    EXPECT_FALSE(send({.kind = InputEvent::Kind::mouse_down, .at = {500, 10}}));
}

TEST_F(Form, EditsByWholeCharacters) {
    click("name");
    type("año€");
    press("backspace");
    press("left");
    press("left");
    type("é");
    press("delete");
    EXPECT_EQ(name, "aéo");
    press("end");
    type(" €€€");
    EXPECT_EQ(name, "aéo €€");
    press("ctrl+backspace");
    press("enter");
    EXPECT_EQ(name, "aéo ");
    EXPECT_EQ(submissions, 1);
}

TEST_F(Form, PastesOneCleanLine) {
    click("name");
    frontend.set_clipboard("a\x1b\xff b\nc");
    press("ctrl+v");
    EXPECT_EQ(name, "a b");
}

TEST_F(Form, TabGoesToTheNextFieldWithinAFrame) {
    widgets.focus("name");
    send({.kind = InputEvent::Kind::text, .text = "Ada"});
    hold("tab");
    type("hunter");
    EXPECT_EQ(name, "Ada");
    EXPECT_EQ(secret, "hunter");
    EXPECT_FALSE(shows("hunter"));
    press("escape");
    EXPECT_FALSE(send({.kind = InputEvent::Kind::text, .text = "x"}));
}

TEST_F(Form, ScrollsByWheelAndBarUpToTheEnds) {
    EXPECT_FALSE(has("row.5"));
    send({.kind = InputEvent::Kind::wheel, .at = middle_of("list"), .wheel = -1000});
    frame();
    EXPECT_EQ(widgets.find("row.49").value().bottom(), widgets.find("list").value().bottom());
    send({.kind = InputEvent::Kind::mouse_down, .at = middle_of("list.bar")});
    frame();
    EXPECT_TRUE(has("row.24"));
    point_at({0, 0});
    EXPECT_TRUE(has("row.0"));
}

TEST_F(Form, ATooltipWaitsForThePointerToRest) {
    point_at(middle_of("go"));
    EXPECT_FALSE(shows("Sets off"));
    time += Millis{500};
    frame();
    EXPECT_TRUE(shows("Sets off"));
}

TEST_F(Form, GrowsWithTheWindow) {
    const Rect small = widgets.find("go").value();
    frontend.renderer().resize({3840, 2160});
    frame();
    EXPECT_EQ(widgets.find("go").value().width, small.width * 2.75F);
    click("go");
    EXPECT_EQ(clicks, 1);
}

TEST(English, HasEveryTextThatTheSourcesName) {
    int found = 0;
    for (const auto& file :
         std::filesystem::directory_iterator{support::source_path("client/game/ui")}) {
        const std::string source = read_file(file.path(), std::size_t{1} << 20U);
        for (std::size_t at = source.find("\"ui."); at != std::string::npos;
             at = source.find("\"ui.", at + 1)) {
            const std::string key = source.substr(at + 1, source.find('"', at + 1) - at - 1);
            const bool is_prefix = key.ends_with('.') || source.substr(at - 5, 5) == "term(";
            EXPECT_TRUE(is_prefix || ui::english(key)) << key << " in " << file.path();
            ++found;
        }
    }
    EXPECT_GT(found, 100);
}

}  // namespace
}  // namespace ui_test
