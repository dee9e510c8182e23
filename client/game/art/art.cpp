#include "game/art/art.hpp"

#include <utility>

namespace strake::game {

Art::Art(Frontend& frontend, Warnings::Sink on_warning)
    : warnings_(std::move(on_warning)),
      sprites_(frontend, files_, warnings_),
      looks_(description_, sprites_, warnings_),
      particles_(description_, sprites_, warnings_),
      sounds_(frontend, files_, description_, warnings_),
      fonts_(frontend, warnings_),
      canvas_(frontend.renderer(), fonts_) {
    fonts_.open(files_, "", "");
}

void Art::open(const std::string& folder) {
    canvas_.flush();
    warnings_.forget();
    particles_.clear();
    sounds_.clear();
    sprites_.clear();
    files_ = GameFiles{folder};
    description_ = read_description(files_, warnings_);
    fonts_.open(files_, description_.font, description_.bold_font);
    ++generation_;
}

}  // namespace strake::game
